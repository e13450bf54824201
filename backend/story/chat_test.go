package story

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/history"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// Chat drives one chat as its user would.
type Chat struct {
	ID  history.ChatID
	app *App
}

// NewChat opens a new chat in folder, and watches it.
func (app *App) NewChat(folder string) *Chat {
	app.t.Helper()
	id, err := app.Chats.NewChat(app.t.Context(), folder)
	app.Must(err)
	return app.OpenChat(id)
}

// OpenChat watches a chat that exists.
func (app *App) OpenChat(id history.ChatID) *Chat {
	app.t.Helper()
	app.Must(app.Chats.Watch(app.t.Context(), id))
	return &Chat{ID: id, app: app}
}

// Live returns the chat itself, for what the driver has no word for.
func (c *Chat) Live() *chat.Chat {
	c.app.t.Helper()
	live, err := c.app.Chats.Open(c.ctx(), c.ID)
	c.app.Must(err)
	return live
}

func (c *Chat) enginePID() (pid int) {
	c.app.t.Helper()
	c.app.Must(c.Live().WithEngine(c.ctx(), func(engine *claude.Engine) error { pid = engine.PID(); return nil }))
	return pid
}

func (c *Chat) ctx() context.Context { return c.app.t.Context() }

// Send sends text, which the model answers with the given steps. Each text must be new to the app.
func (c *Chat) Send(text string, steps ...scripted.Step) *Chat {
	c.app.t.Helper()
	return c.SendAs(chat.DeliverNext, text, steps...)
}

// SendAs is Send with a way to steer.
func (c *Chat) SendAs(delivery chat.Delivery, text string, steps ...scripted.Step) *Chat {
	c.app.t.Helper()
	if len(steps) > 0 {
		c.app.Model.Teach(text, steps...)
	}
	c.app.Must(c.Live().Send(c.ctx(), chat.Draft{Text: text}, delivery))
	return c
}

// Set changes the chat's setup.
func (c *Chat) Set(change func(*chat.Setup)) *Chat {
	c.app.t.Helper()
	setup := c.State().Setup
	change(&setup)
	c.app.Must(c.Live().SetSetup(c.ctx(), setup))
	return c
}

// State returns the chat's state.
func (c *Chat) State() chat.State {
	c.app.t.Helper()
	state, err := c.Live().State(c.ctx())
	c.app.Must(err)
	return state
}

// Await waits for a state, and returns it.
func (c *Chat) Await(what string, holds func(chat.State) bool) chat.State {
	c.app.t.Helper()
	var state chat.State
	if !patience.Eventually(func() bool { state = c.State(); return holds(state) }) {
		c.app.t.Fatalf("gave up waiting for %s\nstate: %s\nitems: %s", what, dump(state), dump(c.Items()))
	}
	return state
}

// AwaitRest waits until the chat does nothing more by itself, and all it wrote is stored.
func (c *Chat) AwaitRest() chat.State {
	c.app.t.Helper()
	state := c.Await("the chat to rest or ask", func(s chat.State) bool {
		sending := slices.ContainsFunc(s.Outbox, func(m chat.Message) bool { return m.Stage != chat.StageUnsent })
		return len(s.Approvals) > 0 || s.Status == chat.StatusIdle && !sending
	})
	c.app.Must(c.Live().Flush(c.ctx()))
	if len(state.Approvals) > 0 {
		return state
	}
	return c.State()
}

// AwaitIdle is AwaitRest for a chat that should neither ask nor fail.
func (c *Chat) AwaitIdle() *Chat {
	c.app.t.Helper()
	if state := c.AwaitRest(); len(state.Approvals) > 0 || state.Problem != nil {
		c.app.t.Fatalf("the chat did not simply finish\nstate: %s\nitems: %s", dump(state), dump(c.Items()))
	}
	return c
}

// Approval is a request that waits for the user.
type Approval struct {
	approval.Request

	chat *Chat
}

// AwaitApproval waits for the chat's next request, which must be of the given kind.
func (c *Chat) AwaitApproval(kind approval.Kind) Approval {
	c.app.t.Helper()
	state := c.AwaitRest()
	if len(state.Approvals) == 0 || state.Approvals[0].Kind != kind {
		c.app.t.Fatalf("want an approval of kind %q\nstate: %s\nitems: %s", kind, dump(state), dump(c.Items()))
	}
	return Approval{Request: state.Approvals[0], chat: c}
}

// Answer settles the request.
func (a Approval) Answer(answer approval.Answer) *Chat {
	a.chat.app.t.Helper()
	a.chat.app.Must(a.chat.Live().Answer(a.chat.ctx(), a.ID, answer))
	return a.chat
}

// Choose presses one of the request's buttons.
func (a Approval) Choose(choice approval.Choice) *Chat {
	a.chat.app.t.Helper()
	return a.Answer(approval.Answer{Choice: choice})
}

// Items returns the chat's stored top-level items, or those of the given kinds.
func (c *Chat) Items(kinds ...timeline.Kind) []timeline.Item {
	c.app.t.Helper()
	page, err := c.app.History.Items(c.ctx(), c.ID, history.Window{Limit: 200})
	c.app.Must(err)
	return slices.DeleteFunc(page.Items, func(item timeline.Item) bool { return len(kinds) > 0 && !slices.Contains(kinds, item.Kind) })
}

// Texts returns the text of each item of the given kinds.
func (c *Chat) Texts(kinds ...timeline.Kind) []string {
	c.app.t.Helper()
	var texts []string
	for _, item := range c.Items(kinds...) {
		texts = append(texts, item.Text)
	}
	return texts
}

// LastTool returns the chat's latest tool call.
func (c *Chat) LastTool() timeline.Tool {
	c.app.t.Helper()
	tools := c.Items(timeline.KindTool)
	if len(tools) == 0 {
		c.app.t.Fatalf("no tool was called\nitems: %s", dump(c.Items()))
	}
	return *tools[len(tools)-1].Tool
}

// Notes returns the chat's notes of one kind, in order.
func (c *Chat) Notes(kind timeline.NoteKind) []timeline.Note {
	c.app.t.Helper()
	var notes []timeline.Note
	for _, item := range c.Items() {
		notes = append(notes, item.Notes...)
	}
	return slices.DeleteFunc(notes, func(note timeline.Note) bool { return note.Kind != kind })
}

// LastRequest returns the latest request that the model got for a main thread.
func (app *App) LastRequest() scripted.Request {
	app.t.Helper()
	requests := app.Model.Requests(scripted.KindMain)
	if len(requests) == 0 {
		app.t.Fatal("the model got no request")
	}
	return requests[len(requests)-1]
}

// ModelSaw reports whether the latest such request holds text.
func (app *App) ModelSaw(text string) bool {
	app.t.Helper()
	return strings.Contains(string(app.LastRequest().Body), text)
}

func dump(value any) string {
	text, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	return string(text)
}
