package history

import "strings"

const (
	// A word is cut by no more letters than this, and to no fewer than shortestStem.
	longestEnding = 5
	shortestStem  = 4
	// mostWordsToMend keeps a pasted paragraph from costing a query for each of its letters.
	mostWordsToMend = 6
)

// nearest mends a search that found nothing, since people remember how a word
// starts better than how it ends. It cuts each unknown word back to a start
// that is known, and returns that text if it finds something, or else "".
func (t *tx) nearest(q Search) string {
	typed := strings.Fields(q.Text)
	if len(typed) > mostWordsToMend {
		return ""
	}
	stems := make([]string, len(typed))
	for i, word := range typed {
		stems[i] = t.knownStart(word)
	}
	q.Text = strings.Join(stems, " ")
	if q.Text == strings.Join(typed, " ") || len(t.candidates(q, parseQuery(q.Text))) == 0 {
		return ""
	}
	return q.Text
}

// knownStart returns the longest start of word that the index has, or word if it has none.
func (t *tx) knownStart(word string) string {
	letters := []rune(word)
	for n := len(letters); n >= max(shortestStem, len(letters)-longestEnding); n-- {
		var known bool
		start := string(letters[:n])
		if wanted := parseQuery(start); len(wanted) > 0 {
			t.get(into(&known), `SELECT EXISTS (SELECT 1 FROM search WHERE search MATCH ?)`, wanted.expression())
		}
		if known {
			return start
		}
	}
	return word
}
