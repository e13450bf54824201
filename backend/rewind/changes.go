package rewind

import (
	"cmp"
	"context"
	"encoding/hex"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"deskhand/backend/checkpoint"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// Change is one line of a list of changes.
type Change struct {
	ID       string   `json:"id"`
	Kind     Kind     `json:"kind"`
	Standing Standing `json:"standing"`
	// Path is relative to the chat's own folder, or absolute in an added one.
	Path   string  `json:"path"`
	From   string  `json:"from,omitzero"` // of a move
	Reason string  `json:"reason,omitzero"`
	Before Version `json:"before"`
	After  Version `json:"after"`
	// Added and Removed count lines, in text files.
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// Version is a path at one moment.
type Version struct {
	IsDir  bool   `json:"isDir,omitzero"`
	Target string `json:"target,omitzero"` // of a link
	Bytes  int64  `json:"bytes"`
	// Content names the bytes for Compare, if they are few enough to show.
	Content string `json:"content,omitzero"`
}

// Counts sums up a list of changes.
type Counts struct {
	Created int `json:"created"`
	Deleted int `json:"deleted"`
	Edited  int `json:"edited"`
	Moved   int `json:"moved"`
	// Folders are counted only where they came or went empty.
	FolderCreated int `json:"folderCreated"`
	FolderDeleted int `json:"folderDeleted"`
	// History counts the repositories whose version history changed.
	History int `json:"history"`
}

// Group is the changes of one standing.
type Group struct {
	Standing Standing `json:"standing"`
	Counts   Counts   `json:"counts"`
	// Changes holds the first listedChanges of Total.
	Changes []Change `json:"changes"`
	Total   int      `json:"total"`
}

const listedChanges = 2000

func (c *Counts) add(r *row) {
	switch r.kind {
	case KindCreated:
		c.Created++
	case KindDeleted:
		c.Deleted++
	case KindEdited, KindDetails:
		c.Edited++
	case KindMoved:
		c.Moved++
	case KindFolderCreated:
		c.FolderCreated++
	case KindFolderDeleted:
		c.FolderDeleted++
	case KindHistory:
		c.History++
	}
}

// shownPath is a path as the page shows it, and as Target.Only names it.
func shownPath(home, folder, name string) string {
	if name == "" || folder == home {
		return key(name)
	}
	return key(filepath.Join(folder, filepath.FromSlash(name)))
}

func versionOf(e checkpoint.Entry) Version {
	v := Version{IsDir: e.Mode.IsDir(), Target: key(e.Target), Bytes: e.Size}
	if e.Kind == checkpoint.File && e.Size <= maxImageBytes {
		v.Content = hex.EncodeToString([]byte(e.Content))
	}
	return v
}

// group sorts rows by standing for the page. Home is the chat's own folder.
func (s *Service) group(ctx context.Context, home string, rows []*row) []Group {
	// Moves come in hundreds and lose nothing, so they go last.
	rank := map[Kind]int{KindMoved: 1}
	names := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Or(rank[a.kind]-rank[b.kind], names.CompareString(a.path, b.path)) })
	var groups []Group
	lines := lineCounter{store: s.store, budgetBytes: countedBytes}
	for _, standing := range []Standing{StandingOwn, StandingConflict, StandingMovedIn, StandingUnsure, StandingOther, StandingBlocked, StandingUncovered} {
		g := Group{Standing: standing}
		for _, r := range rows {
			if r.standing != standing {
				continue
			}
			g.Counts.add(r)
			if g.Total++; g.Total > listedChanges {
				continue
			}
			change := Change{
				ID: r.id(), Kind: r.kind, Standing: standing, Reason: string(r.reason),
				Path: shownPath(home, r.folder, r.path), From: shownPath(home, r.folder, r.from),
			}
			if before, after := r.parts[0].before, r.parts[len(r.parts)-1].after; r.kind != KindHistory {
				change.Before, change.After = versionOf(before), versionOf(after)
				change.Added, change.Removed = lines.count(ctx, before, after)
			}
			g.Changes = append(g.Changes, change)
		}
		if g.Total > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

// madeIn lists what a chat did in the given stretches, as it left things.
func madeIn(ctx context.Context, store *checkpoint.Store, all []stretch) ([]*row, error) {
	all = slices.DeleteFunc(all, func(s stretch) bool { return s.actor == checkpoint.Other })
	folders := map[string]bool{}
	for _, s := range all {
		folders[s.folder] = true
	}
	var rows []*row
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		trails, err := follow(ctx, store, folder, all, checkpoint.Other)
		if err != nil {
			return nil, err
		}
		var verdicts []verdict
		for _, t := range trails {
			if t.live == 0 {
				continue
			}
			if v, changed := t.judge(t.edits[t.live-1].after); changed && v.standing != StandingOther {
				if v.standing == StandingConflict {
					v.standing = StandingOwn
				}
				verdicts = append(verdicts, v)
			}
		}
		arranged, _ := arrange(folder, verdicts)
		rows = append(rows, arranged...)
	}
	return rows, nil
}

// madeInTurn is madeIn for one turn, which may be one that a fork inherited.
func madeInTurn(ctx context.Context, store *checkpoint.Store, chat history.ChatID, turn string) ([]*row, error) {
	checkpoints, err := store.Checkpoints(ctx, string(chat), []string{turn}, 0)
	if err != nil {
		return nil, err
	}
	all, _ := stretches(checkpoints)
	return madeIn(ctx, store, slices.DeleteFunc(all, func(s stretch) bool { return s.turn != turn }))
}

// Summary is the line that ends a turn.
type Summary struct {
	Counts Counts `json:"counts"`
	// Unsure and Uncovered count the changes that a rewind would leave alone.
	Unsure    int `json:"unsure"`
	Uncovered int `json:"uncovered"`
	// Gone means that the turn's checkpoints were dropped to save space.
	Gone bool `json:"gone,omitzero"`
}

// Changed reports that a chat's summaries, changes or rewinds are to be fetched again.
type Changed struct {
	Chat history.ChatID `json:"chat"`
}

// EventName implements event.Event.
func (Changed) EventName() string { return "undo.changed" }

func (r *Recorder) summarise(chat history.ChatID, turn string) {
	rows, err := madeInTurn(r.ctx, r.store, chat, turn)
	var summary Summary
	for _, row := range rows {
		switch {
		case row.standing == StandingOwn:
			summary.Counts.add(row)
		case row.standing != StandingUncovered:
			summary.Unsure++
		case !row.reason.Harmless():
			summary.Uncovered++
		}
	}
	var data []byte
	if err == nil {
		data, err = json.Marshal(summary)
	}
	if err == nil {
		err = r.store.Summarise(r.ctx, turn, data)
	}
	if err != nil {
		slog.Warn("sum up a turn", "chat", chat, "error", err)
	}
	r.publish(Changed{Chat: chat})
}

// Review is what the Changes panel shows.
type Review struct {
	Groups []Group `json:"groups"`
	// Gone means that some of the checkpoints were dropped to save space.
	Gone bool `json:"gone"`
	// Since is the message to rewind to in order to take a change back.
	Since timeline.ItemID `json:"since,omitzero"`
	// Gaps are the first few of GapCount paths that undo leaves out.
	Gaps     []Gap `json:"gaps"`
	GapCount int   `json:"gapCount"`
}

// Gap is a path that undo leaves out.
type Gap struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Review lists what one turn changed or, with no prompt, what the whole chat did.
func (s *Service) Review(ctx context.Context, id history.ChatID, prompt timeline.ItemID) (Review, error) {
	v, err := s.view(ctx, id, whole)
	if err != nil {
		return Review{}, ignoreUnstored(err)
	}
	review := Review{Since: prompt}
	for _, turn := range v.turns {
		review.Gone = review.Gone || turn.Gone && (prompt == "" || turn.ID == string(prompt))
		if review.Since == "" && !turn.Gone && !isRewind(turn.ID) {
			review.Since = timeline.ItemID(turn.ID)
		}
	}
	var rows []*row
	if prompt != "" {
		rows, err = madeInTurn(ctx, s.store, id, string(prompt))
	} else {
		var checkpoints []checkpoint.Checkpoint
		if checkpoints, err = s.store.Checkpoints(ctx, string(id), v.promptIDs, 0); err == nil {
			all, _ := stretches(checkpoints)
			rows, err = madeIn(ctx, s.store, all)
		}
	}
	review.Groups = s.group(ctx, v.folder, rows)

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.track(id).folders {
		review.GapCount += len(f.gaps)
		for _, gap := range f.gaps[:min(len(f.gaps), namedGaps)] {
			review.Gaps = append(review.Gaps, Gap{shownPath(v.folder, f.path, gap.Path), string(gap.Reason)})
		}
	}
	return review, err
}
