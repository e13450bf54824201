package scripted

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	scriptPattern = regexp.MustCompile(`(?s)([^\n>]*?) ?@@(\[.*?\])@@`)
	// The engine wraps the prompt in this tag when it asks for a title.
	titleTags = strings.NewReplacer("<session>", "", "</session>", "")
)

type script struct {
	id, label string
	steps     []Step
}

// scripts is the [Author] that obeys the newest script of a conversation.
type scripts struct {
	taught sync.Map // label -> script
}

func (all *scripts) follow(r Request) (Cue, error) {
	if taught, ok := all.taught.Load(string(r.Kind)); ok && len(taught.(script).steps) > 0 {
		return Cue{Step: taught.(script).steps[0], Key: taught.(script).id}, nil
	}
	s, due, err := all.newest(r.Messages())
	if err != nil {
		return Cue{}, err
	}
	switch r.Kind {
	case KindMain, KindSubagent:
		if due < len(s.steps) {
			return Cue{Step: s.steps[due], Key: fmt.Sprint(due, ":", s.id)}, nil
		}
	case KindTitle:
		if s.label != "" {
			return Cue{Step: Title(s.label)}, nil
		}
	case KindSuggestion:
		if i := slices.IndexFunc(s.steps, func(step Step) bool { return step.Suggestion != "" }); i >= 0 {
			return Cue{Step: Say(s.steps[i].Suggestion)}, nil
		}
	default:
	}
	return Cue{Step: Default(r.Kind)}, nil
}

// newest also counts the answers that the model has given since that script.
func (all *scripts) newest(messages []Message) (s script, due int, err error) {
	for _, message := range slices.Backward(messages) {
		if message.Role == "assistant" {
			due++
		} else if s, err = all.in(message.Text); err != nil || s.id != "" {
			break
		}
	}
	return s, due, err
}

// in returns the last script that text carries or names, or else the zero script.
func (all *scripts) in(text string) (script, error) {
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if strings.Contains(line, "@@[") {
			if matches := scriptPattern.FindAllStringSubmatch(line, -1); matches != nil {
				last := matches[len(matches)-1]
				steps, err := ParseSteps([]byte(last[2]))
				return script{id: last[0], label: strings.TrimSpace(last[1]), steps: steps}, err
			}
		}
		if taught, ok := all.taught.Load(strings.TrimSpace(titleTags.Replace(line))); ok {
			return taught.(script), nil
		}
	}
	return script{}, nil
}
