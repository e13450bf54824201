package story

import (
	"strings"
	"testing"

	"deskhand/backend/api"
	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/timeline"
)

func startPractice(t *testing.T) (*App, *Chat) {
	t.Helper()
	app := Launch(t, Env("ANTHROPIC_API_KEY", ""))
	id, err := (&api.Practice{Samples: app.Practice, Chats: app.Chats}).Start(t.Context())
	app.Must(err)
	return app, app.OpenChat(id)
}

func wantLastAnswer(t *testing.T, c *Chat, part string) {
	t.Helper()
	answers := c.AwaitIdle().Texts(timeline.KindAnswer)
	if len(answers) == 0 || !strings.Contains(answers[len(answers)-1], part) {
		t.Fatalf("the last answer lacks %q\nitems: %s", part, dump(c.Items()))
	}
}

func TestPracticeReportsOnlyWhatHappened(t *testing.T) {
	t.Parallel()
	app, c := startPractice(t)
	folder := c.State().Folder
	app.WriteFile(folder+"/2026-04-01-mine.txt", "Total: 100.00")

	c.Set(func(s *chat.Setup) { s.Mode = approval.ModeAsk }).Send("Anything at all")
	wantLastAnswer(t, c.AwaitApproval(approval.KindCommand).Choose(approval.ChoiceDeny), "did not go through")

	c.Set(func(s *chat.Setup) { s.Mode = approval.ModeWork }).Send("Again")
	wantLastAnswer(t, c, "| Total | 9 | 361.20 |")
	c.Await("a suggestion", func(s chat.State) bool { return strings.Contains(s.Suggestion, "helper") })

	app.Restart()
	app.OpenChat(c.ID).Send("Go on")
	c.Await("the subagent's retry", func(s chat.State) bool { return len(s.Retries) == 1 && s.Retries[0].Parent != "" })
	wantLastAnswer(t, c, "The helper got through")

	c.Send("And on").AwaitApproval(approval.KindEscape).Choose(approval.ChoiceSandbox)
	wantLastAnswer(t, c, "No copy was made")
	wantLastAnswer(t, c.Send("More"), "end of the script")
	if requests := app.Model.Requests(); len(requests) > 0 {
		t.Errorf("%d requests went to the user's own API address", len(requests))
	}
}

func TestPracticeAnswersInTheWindowsLanguage(t *testing.T) {
	t.Parallel()
	app, c := startPractice(t)
	wantLastAnswer(t, c.Send("Go"), "| Total | 8 | 261.20 |")

	preferences := app.Window.Preferences()
	preferences.Language = "zh"
	_, err := app.Window.SetPreferences(preferences)
	app.Must(err)
	c.Send("Go on")
	c.Await("the next step", func(s chat.State) bool { return len(s.Retries) == 1 })
	wantLastAnswer(t, c, "随便发一条消息")
}
