package api

import (
	"context"

	"deskhand/backend/account"
)

// Account manages API keys. A key goes in, and never comes back out.
type Account struct {
	Account *account.Service
}

// GetOverview lists the credentials and says which is in use.
func (s *Account) GetOverview(context.Context) (account.Overview, error) {
	return s.Account.Overview(), nil
}

// SaveKey checks a key and keeps it.
func (s *Account) SaveKey(ctx context.Context, entry account.Entry) error {
	return s.Account.Save(ctx, entry)
}

// RemoveKey forgets a key.
func (s *Account) RemoveKey(ctx context.Context, id string) error {
	return s.Account.Remove(ctx, id)
}

// TestCredential fails with the reason why a credential does not work.
func (s *Account) TestCredential(ctx context.Context, id string) error {
	return s.Account.Test(ctx, id)
}

// UseCredential switches to a credential.
func (s *Account) UseCredential(_ context.Context, id string) error {
	return s.Account.Use(id)
}

// GetClaudeCodeSignIn returns what Claude Code itself signs in with, if anything.
func (s *Account) GetClaudeCodeSignIn(ctx context.Context) (*account.InUse, error) {
	return s.Account.ClaudeCodeSignIn(ctx)
}
