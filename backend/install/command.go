package install

import (
	"context"
	"os/exec"
	"time"

	"deskhand/backend/process"
)

// command prepares a short-lived program that does not outlast ctx, even if
// it leaves a child holding its output open.
func command(ctx context.Context, environ []string, path string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, path, args...)
	cmd.Env = append([]string{}, environ...) // nil would mean this process's own
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}
