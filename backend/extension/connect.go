package extension

import (
	"context"
	"log/slog"
	"time"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
)

// ErrSignIn means that a server's sign-in could not be started.
var ErrSignIn = fault.New("extensions:signIn")

// onWatch runs job on the engine that watches folder, and waits for it.
func (s *Service) onWatch(ctx context.Context, folder string, lease time.Duration, job func(context.Context, *claude.Engine) error) error {
	w := s.keepWatch(folder, lease)
	result := make(chan error, 1)
	select {
	case w.jobs <- func(ctx context.Context, engine *claude.Engine) { result <- job(ctx, engine) }:
		return <-result
	case <-w.done:
		if problem := s.report(folder).problem; problem != nil {
			return problem
		}
		return context.Canceled
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Reconnect connects to a server again; how that went shows in List. Chats are
// only troubled with it once it has answered here.
func (s *Service) Reconnect(ctx context.Context, folder, name string) error {
	return s.onWatch(ctx, folder, WatchLease, func(ctx context.Context, engine *claude.Engine) error {
		if err := s.Apply(ctx, folder, engine); err != nil { // drops it, if it stalled
			return err
		}
		s.giveAnotherChance(name)
		if err := s.Apply(ctx, folder, engine); err != nil {
			return err
		}
		s.mu.Lock()
		_, stalledAgain := s.stalled[name]
		s.mu.Unlock()
		if stalledAgain || !s.reconnectQuietly(ctx, engine, name) {
			return nil
		}
		for _, chat := range s.chatLinks(folder, engine) {
			s.reconnectQuietly(ctx, chat.engine, name)
		}
		s.Engines.Refresh() // for the chats that it was withheld from
		return nil
	})
}

// reconnectQuietly leaves the news of a failure to the server's status.
func (s *Service) reconnectQuietly(ctx context.Context, engine *claude.Engine, name string) bool {
	err := engine.ReconnectMCP(ctx, name)
	if err != nil {
		slog.Info("an MCP server did not reconnect", "server", name)
	}
	return err == nil
}

// SignIn starts a server's sign-in and returns the page to open in the browser,
// or "" if none is needed. Running chats connect once the user is through.
func (s *Service) SignIn(ctx context.Context, folder, name string) (address string, err error) {
	err = s.onWatch(ctx, folder, signInLease, func(ctx context.Context, engine *claude.Engine) error {
		var err error
		if address, err = engine.AuthenticateMCP(ctx, name); err != nil {
			return ErrSignIn.Wrap(err)
		}
		return nil
	})
	return address, err
}
