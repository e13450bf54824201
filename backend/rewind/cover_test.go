package rewind

import (
	"errors"
	"os"
	"strings"
	"testing"

	"deskhand/backend/approval"
)

func (d *desk) expectAsked(want ...string) {
	d.t.Helper()
	var got []string
	for _, request := range d.asked {
		for _, file := range request.Uncovered.Files {
			got = append(got, file.Path+" "+file.Reason)
		}
	}
	if d.asked = nil; strings.Join(got, ", ") != strings.Join(want, ", ") {
		d.t.Fatalf("asked about %q, want %q", got, want)
	}
}

func TestUncoveredFilesAreAskedAboutOncePerFolder(t *testing.T) {
	large := strings.Repeat("x", 2000)
	d := newDesk(t, files{"film.mov": large, "package.json": "{}", "node_modules/": ""})
	d.begin("a")
	d.end("a")
	d.expectAsked()

	d.answer = approval.ChoiceAskEach
	d.turn("a", func() {})
	d.expectAsked("film.mov fileTooLarge")
	d.quit()
	d.launch()
	d.begin("b")
	if !d.tool("b", func() {}) {
		t.Error("the answer did not hold for another chat, after a restart")
	}
	d.expectAsked()

	d.remove("film.mov")
	d.begin("b")
	if d.tool("b", func() {}) {
		t.Error("changes ask although everything is covered")
	}

	// It arrives after the turn's checkpoint, and the policy has let the tool through.
	d.write(files{"late.mov": large})
	if err := d.BeforeTool(d.ctx, "b", "tool"); !errors.Is(err, ErrNotCovered) {
		t.Errorf("got %v", err)
	}
	d.expectAsked("late.mov fileTooLarge")

	must(t, d.AskAgain(d.dir))
	d.turn("a", func() {})
	d.expectAsked("late.mov fileTooLarge")
}

func TestTheHomeFolderIsNotCopied(t *testing.T) {
	d := newDesk(t, files{"a.txt": "a"})
	d.dir = d.host.Home
	target := d.turn("a", func() {})
	d.expectAsked(". homeFolder")
	if got := d.preview(target).Coverage; got != CoverageNone {
		t.Errorf("coverage is %s", got)
	}
}

func TestAFailedCaptureAsksEachTimeItHappens(t *testing.T) {
	d := newDesk(t, nil)
	for range 2 {
		must(t, os.Remove(d.dir))
		d.turn("a", func() {})
		d.expectAsked(". failed")
		must(t, os.Mkdir(d.dir, 0o750))
		d.turn("a", func() {})
		d.expectAsked()
	}
}
