package checkpoint

import (
	"errors"
	"syscall"
)

// What macOS and Windows mean by their numbers is decided here, where any system
// can test it. Each one's own file has the compiler check the values.
const (
	darwinDataless = 0x40000000

	windowsOffline            = 0x1000
	windowsRecallOnOpen       = 0x40000
	windowsRecallOnDataAccess = 0x400000

	windowsSharingViolation = 32
	windowsLockViolation    = 33
	windowsUserMappedFile   = 1224
)

// inCloud reports whether a path's flags or attributes mark a stand-in, which reading would download.
func inCloud(system string, flags uint32) bool {
	switch system {
	case "darwin":
		return flags&darwinDataless != 0
	case "windows":
		return flags&(windowsOffline|windowsRecallOnOpen|windowsRecallOnDataAccess) != 0
	default:
		return false
	}
}

// isBusy reports whether a call failed because another program has the file open.
func isBusy(system string, err error) bool {
	errno, _ := errors.AsType[syscall.Errno](err)
	if system == "windows" {
		return errno == windowsSharingViolation || errno == windowsLockViolation || errno == windowsUserMappedFile
	}
	return errno == syscall.EBUSY || errno == syscall.ETXTBSY
}
