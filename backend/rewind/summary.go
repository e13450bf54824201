package rewind

import (
	"log/slog"

	"github.com/go-json-experiment/json"

	"deskhand/backend/history"
)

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
