package scripted

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	runesPerDelta = 24
	signature     = "c2NyaXB0ZWQ="
)

type object = map[string]any

// block is a content block, both whole and in the parts that a stream needs.
type block struct {
	whole, empty          object
	deltaType, deltaField string
	source                string
}

// answer is a step in the API's own shape.
type answer struct {
	model      string
	blocks     []block
	stopReason string
	usage      map[string]int
	chunk      time.Duration
	cut        bool
	stall      func()
}

func newAnswer(model string, step Step) answer {
	a := answer{model: model, chunk: step.Chunk, stopReason: "end_turn", usage: map[string]int{
		"input_tokens": 100, "output_tokens": 20, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0,
	}}
	maps.Copy(a.usage, step.Usage)
	if step.Thinking != "" {
		a.blocks = append(a.blocks, block{
			whole:     object{"type": "thinking", "thinking": step.Thinking, "signature": signature},
			empty:     object{"type": "thinking", "thinking": "", "signature": ""},
			deltaType: "thinking_delta", deltaField: "thinking", source: step.Thinking,
		})
	}
	if text := step.Text + longText(step.Long); text != "" {
		a.blocks = append(a.blocks, block{
			whole:     object{"type": "text", "text": text},
			empty:     object{"type": "text", "text": ""},
			deltaType: "text_delta", deltaField: "text", source: text,
		})
	}
	for _, tool := range step.Tools {
		id := newID("toolu")
		a.stopReason = "tool_use"
		a.blocks = append(a.blocks, block{
			whole:     object{"type": "tool_use", "id": id, "name": tool.Name, "input": tool.Input},
			empty:     object{"type": "tool_use", "id": id, "name": tool.Name, "input": object{}},
			deltaType: "input_json_delta", deltaField: "partial_json", source: string(mustJSON(tool.Input)),
		})
	}
	a.stopReason = cmp.Or(step.StopReason, a.stopReason)
	return a
}

func (a answer) message(content []object, stopReason any, usage map[string]int) object {
	return object{
		"id": newID("msg"), "type": "message", "role": "assistant", "model": a.model,
		"content": content, "stop_reason": stopReason, "stop_sequence": nil, "usage": usage,
	}
}

func (a answer) sendWhole(w http.ResponseWriter) {
	if a.cut {
		panic(http.ErrAbortHandler)
	}
	a.stall()
	var content []object
	for _, b := range a.blocks {
		content = append(content, b.whole)
	}
	sendJSON(w, http.StatusOK, a.message(content, a.stopReason, a.usage))
}

func (a answer) stream(ctx context.Context, w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Request-Id", newID("req"))
	// A failed write means that the client has left, which ctx reports.
	emit := func(event string, fields object) {
		fields["type"] = event
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, mustJSON(fields))
		_ = http.NewResponseController(w).Flush()
	}

	opening := maps.Clone(a.usage)
	opening["output_tokens"] = 1
	emit("message_start", object{"message": a.message(nil, nil, opening)})
	for index, b := range a.blocks {
		emit("content_block_start", object{"index": index, "content_block": b.empty})
		runes, sent := []rune(b.source), 0
		for piece := range slices.Chunk(runes, runesPerDelta) {
			if ctx.Err() != nil {
				return
			}
			emit("content_block_delta", object{"index": index, "delta": object{"type": b.deltaType, b.deltaField: string(piece)}})
			if sent += len(piece); a.cut && index == len(a.blocks)-1 && sent >= len(runes)/2 {
				panic(http.ErrAbortHandler)
			}
			sleep(ctx, a.chunk)
		}
		if b.deltaField == "text" || index == len(a.blocks)-1 {
			a.stall()
		}
		if b.deltaField == "thinking" {
			emit("content_block_delta", object{"index": index, "delta": object{"type": "signature_delta", "signature": signature}})
		}
		emit("content_block_stop", object{"index": index})
	}
	emit("message_delta", object{"delta": object{"stop_reason": a.stopReason, "stop_sequence": nil}, "usage": a.usage})
	emit("message_stop", object{})
}

var errorTypes = map[int]string{
	http.StatusBadRequest:            "invalid_request_error",
	http.StatusUnauthorized:          "authentication_error",
	http.StatusForbidden:             "permission_error",
	http.StatusNotFound:              "not_found_error",
	http.StatusRequestEntityTooLarge: "request_too_large",
	http.StatusTooManyRequests:       "rate_limit_error",
	529:                              "overloaded_error",
}

func sendError(w http.ResponseWriter, status int, message string) {
	sendJSON(w, status, object{"type": "error", "error": object{"type": cmp.Or(errorTypes[status], "api_error"), "message": message}})
}

func sendJSON(w http.ResponseWriter, status int, value object) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Request-Id", newID("req"))
	w.WriteHeader(status)
	_, _ = w.Write(mustJSON(value))
}

func setHeaders(w http.ResponseWriter, headers map[string]string) {
	for name, value := range headers {
		w.Header().Set(name, value)
	}
}

func newID(prefix string) string { return prefix + "_" + rand.Text() }

// mustJSON is for values that this package built, or read from JSON.
func mustJSON(value any) []byte {
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(fmt.Sprintf("scripted: %v", err))
	}
	return data
}
