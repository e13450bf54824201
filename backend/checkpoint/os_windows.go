package checkpoint

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ReadFlags open a file for reading.
const ReadFlags = os.O_RDONLY

// These compile only if the values are the system's.
var (
	_ = [1]struct{}{}[windowsOffline^windows.FILE_ATTRIBUTE_OFFLINE]
	_ = [1]struct{}{}[windowsRecallOnOpen^windows.FILE_ATTRIBUTE_RECALL_ON_OPEN]
	_ = [1]struct{}{}[windowsRecallOnDataAccess^windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS]
	_ = [1]struct{}{}[windowsSharingViolation^windows.ERROR_SHARING_VIOLATION]
	_ = [1]struct{}{}[windowsLockViolation^windows.ERROR_LOCK_VIOLATION]
	_ = [1]struct{}{}[windowsUserMappedFile^windows.ERROR_USER_MAPPED_FILE]
)

// basicInfo is FILE_BASIC_INFO, the only source of a file's change time.
type basicInfo struct {
	created, accessed, written, changed windows.Filetime
	attributes, _                       uint32
}

func statusOf(dir string, info fs.FileInfo) status {
	attributes := info.Sys().(*syscall.Win32FileAttributeData).FileAttributes
	found := status{mode: info.Mode(), inCloud: inCloud("windows", attributes)}
	path := filepath.Join(dir, info.Name())
	// Go calls both junctions and downloaded OneDrive files irregular.
	if found.mode&fs.ModeIrregular != 0 {
		if _, err := os.Readlink(path); err != nil {
			found.mode &^= fs.ModeIrregular
		}
	}
	name, err := longPath(path)
	if err != nil || found.inCloud || !found.mode.IsRegular() {
		return found
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if err != nil {
		return found
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var basic basicInfo
	err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	if err == nil && basic.changed != (windows.Filetime{}) {
		found.changedNs = basic.changed.Nanoseconds()
	}
	return found
}

func bornNs(_ *os.File, info fs.FileInfo) int64 {
	return max(info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds(), 0)
}

// longPath lifts the limit of 260 characters from an absolute path.
func longPath(path string) (*uint16, error) {
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	return windows.UTF16PtrFromString(`\\?\` + path)
}

func freeBytes(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

// renameNew renames without ever replacing what is at the destination.
func renameNew(fromDir *os.Root, from string, toDir *os.Root, to string) error {
	source, err := longPath(filepath.Join(fromDir.Name(), from))
	if err != nil {
		return err
	}
	destination, err := longPath(filepath.Join(toDir.Name(), to))
	if err != nil {
		return err
	}
	return windows.MoveFileEx(source, destination, windows.MOVEFILE_WRITE_THROUGH)
}

// syncDir has nothing to do: renameNew writes through.
func syncDir(*os.Root) {}
