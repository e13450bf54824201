package rewind

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"deskhand/backend/chat"
	"deskhand/backend/checkpoint"
	"deskhand/backend/claude"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// Chats is what a rewind needs of live chats.
type Chats interface {
	Halt(ctx context.Context, id history.ChatID) error
	Tell(ctx context.Context, id history.ChatID, text string) error
	WithEngine(ctx context.Context, id history.ChatID, use func(*claude.Engine) error) error
}

// Drafts turns a sent message back into a draft.
type Drafts interface {
	FromMessage(ctx context.Context, from history.ChatID, prompt timeline.ItemID, into history.ChatID) (chat.Draft, error)
}

// Service shows and takes back what a Recorder has recorded.
type Service struct {
	*Recorder
	live   Chats
	drafts Drafts
	// applying lets one rewind run at a time, in whichever chat.
	applying sync.Mutex
}

// NewService returns the service for a recorder.
func NewService(r *Recorder, live Chats, drafts Drafts) *Service {
	return &Service{Recorder: r, live: live, drafts: drafts}
}

// view is a chat as undo sees it.
type view struct {
	chat      history.Chat
	folder    string // resolved
	prompts   []timeline.Item
	promptIDs []string
	turns     []checkpoint.Turn // rewinds among them, oldest first
	rewinds   []record
}

// depth says how much of a view is wanted. A glance leaves out the folder and,
// but for a fork, the prompts: it is taken whenever a chat is opened.
type depth bool

const (
	glance depth = false
	whole  depth = true
)

func (s *Service) view(ctx context.Context, id history.ChatID, wanted depth) (v view, err error) {
	if v.chat, err = s.history.Chat(ctx, id); err != nil {
		return v, err
	}
	if wanted == whole {
		v.folder = s.workingFolder(ctx, id, v.chat.Folder)
	}
	if wanted == whole || v.chat.ForkedFrom != "" {
		if v.prompts, err = s.history.Prompts(ctx, id); err != nil {
			return v, err
		}
	}
	for _, prompt := range v.prompts {
		v.promptIDs = append(v.promptIDs, string(prompt.ID))
	}
	if v.turns, err = s.store.Turns(ctx, string(id), v.promptIDs); err != nil {
		return v, err
	}
	restores, err := s.store.Restores(ctx, string(id))
	if err != nil {
		return v, err
	}
	v.rewinds = make([]record, len(restores))
	for i, restore := range restores {
		if err := json.Unmarshal(restore.Note, &v.rewinds[i]); err != nil {
			return v, err
		}
	}
	return v, nil
}

// ignoreUnstored lets a chat in which nothing has been sent have no changes.
func ignoreUnstored(err error) error {
	if errors.Is(err, history.ErrNoChat) {
		return nil
	}
	return err
}

// lastTurn is the newest turn that was not a rewind.
func (v view) lastTurn() string {
	for _, turn := range slices.Backward(v.turns) {
		if !isRewind(turn.ID) {
			return turn.ID
		}
	}
	return ""
}

// Overview is what the conversation shows of undo.
type Overview struct {
	// Turns holds, by prompt, the turns that changed something.
	Turns map[string]Summary `json:"turns"`
	// Latest is the last of them.
	Latest string `json:"latest,omitzero"`
	// Rewinds are those that can still be undone, newest first.
	Rewinds []Rewound `json:"rewinds"`
}

// Overview returns a chat's turn summaries and rewinds.
func (s *Service) Overview(ctx context.Context, id history.ChatID) (Overview, error) {
	overview := Overview{Turns: map[string]Summary{}}
	v, err := s.view(ctx, id, glance)
	if err != nil {
		return overview, ignoreUnstored(err)
	}
	for _, turn := range v.turns {
		var summary Summary
		if turn.Summary != nil {
			if err := json.Unmarshal(turn.Summary, &summary); err != nil {
				return overview, err
			}
		}
		if summary != (Summary{}) {
			summary.Gone = turn.Gone
			overview.Turns[turn.ID], overview.Latest = summary, turn.ID
		}
	}
	undone := map[string]bool{}
	for _, r := range slices.Backward(v.rewinds) {
		if undone[r.Undoes] = true; undone[r.ID] {
			continue
		}
		// Undoing at once loses nothing. Undoing later may set messages aside,
		// and must then be open to undoing in its turn.
		if r.Undoes == "" || r.Late {
			r.Recent = r.LastTurn == v.lastTurn() && len(overview.Rewinds) == 0
			overview.Rewinds = append(overview.Rewinds, r.Rewound)
		}
	}
	return overview, nil
}
