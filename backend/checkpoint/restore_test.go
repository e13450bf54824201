package checkpoint

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"deskhand/backend/foldertest"
)

// jobBackTo captures a folder and plans its return to an earlier root.
func jobBackTo(t *testing.T, s *Store, dir string, target Entry) Job {
	t.Helper()
	now, _ := capture(t, s, "chat", "restore", dir)
	changes, err := s.Compare(t.Context(), now, target)
	must(t, err)
	return Job{ID: "job", Chat: "chat", Note: []byte("note"), Changes: map[string][]Change{dir: changes}}
}

// mess is a folder after a turn that did one of everything.
type mess struct {
	*Store
	data, dir     string
	root          Entry
	before, after map[string]string
}

func newMess(t *testing.T) mess {
	t.Helper()
	m := mess{data: t.TempDir(), dir: foldertest.Write(t, t.TempDir(), files{
		"photo.png": noise(1, chunkBytes+5), "a.txt": "a", "run.sh": "echo", "docs/old.txt": "old",
		"empty/": "", "link": "-> a.txt", "shape": "a file",
	})}
	m.Store, m.before = openAt(t, m.data, roomy), foldertest.Snapshot(t, m.dir)
	m.root, _ = capture(t, m.Store, "chat", "1", m.dir)
	in := func(name string) string { return filepath.Join(m.dir, name) }
	must(t, os.Remove(in("photo.png")), os.Rename(in("a.txt"), in("A.txt")), os.Chmod(in("run.sh"), 0o700),
		os.Remove(in("empty")), os.Remove(in("link")), os.Remove(in("shape")))
	foldertest.Write(t, m.dir, files{"docs/old.txt": "new", "link": "-> elsewhere", "shape/inside.txt": "a folder"})
	m.after = foldertest.Snapshot(t, m.dir)
	return m
}

func recoverAll(t *testing.T, s *Store) (reverted int) {
	t.Helper()
	must(t, s.Recover(t.Context(), func(Record) error { reverted++; return nil }))
	return reverted
}

// expectAllOrNothing checks that the folder agrees with the list of restores.
func (m mess) expectAllOrNothing(t *testing.T) (done bool) {
	t.Helper()
	restores, err := m.Restores(t.Context(), "chat")
	must(t, err)
	if done = len(restores) == 1; done {
		foldertest.Expect(t, m.dir, m.before)
	} else {
		foldertest.Expect(t, m.dir, m.after)
	}
	return done
}

func TestFillingTheDiskAtAnyStepLosesNothing(t *testing.T) {
	t.Parallel()
	m := newMess(t)
	job := jobBackTo(t, m.Store, m.dir, m.root)
	for n := int32(1); ; n++ {
		// From step n on nothing new can be written; step n fails whatever it is.
		var count atomic.Int32
		m.step = func(name string) error {
			needsSpace := slices.Contains([]string{"write database", "write aside", "make working folder"}, name)
			if at := count.Add(1); at == n || at > n && needsSpace {
				return syscall.ENOSPC
			}
			return nil
		}
		err := m.Restore(t.Context(), job)
		if err != nil {
			if !errors.Is(err, ErrDiskFull) {
				t.Fatalf("step %d: %v", n, err)
			}
			foldertest.Expect(t, m.dir, m.after)
		}
		m.step = func(string) error { return nil }
		recoverAll(t, m.Store)
		if done := m.expectAllOrNothing(t); done != (err == nil) {
			t.Fatalf("step %d: done is %v after %v", n, done, err)
		} else if done {
			return
		}
	}
}

func TestAFailedRestoreIsNotRevertedOverALaterOne(t *testing.T) {
	t.Parallel()
	m := newMess(t)
	failing := Job{ID: "failing", Chat: "chat", Note: []byte("note"), Commit: func() error {
		m.step = func(string) error { return syscall.ENOSPC } // so its journal stays
		return syscall.ENOSPC
	}}
	if err := m.Restore(t.Context(), failing); !errors.Is(err, ErrDiskFull) {
		t.Fatalf("got %v", err)
	}
	m.step = func(string) error { return nil }
	must(t, m.Restore(t.Context(), jobBackTo(t, m.Store, m.dir, m.root)))
	if reverted := recoverAll(t, m.Store); reverted != 0 || !m.expectAllOrNothing(t) {
		t.Errorf("reverted %d times", reverted)
	}
}

