//go:build linux

package faults

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"deskhand/backend/api"
	"deskhand/backend/chat"
	"deskhand/backend/core"
	"deskhand/backend/desktop"
	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/instance"
	"deskhand/backend/window"
)

// exitHandedOver is the status of a launch that found the app running.
const exitHandedOver = 3

// serve is the app, with pipes in place of its window. It reads lines of
// "number method arguments" and writes "number reply". Number 0 is the watched chat's state.
func serve() int {
	switch err := serveUntilEOF(); {
	case errors.Is(err, instance.ErrHandedOver):
		return exitHandedOver
	case err != nil:
		slog.Error("the app failed", "error", err)
		return 1
	}
	return 0
}

func serveUntilEOF() error {
	h, err := host.Current()
	if err != nil {
		return err
	}
	only, err := instance.Claim(h.DataDir, window.Request{})
	if err != nil {
		return err
	}
	c, err := core.Open(h, struct{ desktop.Shell }{})
	if err != nil {
		return err
	}
	if err := only.Serve(c.Window.Request); err != nil {
		return err
	}
	c.Bus.Subscribe(func(e event.Event) {
		if changed, ok := e.(chat.Changed); ok {
			fmt.Println(0, dump(changed.State))
		}
	})
	probe := api.NewRouter(&Probe{c.Chats})
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		call, answer := strings.SplitN(lines.Text(), " ", 3), c.Call
		if strings.HasPrefix(call[1], "Probe.") {
			answer = probe.Call
		}
		go func() { fmt.Println(call[0], string(answer(context.Background(), call[1], []byte(call[2])))) }()
	}
	only.StopServing()
	return errors.Join(c.Close(), only.Release())
}

// Probe is the one service that the page does not have.
type Probe struct{ chats *chat.Manager }

// State returns a chat's state once all that the chat knows is stored.
func (p *Probe) State(ctx context.Context, id history.ChatID) (chat.State, error) {
	c, err := p.chats.Open(ctx, id)
	if err == nil {
		err = c.Flush(ctx)
	}
	if err != nil {
		return chat.State{}, err
	}
	return c.State(ctx)
}

// Why a call has no answer. It may have been carried out all the same.
var (
	errGone = errors.New("the app is gone")
	errHung = errors.New("the app does not answer")
)

// app is one run of serve, as the page sees it.
type app struct {
	cmd   *exec.Cmd
	input io.WriteCloser
	// exited is closed once cmd has been waited for.
	exited chan struct{}

	calls   atomic.Int64
	waiting sync.Map // number -> chan string
	// shown is the latest state that was published, as JSON.
	shown atomic.Value
}

func (m *machine) launch() *app {
	a := &app{cmd: exec.CommandContext(m.t.Context(), "/proc/self/exe"), exited: make(chan struct{})}
	a.cmd.Dir, a.cmd.Stderr = m.Home, &m.log
	a.cmd.Env = append([]string{appVariable + "=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}, m.Environ...)
	output, err := a.cmd.StdoutPipe()
	m.must(err)
	a.input, err = a.cmd.StdinPipe()
	m.must(errors.Join(err, a.cmd.Start()))
	go func() {
		defer close(a.exited)
		lines := bufio.NewScanner(output)
		lines.Buffer(nil, 64<<20)
		for lines.Scan() {
			number, reply, _ := strings.Cut(lines.Text(), " ")
			if caller, ok := a.waiting.LoadAndDelete(number); ok {
				caller.(chan string) <- reply
			} else if number == "0" {
				a.shown.Store(reply)
			}
		}
		_ = a.cmd.Wait() // ProcessState says how it ended
	}()
	return a
}

// call is safe for concurrent use.
func call[T any](a *app, method string, args ...any) (T, error) {
	var reply struct {
		Value T            `json:"value"`
		Error *fault.Error `json:"error"`
	}
	number, answered := strconv.FormatInt(a.calls.Add(1), 10), make(chan string, 1)
	a.waiting.Store(number, answered)
	if _, err := fmt.Fprintln(a.input, number, method, dump(args)); err != nil {
		return reply.Value, errGone
	}
	select {
	case text := <-answered:
		if err := json.Unmarshal([]byte(text), &reply); err != nil {
			return reply.Value, errGone // killed in mid-line
		}
		if reply.Error != nil {
			return reply.Value, fmt.Errorf("%s: %w %s", method, reply.Error, dump(reply.Error))
		}
		return reply.Value, nil
	case <-a.exited:
		return reply.Value, errGone
	case <-time.After(*patience):
		return reply.Value, fmt.Errorf("%s: %w", method, errHung)
	}
}

func (a *app) do(method string, args ...any) error {
	_, err := call[any](a, method, args...)
	return err
}

// status waits for the app to end. It is -1 after a kill.
func (m *machine) status(a *app) int {
	select {
	case <-a.exited:
	case <-time.After(*patience):
		m.t.Fatal("the app does not end")
	}
	return a.cmd.ProcessState.ExitCode()
}
