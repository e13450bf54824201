package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/process"
)

// Status says whether commands run inside a sandbox.
type Status string

// The status is StatusUnknown until an engine has reported it.
const (
	StatusUnknown Status = "unknown"
	StatusOn      Status = "on"
	StatusOff     Status = "off"
)

// Cause says why there is no sandbox.
type Cause string

// The causes that have a fix, and CauseOther.
const (
	CauseMissing    Cause = "missing"    // bubblewrap or socat is not installed
	CauseNamespaces Cause = "namespaces" // the system denies user namespaces, as Ubuntu's AppArmor does
	CauseContainer  Cause = "container"  // /proc cannot be mounted
	CauseOther      Cause = "other"
)

// State is the sandbox as the engine reports it.
type State struct {
	Status Status `json:"status"`
	Cause  Cause  `json:"cause,omitzero"`
	// Reason is the engine's own account of why it cannot sandbox.
	Reason string `json:"reason,omitzero"`
}

// Unavailable is the state of an engine that cannot sandbox, for the reason it gave.
func Unavailable(reason string) State {
	state := State{Status: StatusOff, Cause: CauseOther, Reason: strings.TrimSpace(reason)}
	switch {
	case strings.Contains(reason, "not installed") && runtime.GOOS == "linux":
		state.Cause = CauseMissing
	case strings.Contains(reason, "mount proc"):
		state.Cause = CauseContainer
	case strings.Contains(reason, "namespace"), strings.Contains(reason, "uid map"), strings.Contains(reason, "RTM_NEWADDR"):
		state.Cause = CauseNamespaces
	}
	return state
}

// ReadState asks a started engine whether it sandboxes commands.
func (s *Service) ReadState(ctx context.Context, engine *claude.Engine) (State, error) {
	var reply struct {
		Enabled bool   `json:"enabled"`
		Reason  string `json:"unavailable_reason"`
	}
	if err := engine.Request(ctx, "get_sandbox_dialog", struct{}{}, &reply); err != nil {
		return State{Status: StatusUnknown}, fmt.Errorf("read the sandbox's state: %w", err)
	}
	if !reply.Enabled {
		return Unavailable(reply.Reason), nil
	}
	if problem := s.tryBubblewrap(ctx); problem != "" {
		return Unavailable(problem), ctx.Err()
	}
	return State{Status: StatusOn}, nil
}

// tryBubblewrap returns why bubblewrap does not start, or "". The engine only
// checks that it is installed, and would fail every command.
func (s *Service) tryBubblewrap(ctx context.Context) string {
	program := s.lookPath("bwrap")
	if runtime.GOOS != "linux" || program == "" || s.started.Load() {
		return ""
	}
	args := []string{"--unshare-net", "--unshare-pid", "--ro-bind", "/", "/"}
	weaker := s.Bounds(nil, nil).WeakerNested
	if !weaker {
		args = append(args, "--proc", "/proc")
	}
	cmd := process.Command(ctx, program, append(args, "/bin/sh", "-c", ":")...)
	cmd.Env = s.host.Keyless()
	if output, err := cmd.CombinedOutput(); err != nil {
		return cmp.Or(string(output), err.Error())
	}
	s.started.Store(!weaker)
	return ""
}

// lookPath finds a program on the host's PATH, or returns "".
func (s *Service) lookPath(name string) string {
	for _, dir := range filepath.SplitList(s.host.Getenv("PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			return path
		}
	}
	return ""
}
