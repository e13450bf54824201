package chat

import (
	"slices"
	"strings"

	"deskhand/backend/fault"
	"deskhand/backend/process"
)

// Ways in which preferences are refused.
var (
	ErrBadCommandLine = fault.New("chat:badCommandLine")
	ErrFlagNotAllowed = fault.New("chat:flagNotAllowed")
	ErrNegativeLimit  = fault.New("chat:negativeLimit")
)

// The extra flags that cannot weaken a promise.
var (
	allowedSwitches = []string{"--disable-slash-commands", "--exclude-dynamic-system-prompt-sections", "--no-chrome"}
	allowedOptions  = []string{"--autocompact", "--betas", "--disallowedTools"}
)

// Preferences apply to every chat.
type Preferences struct {
	Suggestions bool `json:"suggestions"`
	// FallbackModels are tried in order when the chosen one is unavailable.
	FallbackModels []string `json:"fallbackModels"`
	// MaxTurns limits the model's steps for one message; 0 is no limit.
	MaxTurns int `json:"maxTurns"`
	// MaxBudgetUSD limits what one chat spends; 0 is no limit.
	MaxBudgetUSD float64 `json:"maxBudgetUsd"`
	// Instructions are added to the system prompt.
	Instructions string `json:"instructions"`
	DebugLog     bool   `json:"debugLog"`
	// Launcher is a command line that the engine's own is appended to.
	Launcher string `json:"launcher"`
	// ExtraArgs is a command line of flags from an allow-list.
	ExtraArgs string `json:"extraArgs"`
}

// Preferences returns the preferences of every chat.
func (m *Manager) Preferences() Preferences { return m.preferences.Get() }

// SetPreferences saves preferences. Engines take them up once they are idle.
func (m *Manager) SetPreferences(preferences Preferences) error {
	if preferences.MaxTurns < 0 || preferences.MaxBudgetUSD < 0 {
		return ErrNegativeLimit
	}
	if _, _, err := preferences.commandLines(); err != nil {
		return err
	}
	if err := m.preferences.Update(func(p *Preferences) { *p = preferences }); err != nil {
		return err
	}
	for _, c := range m.all() {
		c.do(func() {
			if !preferences.Suggestions {
				c.state.Suggestion = ""
			}
			c.refresh()
		})
	}
	return nil
}

// commandLines splits the launcher and the extra arguments into words. Options
// come out as --name=value, so that a value can never be read as a flag.
func (p Preferences) commandLines() (launcher, extraArgs []string, err error) {
	if launcher, err = words(p.Launcher); err != nil {
		return nil, nil, err
	}
	rest, err := words(p.ExtraArgs)
	if err != nil {
		return nil, nil, err
	}
	for len(rest) > 0 {
		word := rest[0]
		rest = rest[1:]
		name, _, hasValue := strings.Cut(word, "=")
		switch {
		case slices.Contains(allowedSwitches, word), slices.Contains(allowedOptions, name) && hasValue:
			extraArgs = append(extraArgs, word)
		case slices.Contains(allowedOptions, name) && len(rest) > 0:
			extraArgs, rest = append(extraArgs, name+"="+rest[0]), rest[1:]
		default:
			return nil, nil, ErrFlagNotAllowed.With("flag", word).With("allowed", strings.Join(slices.Concat(allowedOptions, allowedSwitches), ", "))
		}
	}
	return launcher, extraArgs, nil
}

func words(line string) ([]string, error) {
	split, closed := process.SplitWords(line)
	if !closed {
		return nil, ErrBadCommandLine.With("line", line)
	}
	return split, nil
}