// TestDoomedProcess is the child of runDoomed. It recovers, captures and
// restores, and is killed at a given step.
func TestDoomedProcess(t *testing.T) {
	args := strings.Split(os.Getenv("DOOMED"), "\n")
	if len(args) != 4 {
		return
	}
	s, dir, count := openAt(t, args[0], roomy), args[1], new(atomic.Int32)
	s.step = func(name string) error {
		if name == args[2] || strconv.Itoa(int(count.Add(1))) == args[2] {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
		return nil
	}
	if recoverAll(t, s); args[3] == "restore" {
		all, err := s.Checkpoints(t.Context(), "chat", nil, 0)
		must(t, err, s.Restore(t.Context(), jobBackTo(t, s, dir, all[0].Root)))
	}
}

func (m mess) runDoomed(t *testing.T, task string, step any) (survived bool) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestDoomedProcess$")
	child.Env = []string{fmt.Sprintf("DOOMED=%s\n%s\n%v\n%s", m.data, m.dir, step, task), "GORACE=atexit_sleep_ms=0"}
	output, err := child.CombinedOutput()
	if err != nil && len(output) > 0 {
		t.Fatalf("%s, step %v: %s", task, step, output)
	}
	return err == nil
}

func TestKillingTheProcessAtAnyStepLosesNothing(t *testing.T) {
	t.Parallel()
	for step, survived := 1, false; !survived; step++ {
		t.Run(strconv.Itoa(step), func(t *testing.T) {
			survived = true // a failure ends the loop too
			m := newMess(t)
			finished := m.runDoomed(t, "restore", step)
			m.runDoomed(t, "recover", 1+step%9)
			recoverAll(t, m.Store)
			if done := m.expectAllOrNothing(t); finished && !done {
				t.Fatal("a restore that returned was rolled back")
			}
			all, err := m.Checkpoints(t.Context(), "chat", nil, 0)
			must(t, err)
			for _, c := range all {
				expectWhole(t, m.Store, c.Root)
			}
			survived = finished
		})
	}
}

func TestWorkDoneAfterACrashIsKeptBesideTheOriginal(t *testing.T) {
	t.Parallel()
	m := newMess(t)
	m.runDoomed(t, "restore", "put in")
	foldertest.Write(t, m.dir, files{"docs/old.txt": "typed after the crash"})
	if reverted := recoverAll(t, m.Store); reverted != 1 || recoverAll(t, m.Store) != 0 {
		t.Errorf("reverted %d times", reverted)
	}
	if got := foldertest.Read(m.dir, "docs/old.txt") + ", " + foldertest.Read(m.dir, "docs/old (2).txt"); got != "typed after the crash, new" {
		t.Errorf("got %q", got)
	}
}

func TestARestoreGivesWayToWhateverHappensMeanwhile(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		step string
		path string
	}{
		"a save while writing aside":   {"write aside", "docs/old.txt"},
		"a save just before a rename":  {"take out", "shape/inside.txt"},
		"a file in a folder that goes": {"write aside", "shape/mine.txt"},
		"a file where one comes back":  {"put in", "photo.png"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMess(t)
			job := jobBackTo(t, m.Store, m.dir, m.root)
			var happened atomic.Bool
			m.step = func(step string) error {
				if step == test.step && !happened.Swap(true) {
					return os.WriteFile(filepath.Join(m.dir, test.path), []byte("mine"), 0o600)
				}
				return nil
			}
			if err := m.Restore(t.Context(), job); !errors.Is(err, ErrStale) || foldertest.Read(m.dir, test.path) != "mine" {
				t.Fatalf("got %v", err)
			}
			m.after[test.path] = foldertest.Snapshot(t, m.dir)[test.path]
			foldertest.Expect(t, m.dir, m.after)
		})
	}
}

func TestARestoreNeverWritesThroughALink(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"outside", "inside", "the folder itself"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			m := newMess(t)
			job := jobBackTo(t, m.Store, m.dir, m.root)
			link, target := filepath.Join(m.dir, "docs"), filepath.Join(t.TempDir(), "moved")
			if where == "inside" {
				target = filepath.Join(m.dir, "moved")
			} else if where != "outside" {
				link = m.dir
			}
			relative, err := filepath.Rel(filepath.Dir(link), target)
			must(t, err, os.Rename(link, target), os.Symlink(relative, link))
			want := foldertest.Snapshot(t, target)
			if err := m.Restore(t.Context(), job); !errors.Is(err, ErrStale) && !errors.Is(err, ErrNoFolder) {
				t.Errorf("got %v", err)
			}
			foldertest.Expect(t, target, want)
		})
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	t.Parallel()
	refusal := errors.New("refused")
	for want, spoil := range map[error]func(*mess, *Job){
		refusal:  func(_ *mess, job *Job) { job.Commit = func() error { return refusal } },
		ErrInUse: func(m *mess, _ *Job) { foldertest.Write(t, m.dir, files{"docs/~$old.txt": "me"}) },
		ErrDamaged: func(m *mess, _ *Job) {
			must(t, m.exec(t.Context(), lazily, `UPDATE chunks SET data = zeroblob(9) WHERE length(data) > 99999`))
		},
	} {
		m := newMess(t)
		job := jobBackTo(t, m.Store, m.dir, m.root)
		spoil(&m, &job)
		unchanged := foldertest.Snapshot(t, m.dir)
		if err := m.Restore(t.Context(), job); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		foldertest.Expect(t, m.dir, unchanged)
	}
}
