//go:build unix

package checkpoint

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// ReadFlags open a file for reading, without waiting if a pipe has taken its place.
const ReadFlags = os.O_RDONLY | unix.O_NONBLOCK

func freeBytes(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}

// renameNew renames without ever replacing what is at the destination.
func renameNew(fromDir *os.Root, from string, toDir *os.Root, to string) error {
	source, err := fromDir.Open(".")
	if err != nil {
		return err
	}
	defer source.Close()
	destination, err := toDir.Open(".")
	if err != nil {
		return err
	}
	defer destination.Close()
	fromFD, toFD := int(source.Fd()), int(destination.Fd())
	err = renameExclusive(fromFD, from, toFD, to)
	if !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOTSUP) && !errors.Is(err, unix.ENOSYS) {
		return err
	}
	// Network and FUSE file systems may lack the exclusive form.
	if _, err := toDir.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(fs.ErrExist, err)
	}
	return unix.Renameat(fromFD, from, toFD, to)
}

// syncDir makes a folder's renames durable where the file system can.
func syncDir(dir *os.Root) {
	if file, err := dir.Open("."); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}
