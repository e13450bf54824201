package history

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// word is a word of some text, folded so that case and accents make no difference.
type word struct {
	folded     string
	start, end int
}

// unspaced holds the scripts that put no spaces between words. Each of their
// characters counts as a word, and a query for several is a phrase.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

// unaccented spells the letters that Unicode does not take apart.
var unaccented = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ")

// words splits text. The index, queries, titles and highlights all use it, so they agree.
func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		start, alone := -1, false
		flush := func(end int) bool {
			from := start
			start = -1
			return from < 0 || yield(word{fold(text[from:end]), from, end})
		}
		for at, r := range text {
			if r >= utf8.RuneSelf && unicode.IsMark(r) {
				continue
			}
			inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || r >= 0x2600 && unicode.Is(unicode.So, r)
			single := inWord && r >= 0x0e00 && (unicode.In(r, unspaced...) || r == 'ー' || unicode.Is(unicode.So, r))
			if (!inWord || single || alone) && !flush(at) {
				return
			}
			if inWord && start < 0 {
				start = at
			}
			alone = single
		}
		flush(len(text))
	}
}

func fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return unaccented.Replace(strings.Map(func(r rune) rune {
		// What ASCII punctuation a decomposition yields would split the word in the index.
		if unicode.Is(unicode.Mn, r) || r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s)))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// joinWords returns text's words, each after a space.
func joinWords(text string) string {
	var joined strings.Builder
	for w := range words(text) {
		joined.WriteByte(' ')
		joined.WriteString(w.folded)
	}
	return joined.String()
}

// maxIndexedBytes bounds the time that one item can hold the writer.
const maxIndexedBytes = 2 << 20

// indexed returns text as the index wants it. SQLite splits and folds ASCII just as words does.
func indexed(text string) string {
	if text = text[:min(len(text), maxIndexedBytes)]; isASCII(text) {
		return text
	}
	return joinWords(text)
}
