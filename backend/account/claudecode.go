package account

import (
	"context"
	"fmt"

	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
	"deskhand/backend/host"
)

// ErrNotSignedIn means that Claude Code has no credential of its own.
var ErrNotSignedIn = fault.New("account:notSignedIn")

// ClaudeCodeSignIn asks the engine what it would use if Deskhand gave it no
// key. It returns nil if there is nothing. No token passes through Deskhand.
func (s *Service) ClaudeCodeSignIn(ctx context.Context) (*InUse, error) {
	engine, err := s.install.Engine(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, checkLimit)
	defer cancel()
	engine.Environ = host.Without(engine.Environ, host.KeyVariable)
	cmd := engine.Command(ctx, "auth", "status")
	cmd.Dir = s.host.DataDir // no project's settings apply here
	out, err := cmd.Output() // it exits with 1 when signed out
	status := gjson.ParseBytes(out)
	if signedIn := status.Get("loggedIn"); !signedIn.Exists() {
		return nil, fmt.Errorf("ask Claude Code for its sign-in: %w", ErrNotSignedIn.Wrap(err))
	} else if !signedIn.Bool() {
		return nil, nil
	}
	return &InUse{
		Source:       SourceClaudeCode,
		APIKeySource: status.Get("apiKeySource").Str,
		TokenSource:  status.Get("authMethod").Str,
		Provider:     status.Get("apiProvider").Str,
		Email:        status.Get("email").Str,
		Organization: status.Get("orgName").Str,
		Subscription: status.Get("subscriptionType").Str,
	}, nil
}
