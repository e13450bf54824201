//go:build unix

package install

import (
	"os/exec"
	"syscall"
)

// detach gives cmd a session of its own, or an interactive shell would take over
// the terminal that Deskhand was started from.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
