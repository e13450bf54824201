package server_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
	"deskhand/backend/process"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"mcpServers": {"a": {"command": "npx", "args": ["${HOME:-x}",],}}} // b`, `"a": {"url": "https://u:p@example.com/sse"}`,
		"$ claude mcp add -e A=1 a -- npx 'b c' \\\n d", `claude mcp add-json a '{"command":"b"}'`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		configs, err := server.Parse(text)
		if err == nil && len(configs) == 0 || err != nil && fault.From(err).Is(fault.ErrUnexpected) {
			t.Errorf("neither a server nor a named refusal: %v", err)
		}
		for _, config := range configs {
			if tidy, err := config.Tidy(); err == nil {
				tidy.Expand("/home", strings.ToUpper)
			}
		}
		words, _ := process.SplitWords(text)
		if again, closed := process.SplitWords(process.JoinWords(words)); !closed || !slices.Equal(again, words) {
			t.Errorf("%q is shown as %q", words, again)
		}
	})
}

func TestAPastePastALimitIsRefused(t *testing.T) {
	for want, text := range map[error]string{
		server.ErrPasteTooLong: strings.Repeat(" ", manifest.MaxBytes) + "npx a",
		manifest.ErrBadJSON:    `{"a":` + strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000) + "}",
	} {
		if _, err := server.Parse(text); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
