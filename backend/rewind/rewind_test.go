package rewind

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"deskhand/backend/checkpoint"
	"deskhand/backend/foldertest"
)

func TestATurnIsSummedUpShownAndTakenBack(t *testing.T) {
	d := newDesk(t, files{"photo.png": "\x89PNG\r\n\x1a\n\x00", "a.txt": "a", "r1.pdf": "1", "notes.txt": "one\ntwo\n"})
	before := d.snapshot()
	target := d.turn("a", func() {
		d.remove("photo.png")
		d.move("a.txt", "A.txt")
		d.move("r1.pdf", "jan/r1.pdf")
		d.write(files{"notes.txt": "one\n2\nthree\n", "summary.csv": "total\n", "feb/": ""})
	})
	after := d.snapshot()

	overview, err := d.Overview(d.ctx, "a")
	if want := (Counts{Created: 1, FolderCreated: 1, Deleted: 1, Edited: 1, Moved: 2}); err != nil || overview.Turns[string(target.Prompt)].Counts != want {
		t.Errorf("summary: %+v, %v", overview, err)
	}
	review, err := d.Review(d.ctx, "a", target.Prompt)
	must(t, err)
	d.expectChanges(review.Groups, "own folderCreated feb", "own edited notes.txt", "own deleted photo.png",
		"own created summary.csv", "own moved a.txt>A.txt", "own moved r1.pdf>jan/r1.pdf")
	notes, photo := review.Groups[0].Changes[1], review.Groups[0].Changes[2]
	if c, _ := d.Compare(d.ctx, notes.Before, notes.After); notes.Added != 2 || notes.Removed != 1 || strings.Join(c.Diff.Hunks[0].Lines, "|") != " one|-two|+2|+three" {
		t.Errorf("notes: %+v, %+v", notes, c.Diff)
	}
	if c, _ := d.Compare(d.ctx, photo.Before, photo.After); !strings.HasPrefix(c.BeforeImage, "data:image/png;") || c.Diff != nil {
		t.Errorf("photo: %+v", c)
	}

	undo := d.rewind(target)
	d.expectFolder(before)
	if overview, _ = d.Overview(d.ctx, "a"); len(overview.Rewinds) != 1 || !overview.Rewinds[0].Recent {
		t.Errorf("after the rewind: %+v", overview)
	}
	d.quit()
	d.launch()
	d.rewind(undo)
	d.expectFolder(after)
	if overview, _ = d.Overview(d.ctx, "a"); len(overview.Rewinds) != 0 || d.sessions["a"] != "a" {
		t.Errorf("after undoing it: %+v in session %s", overview, d.sessions["a"])
	}
}

func TestATurnCountsWhatHasBeenTakenBack(t *testing.T) {
	d := newDesk(t, files{"a": "a", "b": "b"})
	first := d.turn("a", func() {
		d.move("a", "jan/a")
		d.write(files{"b": "first", "c": "first"})
	})
	second := d.turn("a", func() { d.write(files{"b": "second"}) })
	expectUndone := func(inFirst, inSecond int) {
		t.Helper()
		overview, err := d.Overview(d.ctx, "a")
		if err != nil || overview.Turns[string(first.Prompt)].Undone != inFirst || overview.Turns[string(second.Prompt)].Undone != inSecond {
			t.Errorf("got %+v, %v; want %d and %d undone", overview.Turns, err, inFirst, inSecond)
		}
	}

	undo, err := d.tryRewind(first, false, "c")
	must(t, err)
	expectUndone(2, 1)
	review, err := d.Review(d.ctx, "a", first.Prompt)
	must(t, err)
	for _, change := range review.Groups[0].Changes {
		if change.Undone == (change.Path == "c") {
			t.Errorf("%s is marked as undone: %v", change.Path, change.Undone)
		}
	}
	d.rewind(undo)
	expectUndone(0, 0)
	_, err = d.tryRewind(second, false)
	must(t, err)
	expectUndone(0, 1)
	d.rewind(d.turn("a", func() { d.write(files{"b": "third"}) }))
	expectUndone(0, 1)
}

func TestOtherPeoplesChangesAreSetApartAndLeftAlone(t *testing.T) {
	d := newDesk(t, files{"both.txt": "start", "waited.txt": "start", "touched.txt": "start"})
	target := d.begin("a")
	_, err := d.Cover(d.ctx, "a", d.ask)
	must(t, err)
	d.write(files{"waited.txt": "by hand, while an approval waited"})
	d.tool("a", func() {
		d.write(files{"both.txt": "chat", "waited.txt": "chat", "touched.txt": "chat", "out/new.txt": "chat"})
	})
	d.end("a")
	d.turn("b", func() { d.write(files{"theirs.txt": "another chat"}) })
	d.write(files{"both.txt": "by hand", "out/mine.txt": "by hand", "touched.txt": "chat"})

	d.expectChanges(d.preview(target).Groups, "own created out/new.txt", "own edited touched.txt", "own edited waited.txt",
		"conflict edited both.txt", "other created out/mine.txt", "other created theirs.txt")
	undo := d.rewind(target)
	for name, want := range (files{
		"both.txt": "by hand", "waited.txt": "by hand, while an approval waited", "touched.txt": "start",
		"theirs.txt": "another chat", "out/mine.txt": "by hand", "out/new.txt": "",
	}) {
		if got := d.read(name); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}

	d.rewind(undo)
	d.rewind(target, "both.txt", "waited.txt")
	if got := d.read("both.txt") + " " + d.read("waited.txt"); got != "start chat" {
		t.Errorf("with both defaults reversed: %s", got)
	}
}

