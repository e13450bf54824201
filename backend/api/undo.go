package api

import (
	"context"

	"deskhand/backend/history"
	"deskhand/backend/rewind"
	"deskhand/backend/timeline"
)

// Undo serves the Changes panel, the Rewind dialog and undo's settings.
type Undo struct {
	Rewind *rewind.Service
}

// GetOverview returns what each of a chat's turns changed, and its rewinds.
func (s *Undo) GetOverview(ctx context.Context, chat history.ChatID) (rewind.Overview, error) {
	return s.Rewind.Overview(ctx, chat)
}

// ReviewChanges lists the changes of one turn or, with no prompt, of the whole chat.
func (s *Undo) ReviewChanges(ctx context.Context, chat history.ChatID, prompt timeline.ItemID) (rewind.Review, error) {
	return s.Rewind.Review(ctx, chat, prompt)
}

// CompareVersions shows one change in detail.
func (s *Undo) CompareVersions(ctx context.Context, before, after rewind.Version) (rewind.Comparison, error) {
	return s.Rewind.Compare(ctx, before, after)
}

// PreviewRewind says what a rewind would do.
func (s *Undo) PreviewRewind(ctx context.Context, chat history.ChatID, target rewind.Target) (rewind.Preview, error) {
	return s.Rewind.Preview(ctx, chat, target)
}

// ApplyRewind carries out a previewed rewind.
func (s *Undo) ApplyRewind(ctx context.Context, chat history.ChatID, target rewind.Target, decision rewind.Decision) (rewind.Rewound, error) {
	return s.Rewind.Apply(ctx, chat, target, decision)
}

// GetSpace returns what checkpoints use, and may use.
func (s *Undo) GetSpace(context.Context) (rewind.Space, error) {
	return s.Rewind.Space(), nil
}

// SetBudget limits the disk space of checkpoints, dropping the oldest at once.
func (s *Undo) SetBudget(ctx context.Context, bytes int64) error {
	return s.Rewind.SetBudget(ctx, bytes)
}

// AskAgain forgets the answer about a folder's uncovered files.
func (s *Undo) AskAgain(_ context.Context, folder string) error {
	return s.Rewind.AskAgain(folder)
}
