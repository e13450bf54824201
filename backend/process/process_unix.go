//go:build unix

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// closedFiles is how many descriptors a child has closed. A new pipe takes the lowest that are free.
const closedFiles = 500

// detach gives cmd a session of its own, all of which ends with its context.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if runtime.GOOS == "linux" {
		// Wails 2.17 serves each of the page's files through a pipe that is not closed on exec.
		// While a child held one, the page would wait for that file's end. A nil entry is closed in the child.
		cmd.ExtraFiles = make([]*os.File, closedFiles)
	}
}
