package history

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxQueryBytes is far above what anyone types; the rest of a pasted page is ignored.
const maxQueryBytes = 1 << 10

// term is a run of words that must follow each other: a quoted phrase, or
// whatever stood between spaces, such as foo-bar.go.
type term struct {
	words []string
	// open means that the last word may go on.
	open bool
}

// terms is a parsed query. Text matches if it holds every term.
type terms []term

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "「", `"`, "」", `"`)

// parseQuery accepts any text. A quote that is not closed yet ends with it.
func parseQuery(text string) terms {
	var parsed terms
	parts := strings.Split(straightQuotes.Replace(text[:min(len(text), maxQueryBytes)]), `"`)
	for i, part := range parts {
		quoted := i%2 == 1
		runs := []string{part}
		if !quoted {
			runs = strings.Fields(part)
		}
		for _, run := range runs {
			found := strings.Fields(joinWords(run))
			if len(found) == 0 {
				continue
			}
			// One letter as a prefix would match nearly everything, and slowly.
			long := utf8.RuneCountInString(found[len(found)-1]) > 1 || len(found) > 1 && isASCII(found[len(found)-1])
			parsed = append(parsed, term{words: found, open: long && (!quoted || i == len(parts)-1)})
		}
	}
	return parsed
}

// expression returns the FTS5 query. Words hold no ASCII punctuation, so they need no escaping.
func (ts terms) expression() string {
	phrases := make([]string, len(ts))
	for i, t := range ts {
		phrases[i] = `"` + strings.Join(t.words, " ") + `"`
		if t.open {
			phrases[i] += "*"
		}
	}
	return strings.Join(phrases, " ")
}

// patterns returns what a title's words must contain, given a space at their end.
func (ts terms) patterns() []string {
	patterns := make([]string, len(ts))
	for i, t := range ts {
		patterns[i] = " " + strings.Join(t.words, " ")
		if !t.open {
			patterns[i] += " "
		}
	}
	return patterns
}

// endsAt returns where the term starts, if it matches the last of some words.
func (t term) endsAt(recent []word) (start int, ok bool) {
	if len(recent) < len(t.words) {
		return 0, false
	}
	recent = recent[len(recent)-len(t.words):]
	for i, want := range t.words {
		if got := recent[i].folded; got != want && (!t.open || i < len(t.words)-1 || !strings.HasPrefix(got, want)) {
			return 0, false
		}
	}
	return recent[0].start, true
}

// Span is a piece of a snippet.
type Span struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitzero"`
}

type extent struct{ start, end int }

// matches returns the first match in text, and those within reach after it.
func (ts terms) matches(text string, reach int) []extent {
	var found []extent
	var recent []word
	for w := range words(text) {
		if len(found) > 0 && w.start > found[0].end+reach {
			break
		}
		if recent = append(recent, w); len(recent) == 2*maxQueryBytes {
			recent = slices.Delete(recent, 0, maxQueryBytes)
		}
		for _, t := range ts {
			if start, ok := t.endsAt(recent); ok {
				for ; len(found) > 0 && found[len(found)-1].end >= start; found = found[:len(found)-1] {
					start = min(start, found[len(found)-1].start)
				}
				found = append(found, extent{start, w.end})
			}
		}
	}
	return found
}

// snippet returns one line of text round the first match: up to before bytes
// ahead of it and after bytes behind. It also returns that match as it is written.
func (ts terms) snippet(text string, before, after int) (spans []Span, first string) {
	found := ts.matches(text, after)
	from, to := 0, min(len(text), after)
	if len(found) > 0 {
		first = text[found[0].start:found[0].end]
		from, to = max(0, found[0].start-before), min(len(text), max(found[0].end+after, found[len(found)-1].end))
		if space := strings.IndexAny(text[from:found[0].start], " \n"); from > 0 && space >= 0 {
			from += space + 1
		}
	}
	add := func(piece string, match bool) {
		if piece = oneLine(piece); piece != "" {
			spans = append(spans, Span{Text: piece, Match: match})
		}
	}
	if from > 0 {
		add("…", false)
	}
	for _, match := range found {
		add(text[from:match.start], false)
		add(text[match.start:match.end], true)
		from = match.end
	}
	add(text[from:to], false)
	if to < len(text) {
		add("…", false)
	}
	return spans, first
}

// oneLine turns each run of white space into a space, and drops a character that was cut in two.
func oneLine(text string) string {
	padded := strings.Join(strings.Fields("."+strings.ToValidUTF8(text, "")+"."), " ")
	return padded[1 : len(padded)-1]
}
