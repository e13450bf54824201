package install

import (
	"context"
	"os/exec"
	"time"
)

// command prepares a short-lived program that shows no window and does not
// outlast ctx, even if it leaves a child holding its output open.
func command(ctx context.Context, environ []string, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = append([]string{}, environ...) // nil would mean this process's own
	cmd.WaitDelay = 200 * time.Millisecond
	detach(cmd)
	return cmd
}
