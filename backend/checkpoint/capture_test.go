package checkpoint

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"deskhand/backend/aside"
	"deskhand/backend/foldertest"
)

type files = foldertest.Files

var must = foldertest.Must

// roomy has no reserve, so that tests pass on a nearly full disk.
var roomy = Limits{FileBytes: 500e6, Files: 200_000, FolderBytes: 5e9}

func openAt(t testing.TB, dir string, limits Limits) *Store {
	t.Helper()
	s, err := Open(t.Context(), filepath.Join(dir, "checkpoints.db"), limits)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func capture(t testing.TB, s *Store, chat, turn, folder string) (root Entry, gaps []Gap) {
	t.Helper()
	gaps, err := s.Capture(t.Context(), Request{Folder: folder, Chat: chat, Turn: turn})
	must(t, err)
	all, err := s.Checkpoints(t.Context(), chat, nil, 0)
	must(t, err)
	return all[len(all)-1].Root, gaps
}

func changedPaths(t *testing.T, s *Store, before, after Entry) string {
	t.Helper()
	changes, err := s.Compare(t.Context(), before, after)
	must(t, err)
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path)
	}
	return strings.Join(paths, " ")
}

func noise(seed byte, size int) string {
	data := make([]byte, size)
	_, _ = io.ReadFull(rand.NewChaCha8([32]byte{seed}), data)
	return string(data)
}

func reasons(gaps []Gap) map[string]Reason {
	found := map[string]Reason{}
	for _, gap := range gaps {
		found[gap.Path] = gap.Reason
	}
	return found
}

