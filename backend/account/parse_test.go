package account

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const madeUp = "sk-ant-api03-Made_up-0123456789"

func TestPastedKeyIsTheCleanOne(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		noise := rapid.StringOfN(rapid.RuneFrom([]rune(" \t\r\n\u00a0\u200b\ufeff\u3000")), 0, 3, -1)
		quotes := rapid.SampledFrom([][2]string{{"", ""}, {`"`, `"`}, {"'", "';"}, {"“", "”"}, {"`", "`"}, {"「", "」"}}).Draw(t, "quotes")
		lead := rapid.SampledFrom([]string{
			"", "ANTHROPIC_API_KEY=", "export ANTHROPIC_API_KEY=", "$env:ANTHROPIC_API_KEY = ", `"ANTHROPIC_API_KEY": `, "x-api-key: ", "Bearer ",
		}).Draw(t, "lead")
		wrap := rapid.IntRange(0, len(madeUp)).Draw(t, "wrap")
		pasted := noise.Draw(t, "before") + lead + quotes[0] + madeUp[:wrap] + noise.Draw(t, "inside") + madeUp[wrap:] + quotes[1] + noise.Draw(t, "after")
		if got, err := parseKey(pasted); got != madeUp {
			t.Fatalf("%q became %q, %v", pasted, got, err)
		}
	})
}

func TestWhatIsNotAKeyIsNamed(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"“ ”":                      ErrEmptyKey,
		"sk-ant-api03-Mad...6789":  ErrShortenedKey,
		"sk-ant-oat01-made-up":     ErrSubscriptionKey,
		"sk-ant-admin01-made-up":   ErrAdminKey,
		"我的密钥":                     ErrNotAKey,
		strings.Repeat("a", 1<<16): ErrNotAKey,
	} {
		if _, err := parseKey(typed); !errors.Is(err, want) {
			t.Errorf("%.30q: got %v, want %v", typed, err, want)
		}
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		typed, want string
		err         error
	}{
		{" gateway.example/claude/ ", "https://gateway.example/claude", nil},
		{"HTTPS://gateway.example/v1/messages", "https://gateway.example", nil},
		{"http://127.0.0.1:4000/v1/", "http://127.0.0.1:4000", nil},
		{"http://gateway.example", "", ErrPlainAddress},
		{"https://name:password@gateway.example", "", ErrBadAddress},
		{"ftp://gateway.example", "", ErrBadAddress},
		{madeUp, "", ErrBadAddress},
	} {
		if got, err := parseAddress(c.typed); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%q: got %q, %v", c.typed, got, err)
		}
	}
}

func TestUnexpectedKeySourceIsAnError(t *testing.T) {
	t.Parallel()
	for _, source := range []string{"apiKeyHelper", "none", "", "something new"} {
		if _, err := (Credential{Source: SourceKeychain}).Verify(source); !errors.Is(err, ErrWrongSource) {
			t.Errorf("a saved key, and %q: %v", source, err)
		}
		if got, err := (Credential{Source: SourceClaudeCode}).Verify(source); err != nil || got.APIKeySource != source {
			t.Errorf("Claude Code's own, and %q: %+v, %v", source, got, err)
		}
	}
}
