package story

import (
	"strings"
	"testing"

	"deskhand/backend/chat"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/scripted"
)

func (c *Chat) attach(name, content string) files.Attachment {
	c.app.t.Helper()
	attachment, err := c.app.Attachments.Add(string(c.ID), name, strings.NewReader(content))
	c.app.Must(err)
	return attachment
}

func (c *Chat) draft() chat.Draft {
	c.app.t.Helper()
	draft, err := c.app.Drafts.Load(c.ctx(), c.ID, c.State().Folder)
	c.app.Must(err)
	return draft
}

func (c *Chat) saveDraft(draft chat.Draft) {
	c.app.t.Helper()
	c.app.Must(c.app.Drafts.Save(c.ctx(), c.ID, c.State().Folder, draft))
}

func TestADraftWaitsInItsFolderUntilItIsSent(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Trip")
	first := app.NewChat(folder)
	original := first.attach("plan.txt", "Leave on Monday")
	first.saveDraft(chat.Draft{Text: "Check my plan", Attachments: []files.Attachment{original}})

	app.Restart()
	if got := app.NewChat(app.Folder("Other")).draft(); got.Text != "" {
		t.Errorf("another folder's chat has the draft %q", got.Text)
	}
	second := app.NewChat(folder)
	draft := second.draft()
	if draft.Text != "Check my plan" || app.ReadFile(draft.Attachments[0].Path) != "Leave on Monday" || app.Exists(original.Path) {
		t.Fatalf("the draft came back as %+v", draft)
	}

	second.Send("Something else").AwaitIdle().saveDraft(chat.Draft{Text: "And then?"})
	if got := app.NewChat(folder).draft(); got.Text != "" {
		t.Errorf("a later chat has the draft %q", got.Text)
	}
	if got := second.draft(); got.Text != "And then?" {
		t.Errorf("the stored chat has the draft %q", got.Text)
	}

	app.Bus.Publish(history.ChatsDeleted{IDs: []history.ChatID{second.ID}})
	app.Until("the attachments to go with their chat", func() bool { return !app.Exists(draft.Attachments[0].Path) })
}

func TestClaudeOpensAttachmentsWithoutAsking(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("Trip"))
	plan, costs := c.attach("plan.txt", "Leave on Monday"), c.attach("my costs.csv", "train,42")
	text := app.Model.Teach("Check these", scripted.Call("Read", map[string]any{"file_path": plan.Path}), scripted.Bash("cat '"+costs.Path+"'"))
	app.Must(c.Live().Send(t.Context(), chat.Draft{Text: text, Attachments: []files.Attachment{plan, costs}}, chat.DeliverJoin))
	c.AwaitIdle()
	if !app.ModelSaw("Leave on Monday") || !app.ModelSaw("train,42") {
		t.Errorf("the last tool was %+v", c.LastTool())
	}
}
