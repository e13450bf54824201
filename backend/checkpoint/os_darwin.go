package checkpoint

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// This compiles only if the value is the system's.
var _ = [1]struct{}{}[darwinDataless^unix.SF_DATALESS]

func statusOf(_ string, info fs.FileInfo) status {
	stat := info.Sys().(*syscall.Stat_t)
	return status{
		mode: info.Mode(), inode: stat.Ino, changedNs: stat.Ctimespec.Nano(),
		inCloud: inCloud("darwin", stat.Flags),
	}
}

func renameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.RenameatxNp(fromDir, from, toDir, to, unix.RENAME_EXCL)
}

// bornNs distrusts a birth time that equals the modification time. Backdating
// a file, as unzip does, drags its birth time along.
func bornNs(_ *os.File, info fs.FileInfo) int64 {
	if stat := info.Sys().(*syscall.Stat_t); stat.Birthtimespec != stat.Mtimespec {
		return stat.Birthtimespec.Nano()
	}
	return 0
}
