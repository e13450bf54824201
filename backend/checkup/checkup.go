// Package checkup tests what Deskhand depends on, and describes the set-up for
// whoever helps the user.
package checkup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"deskhand/backend/account"
	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/install"
	"deskhand/backend/network"
	"deskhand/backend/sandbox"
	"deskhand/backend/secret"
)

// Part is something that can be tested.
type Part string

// The parts.
const (
	PartEngine     Part = "engine"
	PartSandbox    Part = "sandbox"
	PartKeychain   Part = "keychain"
	PartConnection Part = "connection"
)

// Service is safe for concurrent use.
type Service struct {
	Version string
	Install *install.Service
	Account *account.Service
	// Sandbox starts an engine as a chat would, and asks it.
	Sandbox func(context.Context) (sandbox.State, error)

	// outcomes holds each Part's latest result, as a code.
	outcomes sync.Map
}

// Check returns what is wrong with a part, or nil.
func (s *Service) Check(ctx context.Context, part Part) (err error) {
	switch part {
	case PartEngine:
		_, err = s.Install.Engine(ctx)
	case PartSandbox:
		err = s.checkSandbox(ctx)
	case PartKeychain:
		err = checkKeychain(ctx)
	case PartConnection:
		err = s.Account.Test(ctx, s.Account.Overview().Active)
	default:
		return fmt.Errorf("no part %q", part)
	}
	outcome := "ok"
	if err != nil {
		outcome = fault.From(err).Code
	}
	s.outcomes.Store(part, outcome)
	return err
}

func checkKeychain(ctx context.Context) error {
	name, value := "check-"+rand.Text(), rand.Text()
	if err := secret.Set(ctx, name, value); err != nil {
		return err
	}
	got, err := secret.Get(ctx, name)
	if err == nil && got != value {
		err = secret.ErrUnavailable
	}
	return errors.Join(err, secret.Delete(ctx, name))
}

// Diagnostics is built only from versions, codes and yes-or-no facts. It quotes
// no log, error, path, name or address, as any of those can hold a secret or chat text.
func (s *Service) Diagnostics(ctx context.Context) string {
	var text strings.Builder
	line := func(name string, value any) { fmt.Fprintf(&text, "%s: %v\n", name, value) }
	line("Deskhand", s.Version)
	line("System", runtime.GOOS+"/"+runtime.GOARCH)
	engine := s.Install.Status()
	line("Engine", fmt.Sprintf("%s (%s; pinned %s)", engine.Version, engine.Origin, engine.Pinned))
	overview := s.Account.Overview()
	line("Keys", len(overview.Keys))
	if overview.InUse != nil {
		line("Credential", overview.InUse.Source)
	}
	if environ, err := s.Install.Environ(ctx); err == nil {
		for _, name := range append([]string{"ANTHROPIC_BASE_URL", "CLAUDE_CONFIG_DIR", "DESKHAND_DATA_DIR", "WAYLAND_DISPLAY"}, network.Variables...) {
			if (host.Host{Environ: environ}).Getenv(name) != "" {
				line(name, "set")
			}
		}
	}
	for _, part := range []Part{PartEngine, PartSandbox, PartKeychain, PartConnection} {
		if outcome, checked := s.outcomes.Load(part); checked {
			line("Check "+string(part), outcome)
		}
	}
	return text.String()
}
