package fault

import (
	"errors"

	"golang.org/x/sys/windows"
)

// IsDiskFull reports whether the system refused a write for want of space.
func IsDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}
