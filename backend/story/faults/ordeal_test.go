//go:build linux

package faults

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"deskhand/backend/account"
	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/history"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// pageCount is how many files a command changes at once, so that a rewind can be caught half-way.
const pageCount = 40

// ordeal is a user at work on a failing machine, and what they have a right to expect.
type ordeal struct {
	*machine

	seed   uint64
	random *rand.Rand
	app    *app
	// folder is the chats' own, and outside one that the sandbox keeps them from.
	folder, outside string

	chats []*ledger
	// chat is the one on screen.
	chat         *ledger
	sent, rounds int
	// strays counts the chats that a repair made of sessions whose chat it could not tell.
	strays int
	// pace is how long the machine takes over the shortest turn just now.
	pace time.Duration
	// own holds the files that the user wrote by hand, by name.
	own map[string]string
	// allowed counts the approvals of each command that asked to leave the sandbox.
	allowed map[string]int
}

// ledger is a chat, and the messages that it took and has neither handed back nor been cut back from.
type ledger struct {
	id       history.ChatID
	accepted []string
}

func (l *ledger) strike(texts ...string) {
	l.accepted = slices.DeleteFunc(l.accepted, func(text string) bool { return slices.Contains(texts, text) })
}

func newOrdeal(m *machine, seed int) *ordeal {
	o := &ordeal{
		machine: m, seed: uint64(seed), own: map[string]string{}, allowed: map[string]int{},
		folder: filepath.Join(m.drive, "work"), outside: filepath.Join(m.Home, "outside"),
	}
	m.must(os.Mkdir(o.outside, 0o700))
	for page := range pageCount {
		m.write(filepath.Join(o.folder, fmt.Sprint("page-", page, ".txt")), fmt.Sprintln("Page", page))
	}
	o.app = m.launch()
	m.t.Cleanup(func() { <-o.app.exited; eventually(func() bool { return len(m.processes()) == 0 }) })
	m.must(o.app.do("Account.SaveKey", account.Entry{Secret: enginetest.Key, Address: m.model.URL}))
	o.adopt(ask[history.ChatID](o, "Chats.NewChat", o.folder))
	o.show(o.chats[0])
	o.must(o.send(chat.DeliverNext, scripted.Bash("echo begun | tee -a page-*.txt"), scripted.Say("Ready.")))
	o.settle()
	o.resume()
	o.reseed()
	return o
}

// reseed gives each round choices of its own, however many the last one's timing called for.
func (o *ordeal) reseed() { o.random = rand.New(rand.NewPCG(o.seed, uint64(o.rounds))) }

func pick[T any](o *ordeal, from ...T) T { return from[o.random.IntN(len(from))] }

func (o *ordeal) randomRound() {
	m, w := pick(o, mishaps...), pick(o, works...)
	for m.answer != nil && w.turn == nil {
		w = pick(o, works...)
	}
	// One fault in five is there before the work begins.
	o.round(w, m, pick(o, 0.0, 1, 1, 1, 1)*o.random.ExpFloat64()*w.length)
}

// round does one piece of work, has the fault strike so many paces into it, and checks everything.
func (o *ordeal) round(w work, m mishap, paces float64) {
	o.show(pick(o, o.chats...))
	name := fmt.Sprint("own-", o.rounds, ".txt")
	o.own[name] = fmt.Sprint("Written by hand before message ", o.sent+1)
	o.write(filepath.Join(o.folder, name), o.own[name])

	moment := time.Duration(paces * float64(o.pace))
	o.t.Logf("from message %d: %s, and %s after %v", o.sent+1, w.name, m.name, moment)
	job := w.plan(o, m.answer)
	var outlast func()
	if moment == 0 {
		outlast = m.begin(o)
	}
	done := make(chan error, 1)
	go func() { done <- job.act() }()
	if moment > 0 {
		time.Sleep(moment)
		outlast = m.begin(o)
	}
	err := <-done
	if err != nil {
		o.t.Log("the work ended with: ", err)
		if !m.refuses || errors.Is(err, errHung) {
			o.t.FailNow()
		}
	}
	if outlast != nil {
		outlast()
	}
	if job.review != nil {
		job.review(err)
	}
	o.check()
	if m.atRest != nil {
		m.atRest(o)
		o.check()
	}
	o.t.Log("survived: ", m.name)
	o.rounds++
	o.reseed()
}

