package story

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("texts (-want +got):\n%s", diff)
	}
}

func TestChatGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Tax 收据")
	c := app.NewChat(folder).Send("Remember the word pelican", scripted.Bash("env > env.txt"), scripted.Say("Noted.")).AwaitIdle()

	if env := app.ReadFile(folder, "env.txt"); env == "" || strings.Contains(env, scripted.Key) {
		t.Errorf("the command's environment is missing, or holds the key:\n%s", env)
	}
	if turns := c.Notes(timeline.NoteTurn); len(turns) != 1 || turns[0].Turn.CostUSD <= 0 {
		t.Errorf("turn notes = %s, want one with a cost", dump(turns))
	}

	app.Restart()
	c.Send("Which word?", scripted.Say("Pelican.")).AwaitIdle()
	if !app.ModelSaw("Remember the word pelican") {
		t.Error("the model did not get the earlier context")
	}
	wantTexts(t, c.Texts(timeline.KindPrompt, timeline.KindAnswer), "Remember the word pelican", "Noted.", "Which word?", "Pelican.")
}

func TestApprovalSettlesOnce(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	outside := filepath.Join(app.Folder("elsewhere"), "made")
	c := app.NewChat(app.Folder("work")).Send("Go out", scripted.Escape("touch "+outside, "It lives there"), scripted.Say("Done."))
	request := c.AwaitApproval(approval.KindEscape)

	if err := c.Live().Answer(t.Context(), request.ID, approval.Answer{Choice: approval.ChoiceAllowAlways}); !chat.ErrNotOffered.Is(err) {
		t.Errorf("a choice that is not on offer: %v", err)
	}
	request.Choose(approval.ChoiceDeny)
	if err := c.Live().Answer(t.Context(), request.ID, approval.Answer{Choice: approval.ChoiceAllow}); !chat.ErrAlreadyAnswered.Is(err) {
		t.Errorf("a second answer: %v", err)
	}
	if c.AwaitIdle(); app.Exists(outside) {
		t.Error("the denied command ran")
	}
}

func TestStopMarksTheAnswerAndHandsBackTheQueue(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("Write an essay", scripted.Step{Text: "Once upon a time", Stall: "never"})
	app.Until("the answer to stream", func() bool { return len(Events[chat.Delta](app)) > 0 })
	c.SendAs(chat.DeliverJoin, "Make it short").SendAs(chat.DeliverNext, "Then translate it")

	drafts, err := c.Live().Stop(t.Context())
	app.Must(err)
	if diff := cmp.Diff([]chat.Draft{{Text: "Make it short"}, {Text: "Then translate it"}}, drafts); diff != "" {
		t.Errorf("handed back (-want +got):\n%s", diff)
	}
	if answers := c.AwaitIdle().Items(timeline.KindAnswer); len(answers) != 1 || !answers[0].Aborted {
		t.Errorf("answers = %s, want one that is cut off", dump(answers))
	}
	if state := c.State(); len(state.Outbox)+len(state.Streams) > 0 {
		t.Errorf("left over: %s", dump(state))
	}
}

func TestQuittingKeepsTheAnswerSoFar(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("Write an essay", scripted.Step{Text: "Once upon a time", Stall: "never"})
	app.Until("the answer to stream", func() bool { return len(Events[chat.Delta](app)) > 0 })

	app.Restart()
	if answers := c.Items(timeline.KindAnswer); len(answers) != 1 || !answers[0].Aborted {
		t.Errorf("answers = %s, want one that is cut off", dump(answers))
	}
	if outbox := c.State().Outbox; len(outbox) > 0 {
		t.Errorf("outbox = %s, want nothing to send again", dump(outbox))
	}
}

