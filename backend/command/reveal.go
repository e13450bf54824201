package command

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// Span is a run of text, or one character that would otherwise not be seen.
type Span struct {
	// Text is the text itself or, for a hidden character, its name: "U+202E".
	Text   string `json:"text"`
	Hidden bool   `json:"hidden,omitzero"`
}

// Reveal splits text around the characters that draw nothing, pass for a space
// or change the direction of writing. Spaces, tabs and line feeds stay as text.
func Reveal(text string) []Span {
	var spans []Span
	start := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || hidden(r) {
			if start < at {
				spans = append(spans, Span{Text: text[start:at]})
			}
			name := fmt.Sprintf("%U", r)
			if invalid {
				name = fmt.Sprintf("0x%02X", text[at])
			}
			spans = append(spans, Span{Text: name, Hidden: true})
			start = at + size
		}
		at += size
	}
	if start < len(text) {
		spans = append(spans, Span{Text: text[start:]})
	}
	return spans
}

const brailleBlank = '\u2800'

func hidden(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	return !unicode.IsPrint(r) || r == brailleBlank ||
		unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
