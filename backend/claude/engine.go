// Package claude runs the Claude Code CLI and speaks its stream-json protocol.
// It knows nothing of the app.
package claude

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
	"deskhand/backend/process"
	"deskhand/backend/serial"
)

// Ways in which an engine fails. Each one's detail is the engine's own account.
var (
	ErrStart     = fault.New("chat:engineStart")
	ErrNoSandbox = fault.New("chat:noSandbox")
	ErrExited    = fault.New("chat:engineExited")
)

const (
	// startTimeout covers the user's SessionStart hooks, which the handshake waits for.
	startTimeout = 2 * time.Minute
	// exitGrace is how long an engine gets to end its commands and save its transcript.
	exitGrace = time.Second
	// maxFrameBytes is far above any real frame; the API takes 32 MB a request.
	maxFrameBytes = 256 << 20
)

// Handler receives what an engine sends.
type Handler interface {
	// Frame is called for one frame at a time, in order, and must not block.
	Frame(frame Frame)
	// The other methods each get a goroutine and may wait for the user. Their
	// context ends when the engine withdraws the request, or exits.
	Tool(ctx context.Context, call ToolCall) ToolVerdict
	Permit(ctx context.Context, request PermissionRequest) Permission
	Elicit(ctx context.Context, request Elicitation) ElicitationReply
	// MayCompact is asked before each compaction, which reads instructions afresh.
	MayCompact(ctx context.Context) bool
}

// Info is what an engine says of itself in the handshake.
type Info struct {
	Version  string    `json:"claude_code_version"`
	Commands []Command `json:"commands"`
	Agents   []Agent   `json:"agents"`
	Models   []Model   `json:"models"`
	Account  Account   `json:"account"`
}

// Account is who an engine is signed in as.
type Account struct {
	Email        string `json:"email"`
	Organization string `json:"organization"`
	Subscription string `json:"subscriptionType"`
	TokenSource  string `json:"tokenSource"`
	APIKeySource string `json:"apiKeySource"`
	Provider     string `json:"apiProvider"`
}

// Engine is a running CLI. Its methods are safe for concurrent use.
type Engine struct {
	Info Info
	// ManagedServers means that an organisation's policy allows only its own MCP servers. The
	// engine (2.1.358) would still take others from [Engine.SetMCPServers], so the caller must give it none.
	ManagedServers bool

	handler Handler
	tree    *tree
	stdin   io.WriteCloser
	writes  serial.Queue
	stderr  *stderrLog

	mu       sync.Mutex
	requests int
	pending  map[string]chan<- response    // our requests, by id
	serving  map[string]context.CancelFunc // the engine's requests, by id
	closing  bool

	lastResult Result // read once done is closed
	err        error
	done       chan struct{}
}

// Start runs an engine and completes the handshake; ctx bounds only that.
// Frames can reach the handler before Start returns.
func Start(ctx context.Context, options Options, handler Handler) (*Engine, error) {
	e, err := options.start(ctx, handler)
	// An organisation's managed-mcp.json shuts out all other servers too, and the engine
	// then refuses our flag. Only its refusal proves that the policy is in force.
	if err != nil && strings.Contains(err.Error(), "cannot use "+onlyOurServers+" when an enterprise MCP config") {
		options.managedServers = true
		return options.start(ctx, handler)
	}
	return e, err
}

