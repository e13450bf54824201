//go:build unix

package importer

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"syscall"
)

// isRunning reports whether a process of this user has the id. Where the system
// tells when it started, that must match too, since ids are reused.
func isRunning(pid int, started string) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return syscall.Kill(pid, 0) == nil
	}
	const state, startTime = 0, 19 // the fields after the program's name
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	return len(fields) > startTime && fields[state] != "Z" && (started == "" || fields[startTime] == started)
}