// letClockTick waits until a file's change time can be trusted.
func letClockTick(t *testing.T, path string) {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	for describe(filepath.Dir(path), info, time.Now()).stamp == 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestLaterCapturesReadOnlyWhatChangedEvenIfItsTimeWasPutBack(t *testing.T) {
	t.Parallel()
	data, dir := t.TempDir(), foldertest.Write(t, t.TempDir(), files{"a/keep.txt": "same", "b.txt": "same"})
	path := filepath.Join(foldertest.Write(t, dir, files{"budget.csv": "100"}), "budget.csv")
	letClockTick(t, path)
	first, _ := capture(t, openAt(t, data, roomy), "chat", "1", dir)

	info, err := os.Stat(path)
	must(t, err, os.WriteFile(path, []byte("999"), 0o600), os.Chtimes(path, info.ModTime(), info.ModTime()))
	letClockTick(t, path)
	restarted := openAt(t, data, roomy)
	var read atomic.Int32
	restarted.step = func(name string) error {
		if name == "read file" {
			read.Add(1)
		}
		return nil
	}
	second, _ := capture(t, restarted, "another chat", "2", dir)
	if got := changedPaths(t, restarted, first, second); got != "budget.csv" || read.Load() != 1 {
		t.Errorf("changed %q after reading %d files", got, read.Load())
	}
}

func TestEditsWithinOneTickOfTheClockAreSeen(t *testing.T) {
	t.Parallel()
	now := time.Unix(1000, 0)
	for changed, want := range map[time.Duration]bool{
		3 * time.Millisecond: false, 73 * time.Millisecond: true,
		2 * time.Second: false, 4 * time.Second: true, -time.Hour: false,
	} {
		if got := settled(now.Add(-changed).UnixNano(), now); got != want {
			t.Errorf("changed %v ago: settled = %v", changed, got)
		}
	}
}

func TestOnlyMarkedFoldersAreSkipped(t *testing.T) {
	t.Parallel()
	const tag = "Signature: 8a477f597d28d172789f06886806bc55\n"
	s, dir := openAt(t, t.TempDir(), roomy), foldertest.Write(t, t.TempDir(), files{
		"app/package.json": "{}", "app/node_modules/x.js": "", "notes/node_modules/mine.txt": "",
		"env/pyvenv.cfg": "", "target/CACHEDIR.TAG": tag, "fake/CACHEDIR.TAG": "no", "photos/a.jpg": "a",
		".gitignore": ".env", ".env": "SECRET", "nested/.git/HEAD": "ref: refs/heads/main", ".report.pdf.icloud": "stub",
	})
	root, gaps := capture(t, s, "chat", "1", dir)
	want := map[string]Reason{"app/node_modules": Regenerable, "env": Regenerable, "target": Regenerable, ".report.pdf.icloud": InCloud}
	if difference := cmp.Diff(want, reasons(gaps)); difference != "" {
		t.Error(difference)
	}
	for _, name := range []string{".env", "nested/.git/HEAD", "notes/node_modules/mine.txt"} {
		if e, err := s.Tree(root).Lookup(t.Context(), name); err != nil || e.Kind != File {
			t.Errorf("%s is not covered: %v", name, err)
		}
	}

	foldertest.Write(t, dir, files{"photos/CACHEDIR.TAG": tag})
	if _, gaps := capture(t, s, "chat", "2", dir); reasons(gaps)["photos"] != "" {
		t.Error("a marker took a covered folder out of reach")
	}
}

func TestWhatPassesALimitIsNamedBeforeAnythingIsRead(t *testing.T) {
	t.Parallel()
	tree := files{"small": "1", "medium": noise(1, 60), "large": noise(2, 90), "deep/er/a": "", "deep/er/b": ""}
	for name, test := range map[string]struct {
		limits Limits
		want   map[string]Reason
	}{
		"file":   {Limits{FileBytes: 80, Files: 99, FolderBytes: 999}, map[string]Reason{"large": FileTooLarge}},
		"folder": {Limits{FileBytes: 99, Files: 99, FolderBytes: 100}, map[string]Reason{"large": FolderTooLarge}},
		"count":  {Limits{FileBytes: 99, Files: 6, FolderBytes: 999}, map[string]Reason{"deep/er": TooManyFiles}},
		"top":    {Limits{FileBytes: 99, Files: 2, FolderBytes: 999}, map[string]Reason{".": TooManyFiles}},
		"disk": {Limits{FileBytes: 99, Files: 99, FolderBytes: 999, ReserveBytes: math.MaxInt64 / 2}, map[string]Reason{
			"small": LowDisk, "medium": LowDisk, "large": LowDisk,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var early []Gap
			gaps, err := openAt(t, t.TempDir(), test.limits).Capture(t.Context(), Request{
				Folder: foldertest.Write(t, t.TempDir(), tree), Surveyed: func(gaps []Gap) { early = gaps },
			})
			must(t, err)
			if difference := cmp.Diff(test.want, reasons(early)) + cmp.Diff(early, gaps); difference != "" {
				t.Error(difference)
			}
		})
	}
}

func TestLitterIsNotAChange(t *testing.T) {
	t.Parallel()
	s, dir := openAt(t, t.TempDir(), roomy), foldertest.Write(t, t.TempDir(), files{"budget.xlsx": "x"})
	before, _ := capture(t, s, "chat", "1", dir)
	foldertest.Write(t, dir, files{
		"~$budget.xlsx": "me", ".~lock.budget.xlsx#": "me", ".DS_Store": "x", ".bashrc": "", ".mcp.json": "",
		".claude/commands": "", ".claude/.cc-writes/": "", ".zshrc": "real", "~$ long notes.txt": noise(1, 5000),
	})
	after, _ := capture(t, s, "chat", "2", dir)
	if got := changedPaths(t, s, before, after); got != ".zshrc ~$ long notes.txt" {
		t.Errorf("changed: %s", got)
	}
}

func TestAFullDatabaseLeavesNoCheckpoint(t *testing.T) {
	t.Parallel()
	s, dir := openAt(t, t.TempDir(), roomy), foldertest.Write(t, t.TempDir(), files{"photo.jpg": noise(1, 3<<20)})
	_, err := s.writer.ExecContext(t.Context(), `PRAGMA max_page_count = 60`)
	must(t, err)
	if _, err := s.Capture(t.Context(), Request{Folder: dir, Chat: "chat", Turn: "1"}); !errors.Is(err, ErrDiskFull) {
		t.Fatalf("got %v", err)
	}
	if all, _ := s.Checkpoints(t.Context(), "chat", nil, 0); len(all) != 0 {
		t.Fatal("a failed capture passed for a checkpoint")
	}

	_, err = s.writer.ExecContext(t.Context(), `PRAGMA max_page_count = 1000000`)
	must(t, err)
	root, _ := capture(t, s, "chat", "1", dir)
	expectWhole(t, s, root)
}

// expectWhole reads everything that a checkpoint refers to.
func expectWhole(t *testing.T, s *Store, e Entry) {
	t.Helper()
	children, err := s.Tree(e).Children(t.Context(), e)
	must(t, err, s.Copy(t.Context(), io.Discard, e.Content))
	for _, child := range children {
		expectWhole(t, s, child)
	}
}

func TestSpaceIsSharedAndGivenBack(t *testing.T) {
	t.Parallel()
	const photo = 2 << 20
	s, shared := openAt(t, t.TempDir(), roomy), noise(0, photo)
	expectPhotos := func(count int64) {
		t.Helper()
		if used := s.UsedBytes(); used < count*photo || used > count*photo+photo/4 {
			t.Fatalf("%d bytes are used, for %d photos", used, count)
		}
	}
	first := foldertest.Write(t, t.TempDir(), files{"shared.jpg": shared, "log.txt": strings.Repeat("again ", 1<<19)})
	second := foldertest.Write(t, t.TempDir(), files{"copy.jpg": shared})
	for i, turn := range []string{"1", "2", "3"} {
		capture(t, s, "first", turn, foldertest.Write(t, first, files{"own.jpg": noise(byte(i+1), photo)}))
	}
	kept, _ := capture(t, s, "second", "4", second)
	must(t, s.Trim(t.Context(), 1, []string{"1"}))
	expectPhotos(4)

	must(t, s.Trim(t.Context(), 2*photo+photo/2, nil))
	expectPhotos(2)
	turns, err := s.Turns(t.Context(), "first", nil)
	if err != nil || !turns[0].Gone || !turns[1].Gone || turns[2].Gone {
		t.Fatalf("the oldest did not go first: %+v, %v", turns, err)
	}

	must(t, s.Forget(t.Context(), "first"))
	expectPhotos(1)
	expectWhole(t, s, kept)
	again, _ := capture(t, s, "third", "5", first)
	expectWhole(t, s, again)
}

func TestARepairKeepsWhatIsSoundAndTrustsNothingElse(t *testing.T) {
	t.Parallel()
	for name, marker := range map[string]string{"a file's chunk": noise(1, 5000)[2000:2100], "the header": "SQLite format 3"} {
		data, folder := t.TempDir(), foldertest.Write(t, t.TempDir(), files{"a.jpg": noise(1, 5000), "b.jpg": noise(2, 5000)})
		path := filepath.Join(data, "checkpoints.db")
		s := openAt(t, data, roomy)
		root, _ := capture(t, s, "chat", "1", folder)
		photos, err := s.listing(t.Context(), root.Content)
		must(t, err, s.Close())
		damaged := strings.Replace(foldertest.Read(data, "checkpoints.db"), marker, strings.Repeat("\x00", len(marker)), 1)
		must(t, os.WriteFile(path, []byte(damaged), 0o600))

		s = openAt(t, data, roomy)
		if _, err := s.Read(t.Context(), photos[0].Content); errors.Is(err, ErrDamaged) {
			must(t, s.Close())
			s = openAt(t, data, roomy)
		}
		if kept := aside.Unseen(data); len(kept) != 1 || foldertest.Read(filepath.Split(kept[0].Path)) != damaged {
			t.Errorf("%s: set aside %v", name, kept)
		}
		if photo, err := s.Read(t.Context(), photos[1].Content); err != nil || string(photo) != noise(2, 5000) {
			t.Errorf("%s: the sound file was lost: %v", name, err)
		}
		if old, err := s.lastTree(t.Context(), folder); err != nil || len(old.children) > 0 {
			t.Errorf("%s: a capture would build on a salvaged checkpoint: %v", name, err)
		}
		again, _ := capture(t, s, "chat", "2", folder)
		expectWhole(t, s, again)
	}
}
