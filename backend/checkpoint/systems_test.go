package checkpoint

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"deskhand/backend/fault"
)

func TestOnlyWhatIsNotDownloadedIsACloudStandIn(t *testing.T) {
	t.Parallel()
	const archive, sparse, reparse, pinned, unpinned = 0x20, 0x200, 0x400, 0x80000, 0x100000
	const compressed, tracked = 0x20, 0x40
	folder, err := os.Lstat(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		system  string
		flags   uint32
		standIn bool
	}{
		"OneDrive, online only":           {"windows", archive | sparse | reparse | unpinned | windowsOffline | windowsRecallOnDataAccess, true},
		"OneDrive, shown as a plain file": {"windows", archive | windowsRecallOnDataAccess, true},
		"a folder that is not listed yet": {"windows", windowsRecallOnOpen, true},
		"moved to offline storage":        {"windows", archive | windowsOffline, true},
		"OneDrive, downloaded":            {"windows", archive | reparse, false},
		"OneDrive, always on this device": {"windows", archive | reparse | pinned, false},
		"OneDrive, about to be freed":     {"windows", archive | reparse | unpinned, false},
		"iCloud, evicted":                 {"darwin", darwinDataless | compressed | tracked, true},
		"compressed on a Mac's own disk":  {"darwin", compressed | tracked, false},
	} {
		entry := status{mode: folder.Mode(), inCloud: inCloud(c.system, c.flags)}.describe(folder, time.Now())
		if skipped := entry.Kind == Skipped && entry.Reason == InCloud; skipped != c.standIn {
			t.Errorf("%s: %+v", name, entry)
		}
	}
}

func TestAFileThatAnotherProgramHoldsIsNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		system string
		errno  syscall.Errno
		busy   bool
	}{
		{"windows", windowsSharingViolation, true},
		{"windows", windowsLockViolation, true},
		{"windows", windowsUserMappedFile, true},
		{"windows", 5, false}, // access denied
		{"darwin", syscall.EBUSY, true},
		{"linux", syscall.ETXTBSY, true},
		{"linux", syscall.EPIPE, false}, // the number of a sharing violation
	} {
		err := explainOn(c.system, fmt.Errorf("take out: %w", &os.PathError{Op: "open", Err: c.errno}), "2027/budget.xlsx")
		if named := errors.Is(err, ErrInUse) && fault.From(err).Values["name"] == "budget.xlsx"; named != c.busy {
			t.Errorf("error %d on %s: %v", c.errno, c.system, err)
		}
	}
}
