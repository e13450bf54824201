package scripted

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Made-up keys. The server accepts any key but the empty one and the last three.
const (
	Key = "sk-ant-api03-scripted-made-up-key-0123456789abcdef"
	// WrongKey is answered with 401, and ForbiddenKey with 403.
	WrongKey     = "sk-ant-api03-scripted-wrong-key-0123456789abcdef"
	ForbiddenKey = "sk-ant-api03-scripted-forbidden-key-0123456789abcdef"
	// NoCreditKey may list models, but a message is refused for lack of credit.
	NoCreditKey = "sk-ant-api03-scripted-no-credit-key-0123456789abcdef"
)

const (
	messagesPath = "/v1/messages"
	maxBodyBytes = 256 << 20
)

// Author decides how the model answers a request. It is called concurrently.
type Author func(Request) (Cue, error)

// Cue is a step that is due.
type Cue struct {
	Step Step
	// Key is the same for every retry of the step, whose failures it counts.
	Key string
}

// Server is a scripted model on a loopback port.
type Server struct {
	// URL is the value for ANTHROPIC_BASE_URL.
	URL string

	http    *http.Server
	author  Author
	records bool
	scripts scripts

	mu       sync.Mutex
	requests []Request
	arrived  chan struct{} // closed and replaced at each request
	faults   map[string]int
	gates    map[string]chan struct{}
}

// Start serves the scripts that prompts carry, and records every request.
func Start() (*Server, error) {
	s := &Server{records: true}
	s.author = s.scripts.follow
	return s.start()
}

// StartWith serves what author decides, and records nothing.
func StartWith(author Author) (*Server, error) { return (&Server{author: author}).start() }

func (s *Server) start() (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the scripted model: %w", err)
	}
	s.URL = "http://" + listener.Addr().String()
	s.arrived, s.faults, s.gates = make(chan struct{}), map[string]int{}, map[string]chan struct{}{}
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener) //nolint:errcheck // Serve returns only once Close is called.
	return s, nil
}

// Close stops the server and drops the answers that are under way.
func (s *Server) Close() { _ = s.http.Close() }

// Teach makes the model take steps after any prompt that has label as one of
// its lines, so that the prompt shows no script. It returns label.
// A label that is a [Kind] has its step answer every request of that kind.
func (s *Server) Teach(label string, steps ...Step) string {
	s.scripts.taught.Store(label, script{label: label, steps: steps, id: newID("script")})
	return label
}

// Requests returns the requests so far, oldest first. Given kinds, it returns only those.
func (s *Server) Requests(kinds ...Kind) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, r.Kind)
	})
}

// Await returns the first request, past or future, that match accepts.
func (s *Server) Await(ctx context.Context, match func(Request) bool) (Request, error) {
	for {
		s.mu.Lock()
		requests, arrived := s.requests, s.arrived
		s.mu.Unlock()
		if i := slices.IndexFunc(requests, match); i >= 0 {
			return requests[i], nil
		}
		select {
		case <-arrived:
		case <-ctx.Done():
			return Request{}, fmt.Errorf("await a request: %w", ctx.Err())
		}
	}
}

// Release lets every step go on that holds or stalls on name, now or later.
func (s *Server) Release(name string) {
	gate := s.gate(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-gate:
	default:
		close(gate)
	}
}

func (s *Server) gate(name string) chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gates[name] == nil {
		s.gates[name] = make(chan struct{})
	}
	return s.gates[name]
}

// pass waits for the named gate, if there is a name, or for the client to leave.
func (s *Server) pass(ctx context.Context, name string) {
	if name == "" {
		return
	}
	select {
	case <-s.gate(name):
	case <-ctx.Done():
	}
}

func (s *Server) record(r Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r)
	close(s.arrived)
	s.arrived = make(chan struct{})
}

// spend reports whether the fault named key has been served fewer than limit times, and counts it.
func (s *Server) spend(key string, limit int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.faults[key] >= limit {
		return false
	}
	s.faults[key]++
	return true
}

func (s *Server) serve(w http.ResponseWriter, in *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, in.Body, maxBodyBytes))
	if err != nil {
		sendError(w, http.StatusRequestEntityTooLarge, err.Error())
		return
	}
	r := Request{At: time.Now(), Path: in.URL.Path, Model: gjson.GetBytes(body, "model").Str, Header: in.Header, Body: body}
	r.Kind = classify(r)
	if s.records {
		s.record(r)
	}

	switch key := r.Key(); {
	case key == "" || key == WrongKey:
		sendError(w, http.StatusUnauthorized, "invalid x-api-key")
	case key == ForbiddenKey:
		sendError(w, http.StatusForbidden, "This key may not use the requested resource.")
	case r.Path == "/v1/models":
		sendJSON(w, http.StatusOK, object{"has_more": false, "data": []object{
			{"type": "model", "id": "claude-haiku-4-5", "display_name": "Scripted model"},
		}})
	case key == NoCreditKey:
		sendError(w, http.StatusBadRequest, "Your credit balance is too low to access the Anthropic API.")
	case r.Path == messagesPath+"/count_tokens":
		sendJSON(w, http.StatusOK, object{"input_tokens": (len(body) + 3) / 4})
	case r.Path == messagesPath:
		s.answer(in.Context(), w, r)
	default:
		sendError(w, http.StatusNotFound, "not scripted")
	}
}

func (s *Server) answer(ctx context.Context, w http.ResponseWriter, r Request) {
	cue, err := s.author(r)
	if err != nil {
		sendError(w, http.StatusBadRequest, "scripted: "+err.Error())
		return
	}
	step := cue.Step
	sleep(ctx, step.Delay)
	if f := step.Fail; f != nil && strings.Contains(r.Model, f.Model) && (f.Times == 0 || s.spend("fail:"+cue.Key, f.Times)) {
		setHeaders(w, f.Headers)
		sendError(w, f.Status, cmp.Or(f.Message, fmt.Sprint("scripted ", f.Status)))
		return
	}
	s.pass(ctx, step.Hold)
	setHeaders(w, step.Headers)

	a := newAnswer(r.Model, step)
	a.cut = s.spend("cut:"+cue.Key, step.Cut)
	a.stall = func() { s.pass(ctx, step.Stall) }
	if gjson.GetBytes(r.Body, "stream").Bool() {
		a.stream(ctx, w)
	} else {
		a.sendWhole(w)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
