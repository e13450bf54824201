package chat

import (
	"context"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"deskhand/backend/approval"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/sandbox"
	"deskhand/backend/serial"
	"deskhand/backend/timeline"
)

// Chat is a live chat. Its exported methods are safe for concurrent use.
//
// All of its state belongs to one queue, own, whose functions never wait for a
// disk, an engine or a user, so that Stop always answers at once. Unexported
// methods run on that queue unless they say otherwise.
type Chat struct {
	id   history.ChatID
	m    *Manager
	gate *approval.Gate
	own  serial.Queue
	disk serial.Queue

	// state holds the fields of State that are not derived; see snapshot.
	state   State
	session string
	// stored means that history has the chat.
	stored bool
	// unread means that a turn ended while the chat was not on screen.
	unread bool
	// spentUSD is the estimated cost of all its turns.
	spentUSD float64
	catalog  *Catalog

	link        *link // nil without an engine
	preparation preparation
	// nextMode is a mode that the user picked and the engine has not confirmed.
	nextMode approval.Mode
	rest     *time.Timer

	outbox    []*message
	reminders []string
	turn      *turn // nil between turns
	// anchor is the main thread's latest item, which new notes follow.
	anchor    timeline.ItemID
	streams   streams
	unwritten unwritten
	approvals []*pendingApproval
	tasks     tasks
	// onKept, if set, is called once the turn is over and all that it streamed is stored.
	onKept func()

	watched   bool
	published State
	activity  Activity
}

func newChat(m *Manager, record history.Chat) *Chat {
	c := &Chat{id: record.ID, m: m, session: record.Session, unread: record.Unread, activity: Activity{Chat: record.ID}}
	c.state = State{
		ID: record.ID, Folder: record.Folder, Practice: record.Practice,
		Setup:   Setup{Mode: approval.ModeWork, Thinking: Thinking{Kind: ThinkingAdaptive}},
		Sandbox: sandbox.State{Status: sandbox.StatusUnknown},
	}
	c.gate = m.deps.Policy.NewGate(c.askAboutTool)
	c.own.Drained = c.announce
	return c
}

// do runs work on the chat's queue. It can be called from anywhere.
func (c *Chat) do(work func()) { c.own.Do(work) }

// after runs work on the chat's queue after a delay. It can still run once its timer is stopped.
func (c *Chat) after(delay time.Duration, work func()) *time.Timer {
	return time.AfterFunc(delay, func() { c.do(work) })
}

// call runs work on the chat's queue and waits for it. It is for other goroutines.
func (c *Chat) call(ctx context.Context, work func() error) error {
	return c.await(ctx, func(done func(error)) { done(work()) })
}

// await runs begin on the chat's queue, and waits until done is called. It is for other goroutines.
func (c *Chat) await(ctx context.Context, begin func(done func(error))) error {
	finished := make(chan error, 1)
	c.do(func() { begin(func(err error) { finished <- err }) })
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// State returns the chat's state.
func (c *Chat) State(ctx context.Context) (State, error) {
	return serial.Call(ctx, &c.own, func() (State, error) { return c.snapshot(), nil })
}

// snapshot returns a State that shares nothing that the chat will change.
func (c *Chat) snapshot() State {
	s := c.state
	s.Status = c.status()
	s.Retries, s.Notices = slices.Clone(s.Retries), slices.Clone(s.Notices)
	s.Tasks = slices.Clone(c.tasks.list)
	s.Outbox = c.listOutbox()
	for _, stream := range c.streams.list {
		s.Streams = append(s.Streams, stream.Stream)
	}
	for _, pending := range c.approvals {
		s.Approvals = append(s.Approvals, pending.request)
	}
	return s
}

func (s *State) folders() []string { return append([]string{s.Folder}, s.Setup.Folders...) }

func (c *Chat) status() Status {
	switch {
	case c.link != nil && c.link.stopping != nil:
		return StatusStopping
	case c.turn != nil && c.turn.compacting:
		return StatusCompacting
	case c.running():
		return StatusWorking
	case !c.hasMessage(stepSaving, stepWaiting):
		return StatusIdle
	case c.link != nil && c.link.connecting:
		return StatusConnecting
	default:
		return StatusStarting
	}
}

// running reports whether the engine has a turn, or a message that will start one.
func (c *Chat) running() bool { return c.turn != nil || c.hasMessage(stepHanded) }

// announce publishes what a batch of work changed.
func (c *Chat) announce() {
	busy := c.status() != StatusIdle || c.tasks.busy()
	if activity := (Activity{Chat: c.id, Busy: busy, Approvals: len(c.approvals)}); activity != c.activity {
		c.activity = activity
		c.m.setActivity(activity)
	}
	c.followRest()
	c.followKeeping()
	if !c.watched {
		return
	}
	if state := c.snapshot(); !reflect.DeepEqual(state, c.published) {
		c.published = state
		c.m.deps.Publish(Changed{State: state})
	}
	c.publishDeltas()
}

func (c *Chat) watch() {
	c.watched, c.published = true, State{}
	c.streams.resend()
	c.setUnread(false)
	if c.link == nil {
		c.checkTrust()
	}
	if c.state.Empty {
		c.warm()
	}
}

func (c *Chat) unwatch() {
	c.watched, c.published = false, State{}
	if c.state.Empty && len(c.outbox) == 0 {
		c.preparation.abandon()
		c.release()
	}
}

// fail shows why the chat cannot go on.
func (c *Chat) fail(err error) {
	slog.Warn("chat problem", "chat", c.id, "error", err)
	c.state.Problem = fault.From(err)
}

func nowMs() int64 { return time.Now().UnixMilli() }
