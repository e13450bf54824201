package sandbox

import (
	"context"
	"fmt"

	"deskhand/backend/fault"
	"deskhand/backend/fspath"
	"deskhand/backend/process"
)

// Why the sandbox was not repaired.
var (
	ErrCannotRepair   = fault.New("sandbox:cannotRepair")
	ErrRepairDeclined = fault.New("sandbox:repairDeclined")
	ErrRepairFailed   = fault.New("sandbox:repairFailed")
)

// pkexecDismissed is pkexec's exit status when its password prompt is closed.
const pkexecDismissed = 126

// Fix is how to get the sandbox to start.
type Fix struct {
	// Line can be pasted into a terminal. It is empty if no fix is known.
	Line string `json:"line"`
	// Runnable means that the system can ask for the password, so [Service.Repair] works.
	Runnable bool `json:"runnable"`

	script string
}

// installers hold the script for each package manager. One broken source of
// packages fails "apt-get update", and must not stop the rest.
var installers = []struct{ program, script string }{
	{"apt-get", "apt-get update; apt-get install -y bubblewrap socat"},
	{"dnf", "dnf install -y bubblewrap socat"},
	{"zypper", "zypper --non-interactive install bubblewrap socat"},
	{"pacman", "pacman -S --needed --noconfirm bubblewrap socat"},
}

// appArmorScript lets bubblewrap, and nothing else, create user namespaces.
const appArmorScript = `printf '%s\n' 'abi <abi/4.0>,' 'profile bwrap /usr/bin/bwrap flags=(unconfined) {' '  userns,' '}' ` +
	`> /etc/apparmor.d/deskhand-bwrap && apparmor_parser --replace /etc/apparmor.d/deskhand-bwrap`

// FixFor returns the fix for a cause on this computer.
func (s *Service) FixFor(cause Cause) Fix {
	var script string
	if cause == CauseNamespaces && fspath.Exists("/etc/apparmor.d/abi/4.0") {
		script = appArmorScript
	}
	for _, installer := range installers {
		if cause == CauseMissing && s.lookPath(installer.program) != "" {
			script = installer.script
			break
		}
	}
	if script == "" {
		return Fix{}
	}
	return Fix{Line: `sudo sh -c "` + script + `"`, Runnable: s.lookPath("pkexec") != "", script: script}
}

// Repair runs the fix for a cause, and has chats try the sandbox again. The
// system asks for the password in a window of its own; Deskhand never sees it.
func (s *Service) Repair(ctx context.Context, cause Cause) error {
	fix := s.FixFor(cause)
	if !fix.Runnable {
		return ErrCannotRepair
	}
	// pkexec replaces PATH with the system's own before it runs the script.
	cmd := process.Command(ctx, s.lookPath("pkexec"), "--disable-internal-agent", "/bin/sh", "-c", fix.script)
	cmd.Env = s.host.Keyless()
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		s.publish(Changed{})
		return nil
	case cmd.ProcessState.ExitCode() == pkexecDismissed:
		return ErrRepairDeclined
	default:
		return ErrRepairFailed.Wrap(fmt.Errorf("%w\n%s", err, output))
	}
}
