package process

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestShownCommandIsTheOneThatRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.StringMatching(`[a\\'" \n$周]{0,6}`)).Draw(t, "words")
		back, closed := SplitWords(JoinWords(words))
		if diff := cmp.Diff(words, back, cmpopts.EquateEmpty()); !closed || diff != "" {
			t.Fatal(closed, diff)
		}
	})
}
