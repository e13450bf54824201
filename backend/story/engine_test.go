//go:build unix

package story

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// alive is false for a process that has exited, even if nobody has collected it.
func alive(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

// startSleeper has a command outside the sandbox run for good, and returns its process id.
func (c *Chat) startSleeper(folder string) (pid int) {
	c.app.t.Helper()
	c.Send("Wait", scripted.Escape("echo $$ > pid; exec sleep 600", "It waits")).AwaitApproval(approval.KindEscape).Choose(approval.ChoiceAllow)
	c.app.Until("the command to start", func() bool {
		pid, _ = strconv.Atoi(strings.TrimSpace(c.app.ReadFile(folder, "pid")))
		return pid != 0
	})
	return pid
}

func TestEngineThatIgnoresStopIsEndedAndTheChatGoesOn(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	c := app.NewChat(folder)
	command, engine := c.startSleeper(folder), c.enginePID()
	app.Must(syscall.Kill(engine, syscall.SIGSTOP))

	c.Send("Queued")
	go c.Live().Stop(t.Context()) //nolint:errcheck // the state tells
	c.Await("Stopping", func(s chat.State) bool { return s.Status == chat.StatusStopping })
	c.AwaitIdle()
	app.Until("the processes to end", func() bool { return !alive(engine) && !alive(command) })
	if outbox := c.State().Outbox; len(outbox) != 1 || outbox[0].Draft.Text != "Queued" {
		t.Errorf("outbox = %s, want the message kept where a reloaded page finds it", dump(outbox))
	}
	wantTexts(t, c.Send("Still there?", scripted.Say("Yes.")).AwaitIdle().Texts(timeline.KindAnswer), "Yes.")
}

func TestQueuedMessagesSurviveTheEngineAndARestart(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	c := app.NewChat(folder)
	command, engine := c.startSleeper(folder), c.enginePID()
	app.Until("the prompt to be stored", func() bool { return len(c.Items(timeline.KindPrompt)) == 1 })
	c.SendAs(chat.DeliverJoin, "Second", scripted.Say("Two.")).SendAs(chat.DeliverNext, "Third", scripted.Say("Three."))
	app.Must(syscall.Kill(engine, syscall.SIGKILL))

	if problem := c.AwaitRest().Problem; problem == nil || !problem.Is(claude.ErrExited) {
		t.Errorf("problem = %v", problem)
	}
	app.Until("the command to end", func() bool { return !alive(command) })
	app.Restart()
	if outbox := c.State().Outbox; len(outbox) != 2 || outbox[0].Stage != chat.StageUnsent || outbox[1].Stage != chat.StageUnsent {
		t.Fatalf("outbox = %s, want two unsent messages", dump(outbox))
	}
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindPrompt), "Wait", "Second", "Third")
}

func TestQuitEndsCommandsAndCountsAsADenial(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	command := app.NewChat(folder).startSleeper(folder)
	asking := app.NewChat(folder).Send("Go out", scripted.Escape("touch escaped", "It must"))
	asking.AwaitApproval(approval.KindEscape)

	app.Restart()
	app.Until("the command to end", func() bool { return !alive(command) })
	if state := asking.State(); app.Exists(folder, "escaped") || len(state.Approvals)+len(state.Outbox) > 0 {
		t.Errorf("after a restart: %s", dump(state))
	}
}

func TestRefusedKeyHandsTheMessageBack(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("ANTHROPIC_API_KEY", scripted.WrongKey), Env("CLAUDE_CODE_MAX_RETRIES", "0"))
	c := app.NewChat(app.Folder("work")).Send("Sort these", scripted.Say("Sorted."))
	if problem := c.AwaitRest().Problem; problem == nil || !problem.Is(chat.ErrKeyRefused) {
		t.Fatalf("problem = %v", problem)
	}

	app.Quit()
	app.open(Env("ANTHROPIC_API_KEY", scripted.Key)(app.Host))
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindAnswer), "Sorted.")
}

