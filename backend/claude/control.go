package claude

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
)

// Ways in which a control request fails.
var (
	ErrRefused  = fault.New("chat:engineRefused")
	ErrNoAnswer = fault.New("chat:engineSilent")
)

// DefaultTimeout limits a control request whose context has no deadline. It
// outlasts the 30 seconds after which the engine reports a silent MCP server.
const DefaultTimeout = 40 * time.Second

type response struct {
	Subtype   string         `json:"subtype"`
	RequestID string         `json:"request_id"`
	Response  jsontext.Value `json:"response,omitzero"`
	Error     string         `json:"error,omitzero"`
}

// Request sends a control request and decodes its answer into reply. Params
// is a struct or a map; either it or reply may be nil.
func (e *Engine) Request(ctx context.Context, subtype string, params, reply any) error {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, DefaultTimeout)
		defer cancel()
	}
	if err := e.request(ctx, subtype, params, reply); err != nil {
		return fmt.Errorf("%s: %w", subtype, err)
	}
	return nil
}

func (e *Engine) request(ctx context.Context, subtype string, params, reply any) error {
	body := struct {
		Subtype string         `json:"subtype"`
		Params  jsontext.Value `json:",embed"`
	}{Subtype: subtype}
	if params != nil {
		var err error
		if body.Params, err = json.Marshal(params, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
	}
	answered := make(chan response, 1)
	e.mu.Lock()
	e.requests++
	id := "host-" + strconv.Itoa(e.requests)
	e.pending[id] = answered
	e.mu.Unlock()
	defer func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.pending, id)
	}()

	e.write(map[string]any{"type": "control_request", "request_id": id, "request": body})
	select {
	case answer := <-answered:
		if answer.Subtype != "success" {
			return ErrRefused.Wrap(errors.New(answer.Error))
		}
		if reply == nil || len(answer.Response) == 0 {
			return nil
		}
		return unmarshal(answer.Response, reply)
	case <-e.done:
		return ErrExited
	case <-ctx.Done():
		return ErrNoAnswer.Wrap(ctx.Err())
	}
}

func (e *Engine) resolve(line []byte) {
	var frame struct {
		Response response `json:"response"`
	}
	if err := unmarshal(line, &frame); err != nil {
		return // the request times out
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if answered, ok := e.pending[frame.Response.RequestID]; ok {
		delete(e.pending, frame.Response.RequestID)
		answered <- frame.Response
	}
}

// serve answers one of the engine's requests, on a goroutine of its own.
func (e *Engine) serve(ctx context.Context, line []byte) {
	id := gjson.GetBytes(line, "request_id").Str
	request := []byte(gjson.GetBytes(line, "request").Raw)
	ctx, cancel := context.WithCancel(ctx)
	e.mu.Lock()
	e.serving[id] = cancel
	e.mu.Unlock()

	go func() {
		defer e.withdraw(id)
		answer := response{Subtype: "success", RequestID: id}
		value, err := e.answer(ctx, request)
		if err == nil {
			answer.Response, err = json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		}
		if err != nil {
			answer = response{Subtype: "error", RequestID: id, Error: err.Error()}
		}
		if ctx.Err() == nil {
			e.write(map[string]any{"type": "control_response", "response": answer})
		}
	}()
}

func (e *Engine) withdraw(id string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if cancel, ok := e.serving[id]; ok {
		delete(e.serving, id)
		cancel()
	}
}

func (e *Engine) answer(ctx context.Context, request []byte) (any, error) {
	switch subtype := gjson.GetBytes(request, "subtype").Str; subtype {
	case "hook_callback":
		return e.answerHook(ctx, request), nil
	case "can_use_tool":
		return handle(ctx, request, e.handler.Permit)
	case "elicitation":
		return handle(ctx, request, e.handler.Elicit)
	default:
		return nil, fmt.Errorf("unsupported request %q", subtype)
	}
}

func handle[Request, Reply any](ctx context.Context, data []byte, handler func(context.Context, Request) Reply) (any, error) {
	var request Request
	if err := unmarshal(data, &request); err != nil {
		return nil, err
	}
	return handler(ctx, request), nil
}

func (e *Engine) answerHook(ctx context.Context, data []byte) any {
	switch gjson.GetBytes(data, "callback_id").Str {
	case configCallback:
		return answerConfigChange(data)
	case compactCallback:
		if e.handler.MayCompact(ctx) {
			return params{}
		}
		return params{"decision": "block", "reason": "The folder's instructions have changed, and wait for the user's trust."}
	default:
		return e.answerToolHook(ctx, data)
	}
}

// answerConfigChange holds a folder's settings as they were when the engine
// started. It would otherwise load changed hooks at once, before anyone saw them.
func answerConfigChange(data []byte) any {
	if source := gjson.GetBytes(data, "input.source").Str; source == "project_settings" || source == "local_settings" {
		return params{"decision": "block"}
	}
	return params{}
}

func (e *Engine) answerToolHook(ctx context.Context, data []byte) any {
	var request struct {
		Call ToolCall `json:"input"`
	}
	output := struct {
		ToolVerdict

		Event HookEvent `json:"hookEventName"`
	}{Event: HookEvent(gjson.GetBytes(data, "input.hook_event_name").Str)}
	if err := unmarshal(data, &request); err != nil {
		// Not an error reply: older engines run the tool when its callback fails.
		output.ToolVerdict = ToolVerdict{Behavior: Deny, Reason: "The call could not be read: " + err.Error()}
	} else if output.ToolVerdict = e.handler.Tool(ctx, request.Call); !output.Event.Before() {
		return struct{}{}
	}
	return map[string]any{"hookSpecificOutput": output}
}

// unmarshal allows the lone surrogates that JavaScript strings can hold.
func unmarshal(data []byte, into any) error {
	return json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true))
}
