// Package process is the one way in which Deskhand starts a program, and reads
// a command line that a person typed. A lint rule keeps the rest of the app from
// calling exec.Command itself.
package process

import (
	"context"
	"os/exec"
)

// Command is [exec.CommandContext] for a program that is kept apart from the
// app: it opens no console window, cannot take over the terminal that Deskhand
// was started from, and holds none of the window's files open.
//
// Callers may add to the command's SysProcAttr and ExtraFiles, but must not replace them.
func Command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	detach(cmd)
	return cmd
}