func TestEachWayOfSteering(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	held := scripted.Bash("true")
	held.Hold = "first"
	c := app.NewChat(app.Folder("work")).Send("Start", held, scripted.Say("Started."))
	app.Until("the request", func() bool { return len(app.Model.Requests(scripted.KindMain)) > 0 })

	c.SendAs(chat.DeliverNext, "Second", scripted.Say("Two.")).SendAs(chat.DeliverNext, "Never mind")
	c.SendAs(chat.DeliverNext, "Third", scripted.Step{Text: "Thr", Stall: "never"}).SendAs(chat.DeliverJoin, "Join in", scripted.Say("Joined."))
	queued := c.State().Outbox
	_, err := c.Live().Withdraw(t.Context(), queued[slices.IndexFunc(queued, func(m chat.Message) bool { return m.Draft.Text == "Never mind" })].ID)
	app.Must(err)
	app.Model.Release("first")

	app.Until("the third turn", func() bool {
		return slices.ContainsFunc(Events[chat.Delta](app), func(d chat.Delta) bool { return d.Text == "Thr" })
	})
	c.SendAs(chat.DeliverInterrupt, "Change of plan", scripted.Say("Changed.")).AwaitIdle()
	requests := len(app.Model.Requests(scripted.KindMain))
	c.SendAs(chat.DeliverNote, "The budget is 40").AwaitIdle()
	if len(app.Model.Requests(scripted.KindMain)) != requests {
		t.Error("a note started a turn")
	}
	app.Must(c.Live().Tell(t.Context(), "Files were rewound."))
	c.Send("Last", scripted.Say("Bye.")).AwaitIdle()

	if !app.ModelSaw("The budget is 40") || !app.ModelSaw("Files were rewound.") {
		t.Error("the model did not get the note or the reminder")
	}
	wantTexts(t, c.Texts(timeline.KindPrompt), "Start", "Join in", "Second", "Third", "Change of plan", "The budget is 40", "Last")
}

func TestSetupReachesTheModel(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Set(func(s *chat.Setup) { s.Model, s.Effort = "sonnet", "max" })
	c.Send("One", scripted.Say("1")).AwaitIdle()
	if request := app.LastRequest(); !strings.Contains(request.Model, "sonnet") || !app.ModelSaw(`"effort":"max"`) || !app.ModelSaw(`"display":"summarized"`) {
		t.Errorf("first request went to %s without the effort", request.Model)
	}

	c.Set(func(s *chat.Setup) {
		s.Model, s.Effort, s.Mode, s.Thinking.Omitted = "fable", "low", approval.ModePlan, true
		s.Fast = true
	})
	app.Must(app.Chats.SetPreferences(chat.Preferences{Instructions: "Answer in rhyme.", DebugLog: true, Launcher: "env", ExtraArgs: "--no-chrome"}))
	c.Send("Two", scripted.Say("2")).AwaitIdle()
	if request := app.LastRequest(); !strings.Contains(request.Model, "fable") || !app.ModelSaw(`"effort":"low"`) || !app.ModelSaw(`"speed":"fast"`) || app.ModelSaw(`"display":"summarized"`) {
		t.Errorf("second request went to %s with %s", request.Model, gjson.GetBytes(request.Body, "{thinking,output_config}"))
	}

	app.Restart()
	if setup := c.State().Setup; setup.Mode != approval.ModePlan || setup.Model != "fable" {
		t.Errorf("setup after a restart = %+v", setup)
	}
}

func TestInstructionsReachARunningChat(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("One", scripted.Say("1")).AwaitIdle()
	app.Must(app.Chats.SetPreferences(chat.Preferences{Instructions: "Answer in rhyme."}))
	if c.Send("Two", scripted.Say("2")).AwaitIdle(); !app.ModelSaw("Answer in rhyme.") {
		t.Error("the model did not get the standing instructions")
	}
}

func TestMeterShowsTheCurrentContextThroughCompactAndClear(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work"))
	for _, text := range []string{"One", "Two", "Three"} {
		c.Send(text, scripted.Step{Text: "Yes.", Usage: map[string]int{"input_tokens": 20_000}}).AwaitIdle()
	}
	state := c.Await("the context's size", func(s chat.State) bool { return s.Context.MaxTokens > 0 })
	if state.Context.UsedTokens != 20_000 {
		t.Errorf("used = %d, want 20000", state.Context.UsedTokens)
	}
	if used := c.Send("/compact").AwaitIdle().State().Context.UsedTokens; used >= 20_000 {
		t.Errorf("used after compaction = %d", used)
	}

	c.Send("/clear").AwaitIdle().Send("Afresh", scripted.Say("Hello.")).AwaitIdle()
	app.Restart()
	if c.Send("Again", scripted.Say("Still here.")).AwaitIdle(); !app.ModelSaw("Afresh") || app.ModelSaw("Scripted summary") {
		t.Error("the chat did not go on in the session that /clear began")
	}
	wantTexts(t, c.Texts(timeline.KindAnswer), "Yes.", "Yes.", "Yes.", "Hello.", "Still here.")
}
