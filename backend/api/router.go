// Package api is everything that the page can ask of the backend: one small
// service per screen, with no logic of its own.
//
// A service is an exported struct. Its methods take a context first and return
// an error last, with at most one value before it. `go run ./build/bindings`
// turns them into TypeScript.
package api

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"runtime/debug"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/fault"
)

// Router calls services by name. It stands between them and Wails, which would
// leave the page waiting after a panic and log the call's arguments, keys
// included, and which sends a nil slice as null.
type Router struct {
	methods map[string]reflect.Value
}

// NewRouter serves the methods of the given service pointers as "Type.Method".
func NewRouter(services ...any) *Router {
	r := &Router{methods: map[string]reflect.Value{}}
	for _, service := range services {
		value := reflect.ValueOf(service)
		for method, bound := range value.Methods() {
			r.methods[value.Type().Elem().Name()+"."+method.Name] = bound
		}
	}
	return r
}

type reply struct {
	Value any          `json:"value,omitzero"`
	Error *fault.Error `json:"error,omitzero"`
}

// Call runs a method with a JSON array of arguments, and returns a JSON object
// that holds either "value" or "error".
func (r *Router) Call(ctx context.Context, name string, args []byte) []byte {
	value, err := r.call(ctx, name, args)
	if err == nil {
		var data []byte
		if data, err = Encode(reply{Value: value}); err == nil {
			return data
		}
	}
	slog.Info("call failed", "method", name, "error", err)
	data, _ := Encode(reply{Error: fault.From(err)}) // holds only strings
	return data
}

// Encode writes a value as the page expects it. Bytes that are not UTF-8, as
// in some file names, become U+FFFD.
func Encode(value any) ([]byte, error) {
	return json.Marshal(value, jsontext.AllowInvalidUTF8(true))
}

func (r *Router) call(ctx context.Context, name string, args []byte) (value any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("call panicked", "method", name, "stack", string(debug.Stack()))
			err = fmt.Errorf("%s: %v", name, cause)
		}
	}()
	method, ok := r.methods[name]
	if !ok {
		return nil, fmt.Errorf("no method %s", name)
	}
	in, err := decodeArgs(ctx, method.Type(), args)
	if err != nil {
		return nil, fmt.Errorf("arguments of %s: %w", name, err)
	}
	out := method.Call(in)
	if err, failed := reflect.TypeAssert[error](out[len(out)-1]); failed {
		return nil, err
	}
	if len(out) == 2 {
		value = out[0].Interface()
	}
	return value, nil
}

func decodeArgs(ctx context.Context, method reflect.Type, args []byte) ([]reflect.Value, error) {
	// JavaScript strings can hold half of a surrogate pair.
	lenient := jsontext.AllowInvalidUTF8(true)
	var encoded []jsontext.Value
	if err := json.Unmarshal(args, &encoded, lenient); err != nil {
		return nil, err
	}
	if want := method.NumIn() - 1; len(encoded) != want {
		return nil, fmt.Errorf("got %d, want %d", len(encoded), want)
	}
	in := []reflect.Value{reflect.ValueOf(ctx)}
	for i, data := range encoded {
		arg := reflect.New(method.In(i + 1))
		if err := json.Unmarshal(data, arg.Interface(), lenient); err != nil {
			return nil, err
		}
		in = append(in, arg.Elem())
	}
	return in, nil
}
