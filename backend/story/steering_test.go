//go:build unix

package story

import (
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/fault"
	"deskhand/backend/files"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// hook gives the user's own settings a command that runs at an event.
func (app *App) hook(event, command string) {
	app.t.Helper()
	hooks := []any{map[string]any{"hooks": []any{map[string]any{"type": "command", "command": command}}}}
	app.WriteFile(filepath.Join(app.Host.ClaudeDir, "settings.json"), dump(map[string]any{"hooks": map[string]any{event: hooks}}))
}

func (c *Chat) stop() (texts []string) {
	c.app.t.Helper()
	drafts, err := c.Live().Stop(c.ctx())
	c.app.Must(err)
	for _, draft := range drafts {
		texts = append(texts, draft.Text)
	}
	return texts
}

// awaitHandover returns once the engine has the messages that are due: it is lent only then.
func (c *Chat) awaitHandover() { c.enginePID() }

func (app *App) awaitRequests(count int) {
	app.t.Helper()
	app.Until("the model to be asked", func() bool { return len(app.Model.Requests(scripted.KindMain)) >= count })
}

func TestChatCanBeginWithACommandOrANote(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("/clear").Send("/context").AwaitIdle()
	app.Restart()
	wantTexts(t, c.Send("Hello", scripted.Say("Hi.")).AwaitIdle().Texts(timeline.KindAnswer), "Hi.")

	c = app.NewChat(app.Folder("work")).SendAs(chat.DeliverNote, "The budget is 40").AwaitIdle()
	app.Restart()
	if c.Send("How much?", scripted.Say("Forty.")).AwaitIdle(); !app.ModelSaw("The budget is 40") {
		t.Error("the model did not get the note")
	}
}

func TestMessagesThatMissTheirTurnShowOnce(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("Start", scripted.Step{Text: "Started.", Hold: "first"})
	app.awaitRequests(1)
	c.SendAs(chat.DeliverNote, "Note").SendAs(chat.DeliverJoin, "One").SendAs(chat.DeliverJoin, "Two", scripted.Step{Text: "Bo", Stall: "never"})
	c.awaitHandover()
	app.Model.Release("first")
	// A busy engine may read "Two" too late to merge it, and give it a turn of its own.
	c.Await("only the answer to be unstored", func(s chat.State) bool {
		return len(s.Outbox) == 0 && len(app.Model.Requests(scripted.KindMain)) >= 2
	})
	c.stop()
	wantTexts(t, strings.Fields(strings.Join(c.AwaitIdle().Texts(timeline.KindPrompt), " ")), "Start", "Note", "One", "Two")
}

func TestStopBeforeAMessageIsWrittenDownKeepsIt(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	app.hook("UserPromptSubmit", "[ -e entered ] || { touch entered; sleep 600; }")
	c := app.NewChat(folder)
	app.Must(c.Live().Tell(t.Context(), "Files were rewound."))
	c.Send("Sort these", scripted.Say("Sorted."))
	app.Until("the hook", func() bool { return app.Exists(folder, "entered") })
	c.stop()
	if state := c.AwaitRest(); len(state.Outbox) != 1 {
		t.Fatalf("outbox = %s, want the message unsent", dump(state.Outbox))
	}
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindPrompt, timeline.KindAnswer), "Sort these", "Sorted.")
	if !app.ModelSaw("Files were rewound.") {
		t.Error("the reminder was lost with the first attempt")
	}
}

func TestStopEndsASubagentAndItsQuestion(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("Delegate", scripted.Agent("Check totals", scripted.Escape("true", "It must")))
	c.AwaitApproval(approval.KindEscape)
	app.Must(c.Live().Tell(t.Context(), "Files were rewound."))
	c.SendAs(chat.DeliverJoin, "Never mind").awaitHandover()
	wantTexts(t, c.stop(), "Never mind")
	app.Until("the chat to rest", func() bool { return len(app.Chats.Activity()) == 0 })
	if c.Send("Go on", scripted.Say("Yes.")).AwaitIdle(); !app.ModelSaw("Files were rewound.") {
		t.Error("the reminder was lost with the message that carried it")
	}
}

func TestMissingAttachmentIsNamedAndTheChatGoesOn(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	c := app.NewChat(folder)
	gone := files.Attachment{Name: "report.pdf", Path: filepath.Join(folder, "report.pdf")}
	err := c.Live().Send(t.Context(), chat.Draft{Attachments: []files.Attachment{gone}}, chat.DeliverNext)
	if !files.ErrMissing.Is(fault.From(err)) || !c.State().Empty {
		t.Errorf("got %v, want the attachment's own error and a chat that is still empty", err)
	}
	wantTexts(t, c.Send("Hello", scripted.Say("Hi.")).AwaitIdle().Texts(timeline.KindAnswer), "Hi.")
}

func TestRetryAfterAFailedTurnRepeatsNoMessage(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("CLAUDE_CODE_MAX_RETRIES", "0"))
	c := app.NewChat(app.Folder("work")).Send("Sort these", scripted.Step{Text: "Sorted.", Fail: &scripted.Failure{Status: 529, Times: 1}})
	if problem := c.AwaitRest().Problem; problem == nil || !problem.Is(chat.ErrTurnFailed) {
		t.Fatalf("problem = %v", problem)
	}
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindPrompt), "Sort these", "Please continue.")
	if !app.ModelSaw("Sort these") {
		t.Error("the model did not get the message that it is to go on with")
	}
}