func (o *Options) start(ctx context.Context, handler Handler) (*Engine, error) {
	e, err := spawn(o, handler)
	if err != nil {
		return nil, ErrStart.Wrap(err)
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := e.request(ctx, "initialize", o.handshake(), &e.Info); err != nil {
		e.Kill()
		return nil, e.startFailure(err)
	}
	return e, nil
}

func spawn(options *Options, handler Handler) (*Engine, error) {
	args, err := options.args()
	if err != nil {
		return nil, err
	}
	e := &Engine{
		ManagedServers: options.managedServers,

		handler: handler,
		stderr:  &stderrLog{secret: options.APIKey},
		pending: map[string]chan<- response{},
		serving: map[string]context.CancelFunc{},
		done:    make(chan struct{}),
	}
	cmd := process.Command(context.Background(), options.Command[0], args...) // Close ends it
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = options.Dir, options.environ(), e.stderr, exitGrace
	if e.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	// Unlike StdoutPipe, a pipe of our own stays readable after Wait.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout = theirs
	e.tree, err = startTree(cmd, options.APIKey)
	if err = errors.Join(err, theirs.Close()); err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	go e.run(cmd, stdout)
	return e, nil
}

// run reads frames until the engine has exited.
func (e *Engine) run(cmd *exec.Cmd, stdout *os.File) {
	ctx, cancel := context.WithCancel(context.Background())
	read := make(chan error, 1)
	go func() { read <- e.read(ctx, stdout) }()

	exit := cmd.Wait()
	cancel()
	e.mu.Lock()
	expected := e.closing
	e.mu.Unlock()
	if !expected || cmd.ProcessState.ExitCode() < 0 {
		e.tree.kill() // an engine that dies leaves its commands running
	}
	// A leftover process can hold the pipe open.
	giveUp := time.AfterFunc(exitGrace, func() { _ = stdout.Close() })
	readErr := <-read
	giveUp.Stop()
	_ = stdout.Close()
	e.tree.release()
	if !expected {
		e.err = ErrExited.Wrap(errors.Join(exit, readErr, errors.New(e.stderr.tail())))
	}
	close(e.done)
}

func (e *Engine) read(ctx context.Context, stdout io.Reader) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(make([]byte, 64<<10), maxFrameBytes)
	lines.Split(scanLongLines())
	for lines.Scan() {
		line := lines.Bytes()
		switch kind := gjson.GetBytes(line, "type").Str; kind {
		case "control_response":
			e.resolve(line)
		case "control_request":
			e.serve(ctx, line)
		case "control_cancel_request":
			e.withdraw(gjson.GetBytes(line, "request_id").Str)
		default:
			e.deliver(kind, line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		e.tree.kill()
		return fmt.Errorf("a frame is over %d MB", maxFrameBytes>>20)
	}
	return nil
}

// scanLongLines is bufio.ScanLines, but searches each byte once. That one starts
// again after every read, and a pipe gives a long frame in thousands of them.
func scanLongLines() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}

func (e *Engine) deliver(kind string, line []byte) {
	frame, err := decodeFrame(kind, line)
	if err != nil {
		slog.Warn("engine frame not understood", "type", kind, "error", err)
	}
	if result, ok := frame.(Result); ok {
		e.lastResult = result
	}
	if frame != nil {
		e.handler.Frame(frame)
	}
}

// startFailure explains a handshake that got no answer. The engine says why
// in a result frame, or else on stderr.
func (e *Engine) startFailure(cause error) error {
	if said := strings.TrimSpace(strings.Join(e.lastResult.Errors, "\n")); said != "" {
		cause = errors.New(said)
	} else if said := e.stderr.tail(); said != "" {
		cause = errors.New(said)
	}
	if e.lastResult.StartupFailure == "sandbox_required_unavailable" {
		return ErrNoSandbox.Wrap(cause)
	}
	return ErrStart.Wrap(cause)
}

// write queues a line for the engine. It never blocks, even on a frozen engine.
func (e *Engine) write(value any) {
	e.writes.Do(func() {
		line, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		if err == nil {
			_, err = e.stdin.Write(append(line, '\n'))
		}
		if err != nil {
			slog.Info("write to engine", "error", err)
		}
	})
}

// Send hands the engine a message. It never blocks; [Lifecycle] frames report what becomes of it.
func (e *Engine) Send(message Message) {
	frame := map[string]any{
		"type": "user", "uuid": message.UUID, "parent_tool_use_id": nil,
		"message": map[string]any{"role": "user", "content": message.Content},
	}
	if message.Priority != "" {
		frame["priority"] = message.Priority
	}
	if message.Quiet {
		frame["shouldQuery"] = false
	}
	e.write(frame)
}

// Close asks the engine to end its commands and exit, kills it if it does not,
// and returns once it is gone.
func (e *Engine) Close() {
	e.expectExit()
	e.tree.terminate(e.stdin)
	select {
	case <-e.done:
	case <-time.After(3 * exitGrace):
		e.Kill()
	}
}

// Kill ends the engine and all that it started, and returns once it is gone.
func (e *Engine) Kill() {
	e.expectExit()
	e.tree.kill()
	<-e.done
}

func (e *Engine) expectExit() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closing = true
}

// Done is closed once the engine has exited and its last frame was delivered.
func (e *Engine) Done() <-chan struct{} { return e.done }

// Err is valid after Done. It is nil if Close or Kill ended the engine.
func (e *Engine) Err() error { return e.err }

// PID returns the id of the engine's process, or of its launcher's.
func (e *Engine) PID() int { return e.tree.process.Pid }
