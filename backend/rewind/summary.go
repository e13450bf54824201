package rewind

import (
	"context"
	"log/slog"
	"slices"

	"github.com/go-json-experiment/json"

	"deskhand/backend/checkpoint"
	"deskhand/backend/history"
)

// Summary is the line that ends a turn.
type Summary struct {
	Counts Counts `json:"counts"`
	// Unsure and Uncovered count the changes that a rewind would leave alone.
	Unsure    int `json:"unsure"`
	Uncovered int `json:"uncovered"`
	// Undone is how many of Counts have since been taken back.
	Undone int `json:"undone"`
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
	if err := r.storeSummary(r.ctx, chat, turn, nil); err != nil {
		slog.Warn("sum up a turn", "chat", chat, "error", err)
	}
	r.publish(Changed{Chat: chat})
}

// place is a path in one of a chat's folders.
type place struct{ folder, path string }

// isAmong reports whether every path that the row touches is one of the places.
func (r *row) isAmong(places map[place]bool) bool {
	return !slices.ContainsFunc(r.parts, func(v verdict) bool { return !places[place{r.folder, v.path}] })
}

// storeSummary sums up a turn, whose changes to the undone places no longer stand.
func (r *Recorder) storeSummary(ctx context.Context, chat history.ChatID, turn string, undone map[place]bool) error {
	rows, err := madeInTurn(ctx, r.store, chat, turn)
	if err != nil {
		return err
	}
	var summary Summary
	for _, row := range rows {
		switch {
		case row.standing == StandingOwn:
			summary.Counts.add(row)
			if row.isAmong(undone) {
				summary.Undone++
			}
		case row.standing != StandingUncovered:
			summary.Unsure++
		case !row.reason.Harmless():
			summary.Uncovered++
		}
	}
	data, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	return r.store.Summarise(ctx, turn, data)
}

// hasUndone reports whether a turn's summary counts any change as taken back.
func hasUndone(turn checkpoint.Turn) bool {
	var summary Summary
	return json.Unmarshal(turn.Summary, &summary) == nil && summary.Undone > 0
}

// undonePlaces lists, by turn, the places where the turn's own changes no longer stand.
func (s *Service) undonePlaces(ctx context.Context, v view) (map[string]map[place]bool, error) {
	checkpoints, err := s.store.Checkpoints(ctx, string(v.chat.ID), v.promptIDs, 0)
	if err != nil {
		return nil, err
	}
	all, latest := stretches(checkpoints)
	undone := map[string]map[place]bool{}
	for _, turn := range v.turns {
		undone[turn.ID] = map[place]bool{}
	}
	for folder := range latest {
		trails, err := follow(ctx, s.store, folder, all, checkpoint.Other)
		if err != nil {
			return nil, err
		}
		for _, t := range trails {
			for _, e := range slices.Concat(t.overtaken, t.edits[t.live:]) {
				if places := undone[all[e.stretch].turn]; places != nil && e.actor == checkpoint.Own {
					places[place{folder, t.path}] = true
				}
			}
		}
	}
	return undone, nil
}

// recount sums up again the turns that a rewind may have taken back or brought back.
func (s *Service) recount(ctx context.Context, v view) error {
	undone, err := s.undonePlaces(ctx, v)
	if err != nil {
		return err
	}
	for _, turn := range v.turns {
		var before Summary
		if turn.Gone || json.Unmarshal(turn.Summary, &before) != nil || before.Undone+len(undone[turn.ID]) == 0 {
			continue
		}
		if err := s.storeSummary(ctx, v.chat.ID, turn.ID, undone[turn.ID]); err != nil {
			return err
		}
	}
	return nil
}
