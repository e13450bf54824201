package timeline

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// lineEdits compares the stretches between anchors one at a time. Given the whole
// texts, udiff stops looking after some fifty changed lines and calls the rest replaced.
func lineEdits(before, after string) []udiff.Edit {
	var edits []udiff.Edit
	var from anchor
	for _, to := range append(ascending(uniqueLines(before, after)), anchor{len(before), len(after)}) {
		if was, now := before[from.before:to.before], after[from.after:to.after]; was != now {
			for _, edit := range udiff.Lines(was, now) {
				edits = append(edits, udiff.Edit{Start: from.before + edit.Start, End: from.before + edit.End, New: edit.New})
			}
		}
		from = to
	}
	return edits
}

// anchor holds the offsets of a line that occurs once in each text.
type anchor struct{ before, after int }

// uniqueLines returns every anchor, in the order of before.
func uniqueLines(before, after string) []anchor {
	const repeated = -1
	offsets := func(text string) map[string]int {
		found, at := map[string]int{}, 0
		for line := range strings.Lines(text) {
			if _, seen := found[line]; seen {
				found[line] = repeated
			} else {
				found[line] = at
			}
			at += len(line)
		}
		return found
	}
	var anchors []anchor
	inBefore, inAfter := offsets(before), offsets(after)
	for line := range strings.Lines(before) {
		if at, kept := inAfter[line]; kept && at != repeated && inBefore[line] != repeated {
			anchors = append(anchors, anchor{inBefore[line], at})
		}
	}
	return anchors
}

// ascending returns the most anchors that are in the order of after, too.
func ascending(anchors []anchor) []anchor {
	// ends[n] is where the best run of n+1 anchors ends, and previous leads back through it.
	var ends []int
	previous := make([]int, len(anchors))
	for i, a := range anchors {
		n, _ := slices.BinarySearchFunc(ends, a.after, func(end, after int) int { return anchors[end].after - after })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	run := make([]anchor, len(ends))
	for n := len(run) - 1; n >= 0; n-- {
		if n < len(run)-1 {
			ends[n] = previous[ends[n+1]]
		}
		run[n] = anchors[ends[n]]
	}
	return run
}
