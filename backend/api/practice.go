package api

import (
	"context"

	"deskhand/backend/chat"
	"deskhand/backend/history"
	"deskhand/backend/practice"
)

// Practice starts chats with the scripted model.
type Practice struct {
	Samples *practice.Practice
	Chats   *chat.Manager
}

// Start opens an empty practice chat in a fresh sample folder.
func (s *Practice) Start(ctx context.Context) (history.ChatID, error) {
	folder, err := s.Samples.NewFolder()
	if err != nil {
		return "", err
	}
	return s.Chats.NewPracticeChat(ctx, folder)
}
