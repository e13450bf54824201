package history

import (
	"path/filepath"
	"testing"

	"deskhand/backend/event"
)

// FuzzSearch checks that no text is a syntax error to SQLite's full-text search.
func FuzzSearch(f *testing.F) {
	for _, seed := range []string{`foo-bar.go`, `"a b" NEAR(c) OR d* ^e`, "「发票」 \x00\xff", `"`} {
		f.Add(seed)
	}
	s, err := Open(filepath.Join(f.TempDir(), "history.db"), func(event.Event) {})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = s.Close() })
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := s.Search(t.Context(), Search{Text: text}, 0); err != nil {
			t.Error(err)
		}
	})
}
