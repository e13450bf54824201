package launcher

import (
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// adapt keeps a console window from opening, and hands a batch file to cmd.exe.
func adapt(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true, CreationFlags: windows.CREATE_NO_WINDOW}
	line, isBatch := batchLine(cmd.Path, cmd.Args[1:])
	if !isBatch {
		return nil
	}
	system, err := windows.GetSystemDirectory()
	cmd.Path, cmd.SysProcAttr.CmdLine = filepath.Join(system, "cmd.exe"), line
	return err
}