func TestVanishedFolderKeepsTheMessage(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	c := app.NewChat(folder).Send("One", scripted.Say("1")).AwaitIdle()
	app.Must(os.Rename(folder, folder+" 2"))
	if state := c.Send("Two", scripted.Say("2")).AwaitRest(); state.Problem == nil || !state.Problem.Is(chat.ErrFolderMissing) || len(state.Outbox) != 1 {
		t.Fatalf("state = %s", dump(state))
	}
	app.Must(os.Rename(folder+" 2", folder))
	app.Must(c.Live().Retry(t.Context()))
	wantTexts(t, c.AwaitIdle().Texts(timeline.KindAnswer), "1", "2")
}

func TestOnlyAFewIdleEnginesAreKept(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	abandoned := app.NewChat(folder).enginePID()
	var engines []int
	const chats = 30
	for i := range chats {
		engines = append(engines, app.NewChat(folder).Send("Chat "+strconv.Itoa(i), scripted.Say("Hi.")).AwaitIdle().enginePID())
	}
	app.Until("the oldest engines to end", func() bool { return !alive(abandoned) && !slices.ContainsFunc(engines[:chats-3], alive) })
	if !alive(engines[chats-1]) {
		t.Error("the newest engine was ended")
	}
	transcripts, err := filepath.Glob(filepath.Join(app.Host.ClaudeDir, "projects", "*", "*.jsonl"))
	if err != nil || len(transcripts) != chats {
		t.Errorf("transcripts = %q, want none for the chat that got no message", transcripts)
	}
}

func TestBackgroundSubagentCanAskAfterItsTurn(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work")
	late := scripted.Escape("touch late", "It must")
	late.Hold = "late"
	c := app.NewChat(folder).Send("Delegate", scripted.Agent("Check totals", late, scripted.Say("Checked.")), scripted.Say("Handed off."))
	task := c.Await("the subagent", func(s chat.State) bool { return len(s.Tasks) == 1 }).Tasks[0]
	if task.Background || task.Kind != chat.TaskAgent {
		t.Fatalf("task = %+v, want a subagent in the foreground", task)
	}
	app.Must(c.Live().Background(t.Context(), task.Item))
	c.AwaitIdle()
	if activity := app.Chats.Activity(); len(activity) != 1 || !activity[0].Busy {
		t.Errorf("activity = %+v, want the chat busy with its task", activity)
	}

	app.Model.Release("late")
	c.Await("the request", func(s chat.State) bool { return len(s.Approvals) == 1 })
	request := c.AwaitApproval(approval.KindEscape)
	app.Until("the chat's badge", func() bool {
		return slices.ContainsFunc(app.Chats.Activity(), func(a chat.Activity) bool { return a.Approvals == 1 })
	})
	if request.Agent != "Check totals" {
		t.Errorf("asked by %q", request.Agent)
	}
	request.Choose(approval.ChoiceAllow)
	app.Until("the turn that the task's end starts", func() bool { return len(c.Notes(timeline.NoteTurn)) == 2 })
	if status := c.AwaitIdle().State().Tasks[0].Status; status != chat.TaskCompleted || !app.Exists(folder, "late") {
		t.Errorf("task is %s", status)
	}
}

func TestHangingServerSaysSoAndStopWorks(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("work", "serve", "#!/bin/sh\necho $$ >> ~/servers\nexec sleep 600")
	app.PasteServers("claude mcp add mute -- " + filepath.Join(folder, "serve"))
	c := app.NewChat(folder).Send("Hello")
	c.Await("the reason for the wait", func(s chat.State) bool { return s.Status == chat.StatusConnecting })
	wantTexts(t, c.stop(), "Hello")
	if status := c.State().Status; status != chat.StatusIdle {
		t.Errorf("after Stop the chat is %s", status)
	}

	app.Quit()
	for server := range strings.FieldsSeq(app.ReadFile(app.Host.Home, "servers")) {
		pid, err := strconv.Atoi(server)
		app.Must(err)
		app.Until("the server to end", func() bool { return !alive(pid) })
	}
}