func TestChangesThatMayNotBeTheChatsAreUnsure(t *testing.T) {
	d := newDesk(t, nil)
	target := d.begin("a")
	d.tool("a", func() {
		d.write(files{"1.txt": "alone"})
		d.turn("b", func() { d.write(files{"2.txt": "while both chats ran a tool"}) })
		must(t, d.drained(d.ctx, "a"))
		d.write(files{"3.txt": "alone again"})
		d.SetBackground("a", true)
	})
	d.end("a")
	d.write(files{"4.txt": "during a background task"})
	d.SetBackground("a", false)

	d.begin("a")
	must(t, d.BeforeTool(d.ctx, "a", "interrupted"))
	d.write(files{"5.txt": "by the tool, or after the crash"})
	d.quit()
	d.launch()
	d.expectChanges(d.preview(target).Groups, "own created 1.txt", "own created 3.txt",
		"unsure created 2.txt", "unsure created 4.txt", "unsure created 5.txt")
}

func TestRewindsBuildOnEachOther(t *testing.T) {
	d := newDesk(t, files{"a.txt": "0"})
	first := d.turn("a", func() { d.write(files{"a.txt": "1", "b.txt": "1"}) })
	second := d.turn("a", func() { d.write(files{"a.txt": "2", "lost.txt": "2"}) })
	undoSecond := d.rewind(second)
	d.turn("a", func() { d.write(files{"a.txt": "3"}) })

	late := d.preview(undoSecond)
	d.expectChanges(late.Groups, "own deleted lost.txt", "conflict edited a.txt")
	if !late.Conversation || late.Messages != 1 {
		t.Errorf("undoing late: %+v", late)
	}

	only := Target{Prompt: first.Prompt, Only: "b.txt"}
	d.rewind(only)
	if len(d.told) != 1 || !strings.Contains(d.told[0], "b.txt") || d.read("a.txt") != "3" {
		t.Errorf("the model was told %q", d.told)
	}
	d.expectChanges(d.preview(first).Groups, "own edited a.txt")
	d.rewind(first)
	if got := d.snapshot(); len(got) != 1 || d.read("a.txt") != "0" {
		t.Errorf("left %v", got)
	}
}

func TestARewindDoesOnlyWhatWasPreviewed(t *testing.T) {
	d := newDesk(t, files{"a.txt": "start", "b.txt": "start"})
	target := d.turn("a", func() { d.write(files{"a.txt": "chat", "b.txt": "chat"}) })
	p := d.preview(target)
	d.write(files{"a.txt": "by hand, with the dialog open"})
	want := d.snapshot()
	if _, err := d.Apply(d.ctx, "a", target, Decision{Token: p.Token, Files: true, Conversation: true}); !errors.Is(err, checkpoint.ErrStale) {
		t.Errorf("got %v", err)
	}
	d.expectFolder(want)

	d.write(files{"~$b.txt": "open in a program"})
	if _, err := d.tryRewind(target, true); !errors.Is(err, checkpoint.ErrInUse) || d.sessions["a"] != "a" {
		t.Errorf("got %v, in session %s", err, d.sessions["a"])
	}
}

func TestWhatWasSkippedIsNeverDeleted(t *testing.T) {
	large := strings.Repeat("x", 2000)
	d := newDesk(t, files{"film.mov": large, "grows.txt": "small", "package.json": "{}"})
	target := d.turn("a", func() {
		d.move("film.mov", "films/film.mov")
		d.write(files{"grows.txt": large, "node_modules/x.js": "x"})
	})
	want := d.snapshot()
	d.expectChanges(d.preview(target).Groups, "uncovered deleted film.mov fileTooLarge", "uncovered created films/film.mov fileTooLarge",
		"uncovered edited grows.txt fileTooLarge", "uncovered created node_modules regenerable")
	d.rewind(target, "films/film.mov", "grows.txt")
	d.expectFolder(want)
}

func TestAFileMovedOutOfAGapIsNotTakenForNew(t *testing.T) {
	d := newDesk(t, files{".thesis.icloud": "the only copy"})
	target := d.turn("a", func() { d.move(".thesis.icloud", "thesis") })
	d.expectChanges(d.preview(target).Groups, "movedIn created thesis", "uncovered deleted .thesis.icloud inCloud")
}

