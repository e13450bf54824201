package chat

import (
	"errors"
	"slices"
	"testing"
)

func TestExtraArgumentsCannotWeakenAPromise(t *testing.T) {
	for line, want := range map[string][]string{
		"":                                       nil,
		`--no-chrome --betas "a b"`:              {"--no-chrome", "--betas=a b"},
		"--betas --dangerously-skip-permissions": {"--betas=--dangerously-skip-permissions"},
	} {
		if _, got, err := (Preferences{ExtraArgs: line}).commandLines(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v", line, got, err)
		}
	}
	for line, want := range map[string]error{
		"--dangerously-skip-permissions":      ErrFlagNotAllowed,
		"--permission-mode=bypassPermissions": ErrFlagNotAllowed,
		"--bare":                              ErrFlagNotAllowed,
		"--settings {}":                       ErrFlagNotAllowed,
		"--disallowedTools Read stray":        ErrFlagNotAllowed,
		"--betas":                             ErrFlagNotAllowed,
		`--betas "open`:                       ErrBadCommandLine,
		"--betas $(whoami)":                   ErrBadCommandLine,
	} {
		if _, _, err := (Preferences{ExtraArgs: line}).commandLines(); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", line, err, want)
		}
	}
}
