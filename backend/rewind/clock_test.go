package rewind

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"deskhand/backend/foldertest"
)

// The bubble's clock starts in 2000, long before the files' times, and sleeping takes it far past them.
func TestARewindLosesNothingWhenTheClockJumps(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		d := openDesk(t.Context(), t, t.TempDir(), files{"notes.txt": "first"})
		defer d.quit()
		downloads := foldertest.Write(t, t.TempDir(), files{"contract.pdf": "the only copy"})
		target := d.turn("a", func() {
			d.write(files{"notes.txt": "later"})
			must(t, os.Rename(filepath.Join(downloads, "contract.pdf"), d.in("contract.pdf")))
		})
		undo := d.rewind(target)
		if d.read("notes.txt") != "first" || d.read("contract.pdf") != "the only copy" {
			t.Errorf("with the clock put back: %v", d.snapshot())
		}
		time.Sleep(200 * 365 * 24 * time.Hour)
		if d.rewind(undo); d.read("notes.txt") != "later" {
			t.Errorf("with the clock put forward: %v", d.snapshot())
		}
	})
}