func TestAFileMovedInFromElsewhereIsNotTakenForNew(t *testing.T) {
	d := newDesk(t, nil)
	downloads := foldertest.Write(t, t.TempDir(), files{"contract.pdf": "the only copy"})
	time.Sleep(2 * fileClockLagNs) // so that it is older than the turn by any clock
	target := d.turn("a", func() {
		d.write(files{"in/unzipped.txt": "backdated"})
		must(t, os.Chtimes(d.in("in/unzipped.txt"), time.Time{}, time.Unix(1e9, 0)))
		must(t, os.Rename(filepath.Join(downloads, "contract.pdf"), d.in("in/contract.pdf")))
	})
	d.expectChanges(d.preview(target).Groups, "own created in/unzipped.txt", "movedIn created in/contract.pdf")
	if d.rewind(target); d.read("in/contract.pdf") != "the only copy" {
		t.Error("the rewind removed it")
	}
}

func TestALinkOnTheWayIsSkippedAndCounted(t *testing.T) {
	d := newDesk(t, files{"docs/a.txt": "a", "b.txt": "b"})
	outside := t.TempDir()
	target := d.turn("a", func() { d.remove("docs/a.txt"); d.remove("b.txt") })
	d.remove("docs")
	d.write(files{"docs": "-> " + outside})
	p := d.preview(target)
	d.expectChanges(p.Groups, "own deleted b.txt", "other edited docs", "blocked deleted docs/a.txt link")
	d.rewind(target)
	if got := foldertest.Snapshot(t, outside); len(got) != 0 || p.SkippedLinks != 1 || d.read("b.txt") != "b" {
		t.Errorf("outside: %v, with %d links skipped", got, p.SkippedLinks)
	}
}

func TestARepositoryGoesBackWholeUnlessSomebodyHasUsedIt(t *testing.T) {
	d := newDesk(t, files{".git/objects/1": "1", ".git/refs/main": "1"})
	before := d.snapshot()
	target := d.turn("a", func() {
		d.remove(".git/objects")
		d.write(files{".git/objects/2": "2", ".git/refs/main": "2"})
	})
	d.expectChanges(d.preview(target).Groups, "own history .git")
	undo := d.rewind(target)
	d.expectFolder(before)

	d.rewind(undo)
	d.write(files{".git/objects/3": "3", ".git/refs/mine": "3"})
	d.expectChanges(d.preview(target).Groups, "own history .git missingOnly")
	d.rewind(target)
	if got := d.read(".git/objects/1") + d.read(".git/objects/2") + d.read(".git/objects/3") + d.read(".git/refs/main"); got != "1232" {
		t.Errorf("got %s", got)
	}
}

func TestCheckpointsFollowAMovedFolderAndCoverAddedOnes(t *testing.T) {
	d := newDesk(t, files{"a.txt": "a"})
	before, added := d.snapshot(), foldertest.Write(t, t.TempDir(), files{"b.txt": "b"})
	target := d.begin("a", added)
	d.tool("a", func() { d.remove("a.txt"); must(t, os.Remove(filepath.Join(added, "b.txt"))) })
	d.end("a")

	must(t, os.Rename(d.dir, d.dir+" 2026"))
	if p := d.preview(target); p.Problem == nil || !errors.Is(p.Problem, checkpoint.ErrNoFolder) {
		t.Errorf("before locating it: %+v", p)
	}
	d.dir += " 2026"
	d.rewind(target)
	d.expectFolder(before)
	if foldertest.Read(added, "b.txt") != "b" {
		t.Error("the added folder was not restored")
	}
}

func TestCheckpointsFollowAFolderThatWasMovedBehindALink(t *testing.T) {
	d := newDesk(t, files{"a.txt": "a"})
	must(t, os.Symlink(d.host.Home, filepath.Join(d.host.Home, "link")))
	d.dir = filepath.Join(d.host.Home, "link", "folder")
	target := d.turn("a", func() { d.remove("a.txt") })

	must(t, os.Rename(d.dir, d.dir+" 2026"))
	d.preview(target) // while the folder is missing
	d.dir += " 2026"
	if d.rewind(target); d.read("a.txt") != "a" {
		t.Error("the checkpoints stayed with the old place")
	}
}

func TestAMessageWhoseCheckpointIsGoneSaysSo(t *testing.T) {
	d := newDesk(t, files{"a.txt": "0"})
	first := d.turn("a", func() { d.write(files{"a.txt": "1"}) })
	last := d.turn("a", func() { d.write(files{"a.txt": "2"}) })
	must(t, d.SetBudget(d.ctx, 1))
	overview, err := d.Overview(d.ctx, "a")
	if err != nil || !overview.Turns[string(first.Prompt)].Gone || d.preview(first).Coverage != CoverageGone {
		t.Errorf("got %+v, %v", overview, err)
	}
	if d.rewind(last); d.read("a.txt") != "1" {
		t.Error("the budget took the last turn's checkpoint")
	}
}
