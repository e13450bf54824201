package secret

import (
	"errors"
	"os/exec"
	"testing"
)

func TestAMacsRefusalIsNotAMissingKeychain(t *testing.T) {
	for status, want := range map[string]error{"36": ErrLocked, "51": ErrLocked, "128": ErrLocked, "1": ErrUnavailable} {
		if err := classify(exec.CommandContext(t.Context(), "sh", "-c", "exit "+status).Run()); !errors.Is(err, want) {
			t.Errorf("exit status %s: got %v, want %v", status, err, want)
		}
	}
}
