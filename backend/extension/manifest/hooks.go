package manifest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Hook is something that an extension has the engine do by itself.
type Hook struct {
	Event string `json:"event"`
	// Action is the command or address; for a hook that asks a model, its prompt.
	Action string `json:"action"`
	// Outside is false only for the kinds known to stay within the engine.
	Outside bool `json:"outside"`
}

// HookTable is how hooks are written, in JSON and in a header alike.
type HookTable map[string][]struct {
	Hooks []struct {
		Type    string   `json:"type"`
		Command string   `json:"command"`
		Args    []string `json:"args"`
		URL     string   `json:"url"`
		Prompt  string   `json:"prompt"`
	} `json:"hooks"`
}

// List flattens the table, ordered by event.
func (t HookTable) List() []Hook {
	var hooks []Hook
	for _, event := range slices.Sorted(maps.Keys(t)) {
		for _, group := range t[event] {
			for _, hook := range group.Hooks {
				action := cmp.Or(hook.Command, hook.URL, hook.Prompt, hook.Type)
				hooks = append(hooks, Hook{
					Event:   event,
					Action:  strings.Join(append([]string{action}, hook.Args...), " "),
					Outside: hook.Type != "prompt" && hook.Type != "agent",
				})
			}
		}
	}
	return hooks
}

// Hooks lists the hooks that a skill, command or agent declares for itself.
func (p Page) Hooks() ([]Hook, error) {
	var table HookTable
	err := p.Decode("hooks", &table)
	return table.List(), err
}
