package api

import (
	"context"
	"time"

	"deskhand/backend/backup"
	"deskhand/backend/desktop"
	"deskhand/backend/history"
)

// Data is the "Your data" page. After Restore or Erase the page reloads itself.
type Data struct {
	Desktop desktop.Shell
	Backup  *backup.Service
}

// Places says where data is stored.
type Places struct {
	DataDir   string `json:"dataDir"`
	ClaudeDir string `json:"claudeDir"`
}

// GetPlaces returns the folders that hold data.
func (s *Data) GetPlaces(context.Context) (Places, error) {
	return Places{DataDir: s.Backup.Host.DataDir, ClaudeDir: s.Backup.Host.ClaudeDir}, nil
}

// BackUp asks where to write a backup. It returns the path, or "" if the user cancelled.
func (s *Data) BackUp(ctx context.Context, title string) (string, error) {
	path, err := s.Desktop.PickSavePath(title, "Deskhand "+time.Now().Format(time.DateOnly)+".deskhand")
	if path == "" {
		return "", err
	}
	return path, s.Backup.Write(ctx, path)
}

// Restore adds what a backup holds.
func (s *Data) Restore(ctx context.Context, path string) (history.Merged, error) {
	return s.Backup.Restore(ctx, path)
}

// Erase removes Deskhand's data, its keys and the transcripts that it started.
func (s *Data) Erase(ctx context.Context) error {
	return s.Backup.Erase(ctx)
}
