//go:build unix

package story

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// notices returns the chat's stored notices that have the given code.
func (c *Chat) notices(code timeline.NoticeCode) []timeline.Notice {
	c.app.t.Helper()
	var found []timeline.Notice
	for _, note := range c.Notes(timeline.NoteNotice) {
		if note.Notice.Code == code {
			found = append(found, *note.Notice)
		}
	}
	return found
}

func TestFallbackModelsTakeOverInOrder(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.Must(app.Chats.SetPreferences(chat.Preferences{FallbackModels: []string{"sonnet", "haiku"}}))
	allButHaiku := &scripted.Failure{Status: 404, Model: "o"}
	c := app.NewChat(app.Folder("work")).Send("Hello", scripted.Step{Text: "Hi.", Fail: allButHaiku}).AwaitIdle()

	notices := c.notices(timeline.NoticeFallback)
	if len(notices) != 2 || !strings.Contains(notices[0].Values["to"], "sonnet") || !strings.Contains(app.LastRequest().Model, "haiku") {
		t.Errorf("%s answered, after notices %s", app.LastRequest().Model, dump(notices))
	}
	wantTexts(t, c.Texts(timeline.KindAnswer), "Hi.")
}

func TestLimitsStopATurnAndSayWhich(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	app.Must(app.Chats.SetPreferences(chat.Preferences{MaxTurns: 1, MaxBudgetUSD: 1}))
	c := app.NewChat(folder).Send("Two steps", scripted.Bash("touch first"), scripted.Bash("touch second")).AwaitIdle()
	if !app.Exists(folder, "first") || app.Exists(folder, "second") {
		t.Error("the turn did not stop after one step")
	}

	// Each of these costs more than half of the limit, and gets an engine of its own.
	costly := scripted.Step{Text: "Spent.", Usage: map[string]int{"output_tokens": 35_000}}
	for _, text := range []string{"Spend", "Spend more"} {
		c.Send(text, costly).AwaitIdle()
		app.Restart()
	}
	var limits []string
	for _, notice := range c.notices(timeline.NoticeLimit) {
		limits = append(limits, notice.Values["which"])
	}
	wantTexts(t, limits, "turns", "budget")
	if problem := c.Send("Go on", scripted.Say("Going.")).AwaitRest().Problem; problem == nil || !problem.Is(chat.ErrChatLimit) || app.ModelSaw("Go on") {
		t.Errorf("beyond the limit, problem = %v", problem)
	}

	app.Must(app.Chats.SetPreferences(chat.Preferences{}))
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindAnswer), "Spent.", "Spent.", "Going.")
}

func TestCommandsFollowTheFolderOfSkills(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	skill := func(name string) {
		app.WriteFile(filepath.Join(app.Host.ClaudeDir, "skills", name, "SKILL.md"), "---\ndescription: Does it\n---\nDo it.\n")
	}
	skill("early")
	c := app.NewChat(app.Folder("work")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	skill("late")
	app.Until("the new command", func() bool {
		catalog, err := c.Live().Catalog(t.Context())
		app.Must(err)
		return slices.ContainsFunc(catalog.Commands, func(command claude.Command) bool { return command.Name == "late" })
	})
}

func TestHookShowsItsProgressOnOneLine(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	// More than is kept, and cut in the middle of a character.
	app.hook("Stop", "printf '"+strings.Repeat("检", 2000)+"ok'; until [ -e go ]; do sleep 0.1; done")
	c := app.NewChat(folder).Send("Hello", scripted.Say("Hi."))
	c.Await("the hook's output", func(chat.State) bool {
		notices := c.notices(timeline.NoticeHook)
		return len(notices) == 1 && notices[0].Values["outcome"] == "running" && strings.HasSuffix(notices[0].Text, "检ok")
	})
	app.WriteFile(filepath.Join(folder, "go"), "")
	if notices := c.AwaitIdle().notices(timeline.NoticeHook); len(notices) != 1 || notices[0].Values["outcome"] != "success" || !strings.HasPrefix(notices[0].Text, "检") {
		t.Errorf("notices = %.300s", dump(notices))
	}
}

// The launcher passes everything on, but for the control requests that follow a message.
func TestEngineThatFallsSilentBehindALauncherIsReplaced(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	launcher := filepath.Join(app.Host.Home, "my launcher")
	app.WriteFile(launcher, `while IFS= read -r line; do
	case $deaf$line in
	yes*'"type":"control_request"'*) continue ;;
	*'"type":"user"'*) deaf=yes ;;
	esac
	printf '%s\n' "$line"
done | "$@"`)
	app.Must(app.Chats.SetPreferences(chat.Preferences{Launcher: "sh '" + launcher + "'"}))
	c := app.NewChat(app.Folder("work")).Send("One", scripted.Say("1")).AwaitIdle()

	c.Set(func(s *chat.Setup) { s.Model = "haiku" }).Send("Two", scripted.Say("2")).AwaitIdle()
	wantTexts(t, c.Texts(timeline.KindAnswer), "1", "2")
	if model := app.LastRequest().Model; !strings.Contains(model, "haiku") {
		t.Errorf("%s answered", model)
	}
}
