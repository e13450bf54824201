package rewind

import (
	"context"
	"errors"
	"maps"
	"slices"

	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// DefaultBudgetBytes is the disk space that checkpoints may take.
const DefaultBudgetBytes = 10e9

// ErrBudget refuses a budget that is not a positive size.
var ErrBudget = fault.New("undo:budget")

type preferences struct {
	BudgetBytes int64             `json:"budgetBytes"`
	Folders     map[string]choice `json:"folders"`
}

// Space is what Settings shows of undo.
type Space struct {
	UsedBytes   int64 `json:"usedBytes"`
	BudgetBytes int64 `json:"budgetBytes"`
	// Folders are those with files that undo does not cover.
	Folders []PartlyCovered `json:"folders"`
}

// PartlyCovered is the user's answer about one folder.
type PartlyCovered struct {
	Folder  string `json:"folder"`
	Files   int    `json:"files"`
	AskEach bool   `json:"askEach"`
}

// SpaceChanged reports that [Space] changed, and that checkpoints may be gone.
type SpaceChanged struct{}

// EventName implements event.Event.
func (SpaceChanged) EventName() string { return "undo.spaceChanged" }

// Space reports what checkpoints use.
func (r *Recorder) Space() Space {
	prefs := r.prefs.Get()
	space := Space{UsedBytes: r.store.UsedBytes(), BudgetBytes: prefs.BudgetBytes}
	for _, folder := range slices.Sorted(maps.Keys(prefs.Folders)) {
		space.Folders = append(space.Folders, PartlyCovered{folder, len(prefs.Folders[folder].Paths), prefs.Folders[folder].AskEach})
	}
	return space
}

// SetBudget saves a new budget, and returns once checkpoints are trimmed to it.
func (r *Recorder) SetBudget(ctx context.Context, bytes int64) error {
	if bytes <= 0 {
		return ErrBudget
	}
	if err := r.prefs.Update(func(p *preferences) { p.BudgetBytes = bytes }); err != nil {
		return err
	}
	defer r.publish(SpaceChanged{})
	return r.trim(ctx)
}

// AskAgain forgets the user's answer about a folder's uncovered files.
func (r *Recorder) AskAgain(folder string) error {
	defer r.publish(SpaceChanged{})
	return r.prefs.Update(func(p *preferences) { delete(p.Folders, folder) })
}

// trim goes a tenth below the budget, so that it is not needed after every turn.
func (r *Recorder) trim(ctx context.Context) error {
	budget := r.prefs.Get().BudgetBytes
	if r.store.UsedBytes() <= budget {
		return nil
	}
	r.mu.Lock()
	keep := []string{r.lastTurn}
	for _, c := range r.chats {
		if c.inTurn || c.restoring || c.background || len(c.tools) > 0 {
			keep = append(keep, c.turn)
		}
	}
	r.mu.Unlock()
	defer r.publish(SpaceChanged{})
	return r.store.Trim(ctx, budget-budget/10, slices.DeleteFunc(keep, func(turn string) bool { return turn == "" }))
}

func (r *Recorder) trimSoon() {
	r.background("trim checkpoints", func(ctx context.Context) error {
		if !r.trimming.TryLock() {
			return nil
		}
		defer r.trimming.Unlock()
		return r.trim(ctx)
	})
}

// ForgetDeleted removes, in the background, the checkpoints of every chat that
// no longer exists, and the content that only they held.
func (r *Recorder) ForgetDeleted() {
	r.background("forget the checkpoints of deleted chats", func(ctx context.Context) error {
		chats, err := r.store.Chats(ctx)
		if err != nil {
			return err
		}
		return r.forget(ctx, slices.DeleteFunc(chats, func(id string) bool {
			return !r.isPurged(ctx, history.ChatID(id)) || r.drained(ctx, history.ChatID(id)) != nil
		}))
	})
}

// isPurged is false for a chat whose deletion can still be undone, also if that
// happens between two of the questions.
func (r *Recorder) isPurged(ctx context.Context, id history.ChatID) bool {
	absent := func() bool {
		_, err := r.history.Chat(ctx, id)
		return errors.Is(err, history.ErrNoChat)
	}
	if !absent() {
		return false
	}
	hidden, err := r.history.Deleted(ctx)
	return err == nil && !slices.Contains(hidden, id) && absent()
}

func (r *Recorder) forget(ctx context.Context, chats []string) error {
	if len(chats) == 0 {
		return nil
	}
	defer r.publish(SpaceChanged{})
	return r.store.Forget(ctx, chats...)
}
