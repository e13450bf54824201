package timeline

import (
	"cmp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/tidwall/gjson"
)

// Diff is a change to a text file.
type Diff struct {
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Hunks   []Hunk `json:"hunks"`
}

// Hunk is a run of lines, each starting with "+", "-" or a space.
type Hunk struct {
	OldStart int      `json:"oldStart"`
	NewStart int      `json:"newStart"`
	Lines    []string `json:"lines"`
}

// Compare returns the lines that differ between two texts, without their endings.
func Compare(before, after string) Diff {
	var diff Diff
	diff.compare(before, after)
	return diff
}

// diffOf prefers the engine's patch. Without one it works from the call's
// arguments, where line numbers count from the start of the changed passage.
func diffOf(detail, input gjson.Result) *Diff {
	diff := &Diff{}
	for _, patch := range detail.Get("structuredPatch").Array() {
		hunk := Hunk{OldStart: int(patch.Get("oldStart").Int()), NewStart: int(patch.Get("newStart").Int())}
		for _, line := range patch.Get("lines").Array() {
			if !strings.HasPrefix(line.Str, `\`) { // "\ No newline at end of file"
				hunk.Lines = append(hunk.Lines, line.Str)
			}
		}
		diff.add(hunk)
	}
	if len(diff.Hunks) == 0 {
		for _, edit := range append(input.Get("edits").Array(), input) {
			diff.compare(edit.Get("old_string").Str, cmp.Or(edit.Get("new_string").Str, edit.Get("content").Str))
		}
	}
	if len(diff.Hunks) == 0 {
		return nil
	}
	return diff
}

func (d *Diff) compare(before, after string) {
	if before == "" {
		hunk := Hunk{NewStart: 1}
		for line := range strings.Lines(after) {
			hunk.Lines = append(hunk.Lines, "+"+withoutEnding(line))
		}
		d.add(hunk)
		return
	}
	// This fails only for edits that overlap, which lineEdits never returns.
	unified, _ := udiff.ToUnifiedDiff("", "", before, lineEdits(before, after), udiff.DefaultContextLines)
	signs := map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}
	for _, found := range unified.Hunks {
		hunk := Hunk{OldStart: found.FromLine, NewStart: found.ToLine}
		for _, line := range found.Lines {
			hunk.Lines = append(hunk.Lines, signs[line.Kind]+withoutEnding(line.Content))
		}
		d.add(hunk)
	}
}

func withoutEnding(line string) string {
	if line, ended := strings.CutSuffix(line, "\n"); ended {
		return strings.TrimSuffix(line, "\r")
	}
	return line
}

func (d *Diff) add(hunk Hunk) {
	for _, line := range hunk.Lines {
		switch {
		case strings.HasPrefix(line, "+"):
			d.Added++
		case strings.HasPrefix(line, "-"):
			d.Removed++
		}
	}
	if len(hunk.Lines) > 0 {
		d.Hunks = append(d.Hunks, hunk)
	}
}
