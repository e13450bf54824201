//go:build unix

package claude

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"deskhand/backend/enginetest"
	"deskhand/backend/scripted"
)

// recorder collects frames, and leaves each permission request open until it is withdrawn.
type recorder struct {
	frames           chan Frame
	asked, withdrawn chan string
}

func newRecorder() *recorder {
	return &recorder{frames: make(chan Frame, 10_000), asked: make(chan string, 1), withdrawn: make(chan string, 1)}
}

func (r *recorder) Frame(frame Frame)                                  { r.frames <- frame }
func (*recorder) Tool(context.Context, ToolCall) ToolVerdict           { return ToolVerdict{} }
func (*recorder) Elicit(context.Context, Elicitation) ElicitationReply { return ElicitationReply{} }
func (*recorder) MayCompact(context.Context) bool                      { return true }

func (r *recorder) Permit(ctx context.Context, request PermissionRequest) Permission {
	r.asked <- request.Name
	<-ctx.Done()
	r.withdrawn <- request.Name
	return Permission{Behavior: Allow}
}

func next[T any](t *testing.T, r *recorder) T {
	t.Helper()
	for limit := time.After(time.Minute); ; {
		select {
		case frame := <-r.frames:
			if frame, ok := frame.(T); ok {
				return frame
			}
		case <-limit:
			t.Fatalf("no %T frame", *new(T))
		}
	}
}

func realEngine(t *testing.T) Options {
	t.Helper()
	h := enginetest.Host(t, enginetest.Model(t).URL)
	return Options{
		Command: []string{enginetest.Binary(t)}, Dir: h.Home, Environ: h.Environ,
		APIKey: enginetest.Key, Session: uuid.NewString(), Mode: "default",
	}
}

// fakeEngine runs a shell script after a handshake, for what the real CLI cannot be made to do.
func fakeEngine(t *testing.T, script string) Options {
	t.Helper()
	handshake := `read -r _; echo '{"type":"control_response","response":{"subtype":"success","request_id":"host-1"}}'; `
	return Options{Command: []string{"/bin/sh", "-c", handshake + script, "sh"}, Dir: t.TempDir(), Environ: []string{"PATH=/usr/bin:/bin"}}
}