// ask makes a call that must succeed.
func ask[T any](o *ordeal, method string, args ...any) T {
	o.t.Helper()
	value, err := call[T](o.app, method, args...)
	o.must(err)
	return value
}

func (o *ordeal) adopt(id history.ChatID, accepted ...string) {
	o.chats = append(o.chats, &ledger{id: id, accepted: accepted})
}

func (o *ordeal) show(l *ledger) {
	o.chat = l
	o.must(o.app.do("Chats.WatchChat", l.id))
}

// compose returns the text of a new message, which the model answers with the given steps.
func (o *ordeal) compose(steps ...scripted.Step) string {
	o.sent++
	return o.model.Teach(fmt.Sprintf("Message %d.", o.sent), steps...)
}

func (o *ordeal) send(delivery chat.Delivery, steps ...scripted.Step) error {
	text := o.compose(steps...)
	err := o.app.do("Chats.Send", o.chat.id, chat.Draft{Text: text}, delivery)
	if err == nil {
		o.chat.accepted = append(o.chat.accepted, text)
	}
	return err
}

func (o *ordeal) stop() error {
	drafts, err := call[[]chat.Draft](o.app, "Chats.Stop", o.chat.id)
	for _, draft := range drafts {
		o.chat.strike(draft.Text)
	}
	return err
}

func (o *ordeal) state() chat.State { return ask[chat.State](o, "Probe.State", o.chat.id) }

func (o *ordeal) items(id history.ChatID) []timeline.Item {
	return ask[history.Page](o, "History.LoadItems", id, history.Window{Limit: 500}).Items
}

func (o *ordeal) prompts(id history.ChatID) []timeline.Item {
	return slices.DeleteFunc(o.items(id), func(item timeline.Item) bool { return item.Kind != timeline.KindPrompt })
}

func (o *ordeal) await(what string, holds func(chat.State) bool) (state chat.State) {
	o.t.Helper()
	if !eventually(func() bool { state = o.state(); return holds(state) }) {
		o.t.Fatalf("gave up waiting for %s: %s", what, dump(state))
	}
	return state
}

func atRest(s chat.State) bool {
	sending := slices.ContainsFunc(s.Outbox, func(m chat.Message) bool { return m.Stage != chat.StageUnsent })
	return len(s.Approvals) > 0 || s.Status == chat.StatusIdle && !sending
}

// awaitRest waits until the chat does nothing more by itself.
func (o *ordeal) awaitRest() chat.State {
	o.t.Helper()
	o.await("the chat to rest or ask", atRest)
	return o.await("the chat's last writes", atRest)
}

// settle does what a user would until the chat is at rest: answer, and try again.
func (o *ordeal) settle() {
	for range 10 {
		switch state := o.awaitRest(); {
		case len(state.Approvals) > 0:
			o.must(o.answer(state.Approvals[0], pick(o, approval.ChoiceAllow, approval.ChoiceDeny)))
		case state.Problem != nil || len(state.Outbox) > 0:
			o.t.Logf("trying again: problem %s, outbox %s", dump(state.Problem), dump(state.Outbox))
			o.must(o.app.do("Chats.Retry", o.chat.id))
		default:
			return
		}
	}
	o.t.Fatalf("the chat does not settle: %s", dump(o.state()))
}

func (o *ordeal) answer(request approval.Request, choice approval.Choice) error {
	if !slices.Contains(request.Choices, choice) {
		choice = request.Choices[0]
	}
	if request.Kind == approval.KindEscape && choice == approval.ChoiceAllow {
		o.allowed[request.Subject]++
	}
	err := o.app.do("Chats.Answer", o.chat.id, request.ID, approval.Answer{Choice: choice})
	if errors.Is(err, chat.ErrAlreadyAnswered) { // the fault withdrew the request
		return nil
	}
	return err
}

func (o *ordeal) quit() {
	_ = o.app.input.Close() // closed already if the app has ended
	if status := o.status(o.app); status != 0 {
		o.t.Fatalf("the app quit with status %d", status)
	}
}

// relaunch follows the app's end, which no process may outlive.
func (o *ordeal) relaunch() {
	o.status(o.app)
	o.expectNoProcess()
	o.app = o.launch()
	o.show(o.chat)
}

// finish checks that every chat also resumes in a new run of the app, and what that leaves behind.
func (o *ordeal) finish() {
	o.quit()
	o.relaunch()
	o.check()
	o.quit()
	o.expectNoProcess()
	o.checkStorage()
}
