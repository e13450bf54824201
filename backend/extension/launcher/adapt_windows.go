package launcher

import (
	"os/exec"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// adapt hands a batch file to cmd.exe.
func adapt(cmd *exec.Cmd) error {
	line, isBatch := batchLine(cmd.Path, cmd.Args[1:])
	if !isBatch {
		return nil
	}
	system, err := windows.GetSystemDirectory()
	cmd.Path, cmd.SysProcAttr.CmdLine = filepath.Join(system, "cmd.exe"), line
	return err
}
