package chat

import (
	"deskhand/backend/approval"
	"deskhand/backend/history"
)

// Changed carries a watched chat's whole state.
type Changed struct {
	State State `json:"state"`
}

// EventName implements event.Event.
func (Changed) EventName() string { return "chat.changed" }

// Delta adds to a stream of a watched chat.
type Delta struct {
	Chat   history.ChatID `json:"chat"`
	Stream int            `json:"stream"`
	Text   string         `json:"text"`
	// Whole means that Text replaces what the stream held.
	Whole bool `json:"whole,omitzero"`
	// Tokens is the running estimate for a thought.
	Tokens int `json:"tokens,omitzero"`
}

// EventName implements event.Event.
func (Delta) EventName() string { return "stream.delta" }

// ActivityChanged lists every chat that is not at rest.
type ActivityChanged struct {
	Chats []Activity `json:"chats"`
}

// EventName implements event.Event.
func (ActivityChanged) EventName() string { return "activity.changed" }

// ApprovalRequested reports a new approval in any chat, watched or not.
type ApprovalRequested struct {
	Chat history.ChatID `json:"chat"`
	Kind approval.Kind  `json:"kind"`
}

// EventName implements event.Event.
func (ApprovalRequested) EventName() string { return "approval.requested" }

// TurnEnded reports the end of a turn in any chat, watched or not.
type TurnEnded struct {
	Chat    history.ChatID `json:"chat"`
	Failed  bool           `json:"failed"`
	Stopped bool           `json:"stopped"`
}

// EventName implements event.Event.
func (TurnEnded) EventName() string { return "turn.ended" }

// CatalogChanged reports that a chat's [Catalog] is to be fetched again.
type CatalogChanged struct {
	Chat history.ChatID `json:"chat"`
}

// EventName implements event.Event.
func (CatalogChanged) EventName() string { return "catalog.changed" }

// LimitReported passes on what an engine says of a subscription's limit.
type LimitReported struct {
	// Kind is the engine's name for the limit, such as "five_hour".
	Kind        string   `json:"kind"`
	Status      string   `json:"status"`
	Utilization *float64 `json:"utilization,omitzero"`
	ResetsAtMs  int64    `json:"resetsAtMs,omitzero"`
}

// EventName implements event.Event.
func (LimitReported) EventName() string { return "limit.reported" }
