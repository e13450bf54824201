package sandbox

import (
	"cmp"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
)

//go:embed seal.sh
var sealScript string

// envFile names a script that the engine has the shell run before each command.
const envFile = "CLAUDE_ENV_FILE"

// preamble is our envFile. It also runs the one that it takes the place of.
const preamble = `[ "$SANDBOX_RUNTIME" != 1 ] || /bin/sh "$DESKHAND_SEAL"
[ ! -r "$DESKHAND_ENV_FILE" ] || . "$DESKHAND_ENV_FILE"
`

// writeSeal puts the scripts where commands can read them, and not change them.
func (s *Service) writeSeal() error {
	if err := os.MkdirAll(s.places.seal, 0o700); err != nil {
		return err
	}
	return errors.Join(
		atomic.WriteFile(filepath.Join(s.places.seal, "preamble.sh"), strings.NewReader(preamble)),
		atomic.WriteFile(filepath.Join(s.places.seal, "seal.sh"), strings.NewReader(sealScript)),
	)
}

// sealEnv returns the variables that keep a hidden folder from swallowing writes.
func (s *Service) sealEnv() (object, error) {
	if runtime.GOOS != "linux" {
		return object{}, nil
	}
	if !s.sealed.Load() {
		if err := s.writeSeal(); err != nil {
			return nil, err
		}
		s.sealed.Store(true)
	}
	return object{
		envFile:             filepath.Join(s.places.seal, "preamble.sh"),
		"DESKHAND_SEAL":     filepath.Join(s.places.seal, "seal.sh"),
		"DESKHAND_ENV_FILE": cmp.Or(s.userSource().settings.Get("env."+envFile).Str, s.host.Getenv(envFile)),
		"SANDBOX_RUNTIME":   "", // the sandbox sets it
	}, nil
}
