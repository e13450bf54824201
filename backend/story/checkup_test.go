package story

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/checkup"
	"deskhand/backend/enginetest"
	"deskhand/backend/host"
	"deskhand/backend/sandbox"
)

func TestCheckupInstallsTheSandboxThroughThePasswordPrompt(t *testing.T) {
	t.Parallel()
	var bin string
	app := Launch(t, Env("SHELL", ""), func(h host.Host) host.Host {
		bin = filepath.Join(h.Home, "bin")
		return enginetest.Setenv(h, "PATH", bin)
	})
	app.Folder("bin")
	app.Must(os.Symlink("/bin/sh", filepath.Join(bin, "sh")))
	for _, part := range []checkup.Part{checkup.PartEngine, checkup.PartKeychain, checkup.PartConnection} {
		app.Must(app.Checkup.Check(t.Context(), part))
	}
	if err := app.Checkup.Check(t.Context(), checkup.PartSandbox); !errors.Is(err, checkup.ErrToolsMissing) {
		t.Fatalf("without bubblewrap: %v", err)
	}
	if err := app.Sandbox.Repair(t.Context(), sandbox.CauseMissing); !errors.Is(err, sandbox.ErrCannotRepair) {
		t.Errorf("without pkexec: %v", err)
	}

	// A stand-in for the system's prompt, which is dismissed once and then "installs" by linking.
	app.WriteFile(filepath.Join(bin, "dnf"), "")
	app.WriteFile(filepath.Join(bin, "pkexec"), `#!/bin/sh
[ -e "$HOME/asked" ] || { echo "$@$ANTHROPIC_API_KEY" > "$HOME/asked"; exit 126; }
/bin/ln -s /usr/bin/bwrap /usr/bin/socat "$HOME/bin"`)
	app.Until("the prompt to be dismissed", func() bool { // a script that was just written can be busy
		return errors.Is(app.Sandbox.Repair(t.Context(), sandbox.CauseMissing), sandbox.ErrRepairDeclined)
	})
	if asked := app.ReadFile(app.Host.Home, "asked"); !strings.HasSuffix(asked, "dnf install -y bubblewrap socat\n") {
		t.Errorf("the password was asked for %q", asked)
	}
	app.Must(app.Sandbox.Repair(t.Context(), sandbox.CauseMissing))
	app.Must(app.Checkup.Check(t.Context(), checkup.PartSandbox))
}
