package rewind

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"deskhand/backend/chat"
	"deskhand/backend/checkpoint"
	"deskhand/backend/fault"
	"deskhand/backend/history"
)

var (
	// ErrInTheWay refuses a choice of changes that cannot be taken back together.
	ErrInTheWay = fault.New("undo:inTheWay")
	// ErrNothingChosen refuses a rewind that would do nothing.
	ErrNothingChosen = fault.New("undo:nothingChosen")
)

// Decision is the user's answer to a Preview.
type Decision struct {
	Token        string `json:"token"`
	Files        bool   `json:"files"`
	Conversation bool   `json:"conversation"`
	// Toggled lists the changes, by id, for which the user reversed the default.
	Toggled []string `json:"toggled"`
}

// Rewound is a rewind that was carried out.
type Rewound struct {
	ID   string `json:"id"`
	AtMs int64  `json:"atMs"`
	// Text is the start of the message that it led to.
	Text         string `json:"text"`
	Files        bool   `json:"files"`
	Conversation bool   `json:"conversation"`
	// Changes counts those that were taken back.
	Changes int `json:"changes"`
	// SkippedLinks counts the files that the engine's own rewind left alone.
	SkippedLinks int `json:"skippedLinks,omitzero"`
	// Recent marks the newest rewind, until another message is sent.
	Recent bool `json:"recent,omitzero"`
	// Message is the whole of the one that left the conversation, for the user to
	// change and send again. Only Apply sets it.
	Message *chat.Draft `json:"message,omitzero"`
}

// record is what the checkpoint store keeps of a rewind.
type record struct {
	Rewound
	Session     string `json:"session"`     // the chat's, before the rewind
	PromptsLeft int    `json:"promptsLeft"` // in the chat, after it
	LastTurn    string `json:"lastTurn"`
	Undoes      string `json:"undoes,omitzero"`
	Late        bool   `json:"late,omitzero"` // it undid a rewind after further turns
}

const rewindPrefix = "rewind-"

func isRewind(turn string) bool { return strings.HasPrefix(turn, rewindPrefix) }

// Apply stops the chat and carries out a rewind: all of it, or on error none.
// It fails with checkpoint.ErrStale if it would not do what was previewed.
func (s *Service) Apply(ctx context.Context, id history.ChatID, target Target, decision Decision) (Rewound, error) {
	s.applying.Lock()
	defer s.applying.Unlock()
	if err := s.live.Halt(ctx, id); err != nil {
		return Rewound{}, err
	}
	p, err := s.plan(ctx, id, target)
	if err != nil {
		return Rewound{}, err
	}
	job := checkpoint.Job{ID: uuid.NewString(), Chat: string(id), Changes: map[string][]checkpoint.Change{}}
	var paths []string
	if decision.Files {
		if paths, err = p.choose(ctx, decision, job.Changes); err != nil {
			return Rewound{}, err
		}
	}
	r := p.record(rewindPrefix+job.ID, len(paths), decision.Conversation && p.Conversation)
	if !r.Files && !r.Conversation {
		return Rewound{}, ErrNothingChosen
	}
	if job.Note, err = json.Marshal(r); err != nil {
		return Rewound{}, err
	}
	// What the engine writes cannot be rolled back. After it, a failure leaves
	// the rewind on record, so that the user can undo it.
	var afterEngine error
	job.Commit = func() error {
		if !r.Files || p.Engine == nil {
			return s.moveConversation(ctx, p, &r, target)
		}
		if r.SkippedLinks, afterEngine = s.rewindByEngine(ctx, id, target.Prompt); afterEngine == nil {
			afterEngine = s.moveConversation(ctx, p, &r, target)
		}
		return nil
	}

	defer s.publish(Changed{Chat: id})
	if err := s.restore(ctx, p, r, job); err != nil {
		return Rewound{}, errors.Join(err, s.revert(context.WithoutCancel(ctx), id, r))
	}
	if r.Files {
		if err := s.recount(ctx, p.view); err != nil {
			slog.Warn("count what a rewind took back", "chat", id, "error", err)
		}
	}
	if r.Files && !r.Conversation {
		if err := s.live.Tell(ctx, id, tidings(paths, p.undoes != nil)); err != nil {
			slog.Warn("tell the model of a rewind", "chat", id, "error", err)
		}
	}
	return r.Rewound, afterEngine
}

// moveConversation also notes in r the message that it takes out.
func (s *Service) moveConversation(ctx context.Context, p *plan, r *record, target Target) error {
	if !r.Conversation {
		return nil
	}
	id := p.view.chat.ID
	if p.undoes != nil {
		return s.history.SwitchSession(ctx, id, p.undoes.Session)
	}
	message, err := s.drafts.FromMessage(ctx, id, target.Prompt, id)
	if err != nil {
		return err
	}
	r.Message = &message
	_, err = s.history.Branch(ctx, id, target.Prompt)
	return err
}

