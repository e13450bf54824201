package story

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/fault"
	"deskhand/backend/files"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// macOS refuses with EPERM and Linux with EACCES, both of which are fs.ErrPermission.
func TestAFolderThatTheSystemDeniesIsNotCalledMissing(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Documents")
	app.Must(os.Chmod(folder, 0))
	t.Cleanup(func() { app.Must(os.Chmod(folder, 0o700)) })
	refusal := make(chan error)
	go func() {
		// Root is denied nothing, so this thread gives root up, and ends with the goroutine.
		runtime.LockOSThread()
		const nobody = 65534
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, nobody, 0, 0)
		_, err := app.Chats.NewChat(t.Context(), folder)
		refusal <- err
	}()
	if err := <-refusal; !errors.Is(err, chat.ErrFolderDenied) || fault.From(err).Values["folder"] != folder {
		t.Errorf("got %v", err)
	}
}

// A computer that wakes finds its processes as they were, and its connections gone.
func TestATurnOutlastsSleepOrOffersToTryAgain(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("CLAUDE_CODE_MAX_RETRIES", "1"))
	c := app.NewChat(app.Folder("work"))
	sleepDuring := func(text string, answer scripted.Step) chat.State {
		asked := len(app.Model.Requests(scripted.KindMain))
		answer.Hold = text
		engine := c.Send(text, answer).enginePID()
		app.Until("the request", func() bool { return len(app.Model.Requests(scripted.KindMain)) > asked })
		app.Must(syscall.Kill(engine, syscall.SIGSTOP))
		app.Model.Release(text)
		app.Must(syscall.Kill(engine, syscall.SIGCONT))
		return c.AwaitRest()
	}
	if state := sleepDuring("Nap", scripted.Step{Text: "Recovered by itself.", Cut: 1}); state.Problem != nil {
		t.Fatalf("one cut: %v", state.Problem)
	}
	if state := sleepDuring("Sleep", scripted.Step{Text: "Never whole.", Cut: 100}); !errors.Is(state.Problem, chat.ErrTurnFailed) {
		t.Fatalf("no network for a while: %s", dump(state))
	}
	c.Send("Awake", scripted.Say("Going on.")).AwaitRest()
	if answers := c.Texts(timeline.KindAnswer); !slices.Contains(answers, "Recovered by itself.") || !slices.Contains(answers, "Going on.") {
		t.Errorf("answers = %q", answers)
	}
}

func TestTurnsEndThoughSideRequestsGoUnanswered(t *testing.T) {
	t.Parallel()
	app := Launch(t, func(h host.Host) host.Host {
		deaf := filepath.Join(h.Home, "deaf-claude")
		script := fmt.Sprintf("#!/bin/bash\nexec %q \"$@\" < <(grep --line-buffered -v -e get_context_usage -e generate_session_title)\n", enginetest.Binary(t))
		if err := os.WriteFile(deaf, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
		return Env("DESKHAND_CLI", deaf)(h)
	})
	c := app.NewChat(app.Folder("work")).Send("One", scripted.Say("1")).AwaitIdle().Send("Two", scripted.Say("2")).AwaitIdle()
	wantTexts(t, c.Texts(timeline.KindAnswer), "1", "2")
	if state := c.State(); state.Context.MaxTokens != 0 {
		t.Errorf("a side request got through: %s", dump(state.Context))
	}
}

func TestARefusedMessageKeepsItsAttachments(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("ANTHROPIC_API_KEY", scripted.WrongKey), Env("CLAUDE_CODE_MAX_RETRIES", "0"))
	c := app.NewChat(app.Folder("Trip"))
	plan := c.attach("plan.txt", "Leave on Monday")
	if err := c.Live().Send(t.Context(), chat.Draft{Text: strings.Repeat("a", 4<<20+1)}, chat.DeliverNext); !errors.Is(err, chat.ErrLongMessage) {
		t.Errorf("a message past the limit: %v", err)
	}
	text := app.Model.Teach("Check this", scripted.Call("Read", map[string]any{"file_path": plan.Path}), scripted.Say("Monday."))
	app.Must(c.Live().Send(t.Context(), chat.Draft{Text: text, Attachments: []files.Attachment{plan}}, chat.DeliverNext))
	c.AwaitRest()

	app.Quit()
	app.open(Env("ANTHROPIC_API_KEY", scripted.Key)(app.Host))
	if outbox := c.State().Outbox; len(outbox) != 1 || outbox[0].Draft.Text != text || len(outbox[0].Draft.Attachments) != 1 {
		t.Fatalf("outbox = %s", dump(outbox))
	}
	app.Must(c.Live().Retry(t.Context()))
	if c.AwaitIdle(); !app.ModelSaw("Leave on Monday") {
		t.Errorf("the attachment is gone: %+v", c.LastTool())
	}
}

func TestASandboxedCommandCannotReadTheProxysPassword(t *testing.T) {
	t.Parallel()
	// The model is on loopback, which bypasses the proxy, so nothing connects to it.
	app := Launch(t, Env("HTTPS_PROXY", "http://me:open-sesame@127.0.0.1:1"), Env("https_proxy", "http://me:open-sesame@127.0.0.1:1"),
		Env("HTTP_PROXY", "http://me:open-sesame@127.0.0.1:1"), Env("http_proxy", "http://me:open-sesame@127.0.0.1:1"),
		Env("NO_PROXY", "127.0.0.1"), Env("no_proxy", "127.0.0.1"))
	c := app.NewChat(app.Folder("work")).Send("Look", scripted.Bash("env | grep -i proxy=; grep -a sesame /proc/*/environ")).AwaitIdle()
	if output := c.LastTool().Output; !strings.Contains(output, "HTTPS_PROXY=") || app.ModelSaw("open-sesame") {
		t.Errorf("the command saw\n%s", output)
	}
}
