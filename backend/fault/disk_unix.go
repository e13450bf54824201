//go:build unix

package fault

import (
	"errors"
	"syscall"
)

// IsDiskFull reports whether the system refused a write for want of space.
func IsDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
