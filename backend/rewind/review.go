package rewind

import (
	"context"
	"maps"
	"slices"

	"deskhand/backend/checkpoint"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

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

// reviewTurn is madeInTurn, with a mark on what has since been taken back.
func (s *Service) reviewTurn(ctx context.Context, v view, turn string) ([]*row, error) {
	rows, err := madeInTurn(ctx, s.store, v.chat.ID, turn)
	if err != nil || !slices.ContainsFunc(v.turns, func(t checkpoint.Turn) bool { return t.ID == turn && hasUndone(t) }) {
		return rows, err
	}
	undone, err := s.undonePlaces(ctx, v)
	for _, r := range rows {
		r.undone = r.standing == StandingOwn && r.isAmong(undone[turn])
	}
	return rows, err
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
		rows, err = s.reviewTurn(ctx, v, string(prompt))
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