// choose fills in the changes that a decision calls for, and names their paths.
func (p *plan) choose(ctx context.Context, decision Decision, into map[string][]checkpoint.Change) (paths []string, err error) {
	if p.Problem != nil {
		return nil, p.Problem
	}
	toggled := map[string]bool{}
	for _, id := range decision.Toggled {
		toggled[id] = true
	}
	for _, f := range p.folders {
		var chosen []*row
		for _, r := range f.rows {
			id := r.id()
			if !r.standing.isFixed() && toggled[id] != r.standing.isDefault() {
				chosen, paths = append(chosen, r), append(paths, shownPath(p.view.folder, f.folder, r.path))
			}
			delete(toggled, id)
		}
		changes, blocked, err := f.steps(ctx, chosen)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(chosen, func(r *row) bool { return blocked[r] != "" }); i >= 0 {
			return nil, ErrInTheWay.With("name", key(chosen[i].path))
		}
		if len(changes) > 0 {
			into[f.folder] = changes
		}
	}
	if decision.Token != p.Token || len(toggled) > 0 {
		return nil, checkpoint.ErrStale
	}
	if p.Engine != nil {
		paths = append(paths, p.Engine.Files...)
	}
	return paths, nil
}

func (p *plan) record(id string, changes int, conversation bool) record {
	const excerptRunes = 120
	text := []rune(p.Text)
	r := record{
		Rewound: Rewound{
			ID: id, AtMs: time.Now().UnixMilli(), Text: string(text[:min(len(text), excerptRunes)]),
			Files: changes > 0, Conversation: conversation, Changes: changes,
		},
		Session: p.view.chat.Session, PromptsLeft: len(p.view.prompts) - p.Messages, LastTurn: p.view.lastTurn(),
	}
	if p.undoes != nil {
		r.Undoes, r.Late = p.undoes.ID, p.undoes.LastTurn != r.LastTurn || p.Messages > 0
	}
	return r
}

// restore runs the job between two checkpoints of its own, from which it can be undone.
func (s *Service) restore(ctx context.Context, p *plan, r record, job checkpoint.Job) error {
	if !r.Files {
		return s.store.Restore(ctx, job)
	}
	id, folders := p.view.chat.ID, slices.Collect(maps.Keys(job.Changes))
	if p.Engine != nil {
		folders = append(folders, p.view.folder)
	}
	defer func() {
		ctx := context.WithoutCancel(ctx)
		_, _ = s.look(ctx, id, nil, func(c *tracked) { c.restoring, c.turn = false, "" })
		s.change(id, func(*tracked) {})
	}()
	failures, err := s.look(ctx, id, folders, func(c *tracked) { c.restoring, c.turn = true, r.ID })
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if failures[folder] != nil {
			return failures[folder]
		}
	}
	// Other chats at work here must not take the rewind's changes for their own.
	if err := s.await(ctx, s.change(id, func(*tracked) {})...); err != nil {
		return err
	}
	if p.Engine != nil && s.inGap(id, p.view.folder, p.Engine.Files) {
		return ErrNotCovered
	}
	return s.store.Restore(ctx, job)
}

// revert puts the conversation back where it was before a rewind that failed.
// A record can outlive its failure, so a chat that has gone on since is left alone.
func (r *Recorder) revert(ctx context.Context, id history.ChatID, failed record) error {
	stored, err := r.history.Chat(ctx, id)
	if err != nil || !failed.Conversation || stored.Session == failed.Session {
		return ignoreUnstored(err)
	}
	if prompts, err := r.history.Prompts(ctx, id); err != nil || failed.Undoes == "" && len(prompts) > failed.PromptsLeft {
		return err
	}
	return r.history.SwitchSession(ctx, id, failed.Session)
}

// Recover finishes or rolls back any rewind that a crash interrupted.
func (r *Recorder) Recover(ctx context.Context) error {
	return r.store.Recover(ctx, func(restore checkpoint.Record) error {
		var failed record
		if err := json.Unmarshal(restore.Note, &failed); err != nil {
			return err
		}
		return r.revert(ctx, history.ChatID(restore.Chat), failed)
	})
}

// tidings tells the model that files are no longer as it left them.
func tidings(paths []string, undoing bool) string {
	const named = 40
	what := "rewound these files to an earlier state, so your changes to them are gone"
	if undoing {
		what = "undid an earlier rewind, so these files are back as they were before it"
	}
	list := fmt.Sprintf("%q", paths[:min(len(paths), named)])
	if len(paths) > named {
		list += fmt.Sprintf(" and %d more", len(paths)-named)
	}
	return fmt.Sprintf("The user %s: %s. Look at them again before you rely on what they hold.", what, list)
}