func start(t *testing.T, options Options) (*Engine, *recorder) {
	t.Helper()
	r := newRecorder()
	engine, err := Start(t.Context(), options, r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine, r
}

func say(engine *Engine, steps ...scripted.Step) {
	engine.Send(Message{UUID: uuid.NewString(), Content: []Block{Text(scripted.Prompt("Hello", steps...))}})
}

// TestUntypedFeatures is the contract for what we use of the CLI beyond the SDK's published types.
func TestUntypedFeatures(t *testing.T) {
	t.Parallel()
	options := realEngine(t)
	options.Debug = true
	engine, r := start(t, options)
	if source := engine.Info.Account.APIKeySource; source != "ANTHROPIC_API_KEY" {
		t.Errorf("a key from the pipe has source %q", source)
	}

	for range 2 {
		say(engine, scripted.Step{Text: "Hi.", Usage: map[string]int{"input_tokens": 700}})
		if state := next[Lifecycle](t, r).State; state != "queued" && state != "completed" {
			t.Errorf("a message's state is %q", state)
		}
		answer := next[Assistant](t, r)
		written := next[Written](t, r)
		for !strings.Contains(strings.Join(written.UUIDs, " "), answer.UUID) {
			written = next[Written](t, r)
		}
		if transcript, err := os.ReadFile(written.Path); err != nil || !strings.Contains(string(transcript), answer.UUID) {
			t.Errorf("an entry was reported before it was on disk: %v", err)
		}
		var input int64
		for _, used := range next[Result](t, r).Usage {
			input += used.InputTokens
		}
		if input != 700 {
			t.Errorf("the turn used %d input tokens, want its own 700", input)
		}
	}

	if title, err := engine.GenerateTitle(t.Context(), "Sort my receipts by month"); title == "" || err != nil {
		t.Errorf("title = %q, %v", title, err)
	}
	if err := engine.Request(t.Context(), "no_such_request", nil, nil); !errors.Is(err, ErrRefused) {
		t.Errorf("an unknown request: %v", err)
	}
	if log := engine.stderr.tail(); log == "" {
		t.Error("the debug log is empty")
	}
}

func TestInterruptWithdrawsAnOpenRequest(t *testing.T) {
	t.Parallel()
	options := realEngine(t)
	engine, r := start(t, options)
	say(engine, scripted.Bash("touch made"))
	<-r.asked
	if _, err := engine.Interrupt(t.Context()); err != nil {
		t.Fatal(err)
	}
	<-r.withdrawn
	if reason := next[Result](t, r).TerminalReason; !strings.HasPrefix(reason, "aborted") {
		t.Errorf("the turn ended with %q", reason)
	}
	if _, err := os.Stat(filepath.Join(options.Dir, "made")); err == nil {
		t.Error("an answer after the withdrawal ran the command")
	}
}

func TestStartFailuresSayWhy(t *testing.T) {
	t.Parallel()
	options := realEngine(t)
	options.Resume = uuid.NewString()
	if _, err := Start(t.Context(), options, newRecorder()); !errors.Is(err, ErrStart) || !strings.Contains(err.Error(), options.Resume) {
		t.Errorf("an unknown session: %v", err)
	}

	options = realEngine(t)
	options.Environ = append(options.Environ, "PATH="+t.TempDir())
	options.Settings = map[string]any{"sandbox": map[string]any{"enabled": true, "failIfUnavailable": true}}
	if _, err := Start(t.Context(), options, newRecorder()); !errors.Is(err, ErrNoSandbox) {
		t.Errorf("without bubblewrap: %v", err)
	}
}

func TestLongLinesAndNoiseDoNotStopTheStream(t *testing.T) {
	t.Parallel()
	_, r := start(t, fakeEngine(t, `echo 'not JSON'; echo '{"type":"hologram"}'
		printf '{"type":"prompt_suggestion","suggestion":"'; head -c 5000000 /dev/zero | tr '\0' x; echo '"}'; read -r _`))
	if got := len(next[Suggestion](t, r).Text); got != 5_000_000 {
		t.Errorf("got %d bytes", got)
	}
}

func TestSilentEngineTimesOut(t *testing.T) {
	t.Parallel()
	engine, _ := start(t, fakeEngine(t, `cat > /dev/null`))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := engine.ContextWindow(ctx); !errors.Is(err, ErrNoAnswer) {
		t.Errorf("got %v", err)
	}
}

func TestDeathMidLineIsExplainedWithoutTheKey(t *testing.T) {
	t.Parallel()
	options := fakeEngine(t, `read -r _; echo "cannot use $(cat <&3)" >&2; printf '{"type":"assis'; exit 3`)
	options.APIKey = "a-made-up-key"
	engine, _ := start(t, options)
	if _, err := engine.ContextWindow(t.Context()); !errors.Is(err, ErrExited) {
		t.Errorf("a request in flight: %v", err)
	}
	if err := engine.Err(); !errors.Is(err, ErrExited) || !strings.Contains(err.Error(), "cannot use [key]") {
		t.Errorf("Err() = %v", err)
	}
}

func TestKillEndsACommandThatDroppedItsEnvironment(t *testing.T) {
	t.Parallel()
	options := fakeEngine(t, `env -i /bin/sh -c 'exec 3> alive; echo "{\"type\":\"prompt_suggestion\"}"; exec sleep 600' & wait`)
	alive := filepath.Join(options.Dir, "alive")
	if err := syscall.Mkfifo(alive, 0o600); err != nil {
		t.Fatal(err)
	}
	engine, r := start(t, options)
	ended := make(chan error, 1)
	go func() { _, err := os.ReadFile(alive); ended <- err }() // until its one writer has exited
	next[Suggestion](t, r)
	engine.Kill()
	select {
	case err := <-ended:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(time.Minute):
		t.Error("the command still runs")
	}
}
