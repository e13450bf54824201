package api

import (
	"context"

	"deskhand/backend/aside"
	"deskhand/backend/desktop"
)

// Damage tells of the damaged files that were set aside.
type Damage struct {
	Desktop desktop.Shell
	DataDir string
}

// ListFiles returns those that the user has not dismissed.
func (s *Damage) ListFiles(context.Context) ([]aside.File, error) {
	return aside.Unseen(s.DataDir), nil
}

// Reveal shows the latest of them in the file manager.
func (s *Damage) Reveal(context.Context) error {
	files := aside.Unseen(s.DataDir)
	if len(files) == 0 {
		return nil
	}
	return s.Desktop.Reveal(files[len(files)-1].Path)
}

// Dismiss ends the telling, and keeps the files.
func (s *Damage) Dismiss(context.Context) error { return aside.Dismiss(s.DataDir) }
