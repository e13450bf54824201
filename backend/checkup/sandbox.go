package checkup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/sandbox"
)

// Why there is no sandbox, and why none was installed.
var (
	ErrSandboxOff      = fault.New("setup:sandboxOff")
	ErrSandboxDenied   = fault.New("setup:sandboxDenied")
	ErrToolsMissing    = fault.New("setup:sandboxToolsMissing")
	ErrCannotInstall   = fault.New("setup:cannotInstall")
	ErrInstallDeclined = fault.New("setup:installDeclined")
	ErrInstallFailed   = fault.New("setup:installFailed")
)

// pkexecDismissed is pkexec's exit status when its password prompt is closed.
const pkexecDismissed = 126

// installers hold the fixed script for each package manager. The two packages
// have the same names everywhere.
var installers = []struct{ program, script string }{
	{"apt-get", "apt-get update; apt-get install -y bubblewrap socat"},
	{"dnf", "dnf install -y bubblewrap socat"},
	{"zypper", "zypper --non-interactive install bubblewrap socat"},
	{"pacman", "pacman -S --needed --noconfirm bubblewrap socat"},
}

func (s *Service) checkSandbox(ctx context.Context) error {
	state, err := s.Sandbox(ctx)
	switch {
	case err != nil || state.Status == sandbox.StatusOn:
		return err
	case state.Cause == sandbox.CauseMissing:
		return ErrToolsMissing.Wrap(errors.New(state.Reason))
	case state.Cause == sandbox.CauseNamespaces:
		return ErrSandboxDenied.Wrap(errors.New(state.Reason))
	default:
		return ErrSandboxOff.Wrap(errors.New(state.Reason))
	}
}

// InstallSandbox installs bubblewrap and socat. The system asks for the
// password in a window of its own; Deskhand never sees it.
func (s *Service) InstallSandbox(ctx context.Context) error {
	pkexec := lookUp(s.Host.Environ, "pkexec")
	for _, installer := range installers {
		if pkexec == "" || lookUp(s.Host.Environ, installer.program) == "" {
			continue
		}
		// pkexec replaces PATH with the system's own before it runs the script.
		cmd := exec.CommandContext(ctx, pkexec, "--disable-internal-agent", "/bin/sh", "-c", installer.script) //nolint:gosec // The script is a constant.
		cmd.Env = host.Without(s.Host.Environ, "ANTHROPIC_API_KEY")
		out, err := cmd.CombinedOutput()
		switch {
		case err == nil:
			s.Installed()
			return nil
		case cmd.ProcessState.ExitCode() == pkexecDismissed:
			return ErrInstallDeclined
		default:
			return ErrInstallFailed.Wrap(fmt.Errorf("%w\n%s", err, out))
		}
	}
	return ErrCannotInstall
}

// lookUp returns the path of a program on environ's PATH, or "".
func lookUp(environ []string, program string) string {
	for _, folder := range filepath.SplitList(host.Host{Environ: environ}.Getenv("PATH")) {
		path := filepath.Join(folder, program)
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}
