package chat

import (
	"errors"
	"slices"
	"testing"
)

func TestExtraArgumentsCannotWeakenAPromise(t *testing.T) {
	for line, want := range map[string][]string{
		"":                                       nil,
		"--betas $(whoami)":                      {"--betas=$(whoami)"},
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
	} {
		if _, _, err := (Preferences{ExtraArgs: line}).commandLines(); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", line, err, want)
		}
	}
}

func TestALauncherKeepsTheBackslashesOfAWindowsPath(t *testing.T) {
	got, _, err := Preferences{Launcher: `C:\tools\run.exe "\\server\my share"`}.commandLines()
	if want := []string{`C:\tools\run.exe`, `\\server\my share`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
