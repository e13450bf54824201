package api

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"deskhand/backend/fault"
)

type sample struct{}

func (*sample) Repeat(_ context.Context, text string, times int) ([]string, error) {
	var out []string
	for range times {
		out = append(out, text)
	}
	return out, nil
}

func (*sample) Zero(context.Context) (int, error) { return 0, nil }

func (*sample) Refuse(context.Context) error {
	return fmt.Errorf("on the way: %w", fault.New("area:refused").With("name", "x"))
}

func (*sample) Panic(_ context.Context, _ string) error { panic("broken") }

func TestRouter(t *testing.T) {
	router := NewRouter(&sample{})
	for _, c := range []struct{ name, args, want string }{
		{"sample.Repeat", `["a",2]`, `{"value":["a","a"]}`},
		{"sample.Repeat", `["a",0]`, `{"value":[]}`},
		{"sample.Zero", `[]`, `{"value":0}`},
		{"sample.Refuse", `[]`, `{"error":{"code":"area:refused","values":{"name":"x"}}}`},
		{"sample.Panic", `["a secret"]`, `{"error":{"code":"app:unexpected","detail":"sample.Panic: broken"}}`},
		{"sample.Repeat", `["a"]`, `got 1, want 2`},
		{"sample.Missing", `[]`, `no method sample.Missing`},
	} {
		if got := string(router.Call(t.Context(), c.name, []byte(c.args))); !strings.Contains(got, c.want) {
			t.Errorf("%s%s = %s, want %s", c.name, c.args, got, c.want)
		}
	}
}
