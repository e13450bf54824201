package api

import (
	"context"

	"deskhand/backend/desktop"
	"deskhand/backend/history"
	"deskhand/backend/preview"
)

// Previews serves the Files panel and the file names in answers.
type Previews struct {
	Folders func(context.Context, history.ChatID) ([]string, error)
	Desktop desktop.Shell
}

// ViewPath lists a folder of the chat's, or previews a file.
func (s *Previews) ViewPath(ctx context.Context, chat history.ChatID, path string) (preview.View, error) {
	folders, err := s.Folders(ctx, chat)
	if err != nil {
		return preview.View{}, err
	}
	return preview.Folders(folders).View(path)
}

// FindMentioned returns, for each name, the path that it stands for or "".
func (s *Previews) FindMentioned(ctx context.Context, chat history.ChatID, names []string) ([]string, error) {
	folders, err := s.Folders(ctx, chat)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = preview.Folders(folders).Mentioned(name)
	}
	return paths, nil
}

// OpenPath hands a file to the system's own program. One that might run is only revealed.
func (s *Previews) OpenPath(ctx context.Context, chat history.ChatID, path string) error {
	folders, err := s.Folders(ctx, chat)
	if err != nil {
		return err
	}
	return preview.Folders(folders).Open(s.Desktop, path)
}

// RevealPath shows a file in its folder.
func (s *Previews) RevealPath(ctx context.Context, chat history.ChatID, path string) error {
	folders, err := s.Folders(ctx, chat)
	if err != nil {
		return err
	}
	return preview.Folders(folders).Reveal(s.Desktop, path)
}
