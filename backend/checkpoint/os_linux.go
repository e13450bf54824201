package checkpoint

import (
	"io/fs"
	"os"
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

func bornNs(file *os.File, _ fs.FileInfo) int64 {
	var stat unix.Statx_t
	if err := unix.Statx(int(file.Fd()), "", unix.AT_EMPTY_PATH, unix.STATX_BTIME, &stat); err != nil || stat.Mask&unix.STATX_BTIME == 0 {
		return 0
	}
	return stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec)
}
