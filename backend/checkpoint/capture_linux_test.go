package checkpoint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"deskhand/backend/foldertest"
)

// TestAsAnOrdinaryUser covers what permissions do, which root would not notice.
func TestAsAnOrdinaryUser(t *testing.T) {
	if os.Getuid() == 0 {
		const nobody = 65534
		must(t, unix.Setresuid(0, nobody, 0))
		t.Cleanup(func() { must(t, unix.Setresuid(0, 0, 0)) })
		t.Setenv("TMPDIR", "/tmp")
	}
	s, dir := openAt(t, t.TempDir(), roomy), foldertest.Write(t, t.TempDir(), files{
		"secret.txt": "s", "private/a": "a", "nul": "n", "caf\xe9": "latin-1", "archive/2024/a.txt": "a",
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.Chmod(in("secret.txt"), 0), os.Chmod(in("private"), 0), unix.Mkfifo(in("pipe"), 0o600))
	before, gaps := capture(t, s, "chat", "1", dir)
	if difference := cmp.Diff(map[string]Reason{"secret.txt": Unreadable, "private": Unreadable}, reasons(gaps)); difference != "" {
		t.Error(difference)
	}

	want := foldertest.Snapshot(t, in("archive"))
	foldertest.Write(t, dir, files{"archive/2024/a.txt": "changed", "archive/new/b.txt": "b"})
	must(t, os.Remove(in("nul")), os.Remove(in("caf\xe9")), os.Chmod(in("archive/2024"), 0o500), os.Chmod(in("archive/new"), 0o500))
	must(t, s.Restore(t.Context(), jobBackTo(t, s, dir, before)))
	foldertest.Expect(t, in("archive"), want)
	if got := foldertest.Read(dir, "nul") + foldertest.Read(dir, "caf\xe9"); got != "nlatin-1" {
		t.Errorf("odd names came back as %q", got)
	}
	must(t, os.Chmod(in("private"), 0o700))
}
