package sandbox

import (
	"strings"

	"deskhand/backend/command"
)

// Visible spells out the characters in text that cannot be seen, as in "a⟨U+202E⟩b".
func Visible(text string) string {
	var all strings.Builder
	for _, span := range command.Reveal(text) {
		if span.Hidden {
			span.Text = "⟨" + span.Text + "⟩"
		}
		all.WriteString(span.Text)
	}
	return all.String()
}
