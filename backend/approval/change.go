package approval

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
)

const (
	maxComparedBytes = 2 << 20
	maxShownLines    = 2000
)

// changeOf works out what an edit would do to the file at path.
func changeOf(c call, path string) *Change {
	var change Change
	before, err := readText(path)
	change.Creates = errors.Is(err, fs.ErrNotExist)
	change.Opaque = err != nil && !change.Creates

	var after string
	switch c.name {
	case "Write":
		after = c.field("content").Str
	case "NotebookEdit":
		before, after = "", c.field("new_source").Str
		change.Opaque = true
	default:
		before, after = applyEdits(before, c)
	}
	before, after = strings.ReplaceAll(before, "\r\n", "\n"), strings.ReplaceAll(after, "\r\n", "\n")

	diff := timeline.Compare(before, after)
	change.Diff = timeline.Diff{Added: diff.Added, Removed: diff.Removed}
	room := maxShownLines
	for _, hunk := range diff.Hunks {
		change.Partial = change.Partial || len(hunk.Lines) > room
		hunk.Lines = hunk.Lines[:min(len(hunk.Lines), room)]
		for i, line := range hunk.Lines {
			hunk.Lines[i] = line[:1] + sandbox.Visible(line[1:])
		}
		if room -= len(hunk.Lines); len(hunk.Lines) > 0 {
			change.Diff.Hunks = append(change.Diff.Hunks, hunk)
		}
	}
	return &change
}

// applyEdits returns the file before and after. The engine matches more loosely
// than this, so where the old text is not found it returns just the two texts.
func applyEdits(text string, c call) (before, after string) {
	edits := c.field("edits").Array()
	if len(edits) == 0 {
		edits = []gjson.Result{gjson.ParseBytes(c.input)}
	}
	after = text
	var olds, news []string
	found := true
	for _, edit := range edits {
		old, replacement, count := edit.Get("old_string").Str, edit.Get("new_string").Str, 1
		if edit.Get("replace_all").Bool() {
			count = -1
		}
		found = found && strings.Contains(after, old)
		after = strings.Replace(after, old, replacement, count)
		olds, news = append(olds, old), append(news, replacement)
	}
	if !found {
		return strings.Join(olds, "\n"), strings.Join(news, "\n")
	}
	return text, after
}

var errNotText = errors.New("not a text file that can be compared")

func readText(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxComparedBytes {
		return "", errNotText
	}
	data, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(data) {
		return "", errNotText
	}
	return string(data), err
}
