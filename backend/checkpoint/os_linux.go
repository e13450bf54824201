package checkpoint

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

func statusOf(_ string, info fs.FileInfo) status {
	stat := info.Sys().(*syscall.Stat_t)
	return status{mode: info.Mode(), inode: stat.Ino, changedNs: stat.Ctim.Nano()}
}

func renameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.Renameat2(fromDir, from, toDir, to, unix.RENAME_NOREPLACE)
}
