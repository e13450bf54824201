//go:build unix

package claude

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	"deskhand/backend/process"
)

//go:embed sweep.sh
var sweepScript string

// appMark starts the mark of every engine that this process runs.
var appMark = rand.Text()

// watchdog starts the sweep that follows this process's end, however it ends:
// the script waits on a pipe that only this process holds open.
var watchdog = sync.OnceValues(func() (io.Closer, error) {
	cmd := sweep(appMark)
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return lifeline, cmd.Start()
})

func sweep(mark string) *exec.Cmd {
	cmd := process.Command(context.Background(), "/bin/sh", "-c", sweepScript, "deskhand-sweep", mark) // it ends by itself
	cmd.Env = []string{"PATH=/usr/bin:/bin:/run/current-system/sw/bin"}
	return cmd
}

// tree is an engine's process and everything that it starts.
type tree struct {
	process *os.Process
	mark    string
}

// startTree hands over the key through a pipe: an unsandboxed command could
// read a variable from the engine's own entry in /proc.
func startTree(cmd *exec.Cmd, apiKey string) (*tree, error) {
	if _, err := watchdog(); err != nil {
		return nil, fmt.Errorf("start the watchdog: %w", err)
	}
	if apiKey != "" {
		theirs, ours, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer theirs.Close()
		_, err = ours.WriteString(apiKey)
		if err = errors.Join(err, ours.Close()); err != nil {
			return nil, err
		}
		cmd.ExtraFiles = slices.Insert(cmd.ExtraFiles, 0, theirs)
		cmd.Env = append(cmd.Env, "CLAUDE_CODE_API_KEY_FILE_DESCRIPTOR=3")
	}
	mark := appMark + "-" + rand.Text()
	cmd.Env = append(cmd.Env, "DESKHAND_ENGINE="+mark)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{process: cmd.Process, mark: mark}, nil
}

// terminate asks the engine to end its commands and exit.
func (t *tree) terminate(stdin io.Closer) {
	_ = t.process.Signal(syscall.SIGTERM) // fails only if it has exited
	_ = stdin.Close()                     // reaches an engine behind a launcher
}

func (t *tree) kill() {
	if err := sweep(t.mark).Run(); err != nil {
		slog.Warn("end an engine's processes", "error", err)
	}
	_ = t.process.Kill() // fails only if it has exited
}

func (*tree) release() {}
