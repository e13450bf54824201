package api

import (
	"context"

	"deskhand/backend/checkup"
	"deskhand/backend/desktop"
)

// Checkup is the "Check my set-up" page.
type Checkup struct {
	Desktop desktop.Shell
	Checkup *checkup.Service
}

// Check fails with what is wrong with a part.
func (s *Checkup) Check(ctx context.Context, part checkup.Part) error {
	return s.Checkup.Check(ctx, part)
}

// CopyDiagnostics puts a description of the set-up on the clipboard.
func (s *Checkup) CopyDiagnostics(ctx context.Context) error {
	return s.Desktop.Copy(s.Checkup.Diagnostics(ctx))
}

// GetVersion returns Deskhand's own version.
func (s *Checkup) GetVersion(context.Context) (string, error) {
	return s.Checkup.Version, nil
}
