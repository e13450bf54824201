package process

import (
	"strings"
	"unicode"
)

// SplitWords splits a command line as a person means it, for any system's shell:
// quotes group, and nothing is expanded or run. A backslash is an ordinary
// character, as in a Windows path, unless it escapes a space or a quote.
func SplitWords(line string) (words []string, closed bool) {
	var word strings.Builder
	var quote rune
	started := false
	runes := []rune(line)
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		switch {
		case r == '\\' && i+1 < len(runes) && escapes(quote, runes[i+1]):
			i++
			word.WriteRune(runes[i])
			started = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started = r, true
		case quote == 0 && unicode.IsSpace(r):
			if started {
				words = append(words, word.String())
			}
			word.Reset()
			started = false
		default:
			word.WriteRune(r)
			started = true
		}
	}
	if started {
		words = append(words, word.String())
	}
	return words, quote == 0
}

func escapes(quote, next rune) bool {
	return quote != '\'' && next == '"' || quote == 0 && (next == ' ' || next == '\'')
}

// JoinWords is the inverse of SplitWords.
func JoinWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, unicode.IsSpace) || strings.ContainsAny(word, `"'`) || strings.HasSuffix(word, `\`) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
