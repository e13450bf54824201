package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// glance finds what the sidebar needs in the two ends of a main transcript: its
// first prompt, and the title that the engine repeats near its end.
func glance(found file) (seen history.Sighting, listable bool) {
	const headBytes, tailBytes = 1 << 20, 32 << 10
	id, ok := identify(found.path)
	if !ok || id.Agent != "" {
		return seen, false
	}
	f, err := os.Open(found.path)
	if err != nil {
		return seen, false
	}
	defer f.Close()

	seen = history.Sighting{Session: id.Session, Path: found.path}
	var reader timeline.Reader
	head := bufio.NewScanner(io.LimitReader(f, headBytes))
	head.Buffer(nil, headBytes)
	for seen.Title.Rank < timeline.TitlePrompt || !listable {
		if !head.Scan() {
			break
		}
		e := reader.Read(head.Text())
		seen.Folder = cmp.Or(seen.Folder, strings.Clone(e.Folder))
		if e.Listable() {
			listable, seen.AtMs = true, e.AtMs
		}
		if e.Title.Leaf == "" && e.Title.Beats(seen.Title.Rank) {
			seen.Title = e.Title
		}
	}

	tail := make([]byte, min(tailBytes, found.size))
	n, _ := f.ReadAt(tail, found.size-int64(len(tail))) // a file that shrank shows less
	var title timeline.Title
	var lastMs int64
	for _, line := range slices.Backward(bytes.Split(tail[:n], []byte("\n"))) {
		if lastMs != 0 && (len(line) > 1<<10 || !bytes.Contains(line, []byte(`-title"`))) {
			continue
		}
		e := reader.Read(string(line))
		if e.Listable() {
			lastMs = max(lastMs, e.AtMs)
		}
		if e.Title.Rank > max(title.Rank, timeline.TitleSummary) {
			title = e.Title
		}
	}
	if title.Beats(seen.Title.Rank) {
		seen.Title = title
	}
	seen.AtMs = cmp.Or(lastMs, seen.AtMs, found.atMs)
	return seen, listable
}
