package files

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func folderWith(tb testing.TB, names ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	for _, name := range names {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	return dir
}

func TestFind(t *testing.T) {
	own := folderWith(t, "Tax/list.txt", "old tax.pdf", "the annex.doc", "cafe\u0301.md", "发票.csv", ".git/tax", "node_modules/tax.js", "~$tax.xlsx")
	added := folderWith(t, "taxi.png")
	var index Index
	for query, want := range map[string][]string{
		"tax":   {"Tax/", filepath.ToSlash(added) + "/taxi.png", "old tax.pdf", "Tax/list.txt", "the annex.doc"},
		"tax/l": {"Tax/list.txt"},
		"CAFÉ":  {"cafe\u0301.md"},
		"票":     {"发票.csv"},
		"zzz":   nil,
	} {
		var got []string
		for _, m := range index.Find(t.Context(), []string{own, added}, query) {
			got = append(got, m.Path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestStartersFitTheFolder(t *testing.T) {
	var photos []string
	for i := range clutter {
		photos = append(photos, fmt.Sprintf("IMG_%02d.JPG", i))
	}
	for name, c := range map[string]struct {
		files []string
		want  []Starter
	}{
		"empty":  {[]string{".DS_Store"}, []Starter{{Kind: StarterPlan}, {Kind: StarterBudget}, {Kind: StarterWebPage}}},
		"office": {[]string{"b.csv", "x/1.pdf", "x/2.pdf"}, []Starter{{StarterDocument, "x/1.pdf"}, {StarterTable, "b.csv"}, {Kind: StarterOverview}}},
		"camera": {photos, []Starter{{StarterPhotos, "IMG_00.JPG"}, {Kind: StarterTidy}, {Kind: StarterOverview}}},
	} {
		if got := Starters(t.Context(), folderWith(t, c.files...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func BenchmarkFindAmong100000(b *testing.B) {
	names := make([]string, 100_000)
	for i := range names {
		names[i] = fmt.Sprintf("Year %d/Client %d/Invoice %d.pdf", i/10_000, i/100, i)
	}
	folders := []string{folderWith(b, names...)}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			new(Index).Find(b.Context(), folders, "")
		}
	})
	b.Run("keystroke", func(b *testing.B) {
		var index Index
		index.Find(b.Context(), folders, "")
		for b.Loop() {
			index.Find(b.Context(), folders, "inv9987")
		}
	})
}
