package api

import (
	"context"

	"deskhand/backend/desktop"
)

// Shell is the window system's part in every screen.
type Shell struct {
	Desktop desktop.Shell
	Home    string
}

// GetHome returns the user's home folder.
func (s *Shell) GetHome(context.Context) (string, error) {
	return s.Home, nil
}

// PickFolder returns the folder that the user chose, or "" if they cancelled.
func (s *Shell) PickFolder(_ context.Context, title string) (string, error) {
	return s.Desktop.PickFolder(title)
}

// PickFiles returns the files that the user chose, or none if they cancelled.
// Patterns such as "*.zip" narrow the choice.
func (s *Shell) PickFiles(_ context.Context, title string, patterns []string) ([]string, error) {
	return s.Desktop.PickFiles(title, patterns...)
}

// OpenLink opens a web or mail address in the system's own program.
func (s *Shell) OpenLink(_ context.Context, link string) error {
	safe, err := desktop.SafeURL(link)
	if err != nil {
		return err
	}
	return s.Desktop.OpenURL(safe)
}

// Copy puts text on the clipboard.
func (s *Shell) Copy(_ context.Context, text string) error {
	return s.Desktop.Copy(text)
}
