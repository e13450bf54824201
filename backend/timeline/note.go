package timeline

// NoteKind says which of a note's fields is set.
type NoteKind string

// The kinds of note.
const (
	NoteTurn     NoteKind = "turn"
	NoteDecision NoteKind = "decision"
	NoteNotice   NoteKind = "notice"
)

// Note is something that only the app knows, shown after the item it is anchored to.
type Note struct {
	ID       string    `json:"id"`
	Anchor   ItemID    `json:"anchor"`
	Kind     NoteKind  `json:"kind"`
	AtMs     int64     `json:"atMs"`
	Turn     *Turn     `json:"turn,omitzero"`
	Decision *Decision `json:"decision,omitzero"`
	Notice   *Notice   `json:"notice,omitzero"`
}

// Turn sums up a turn that has ended.
type Turn struct {
	// Prompt is the message that began it, or a made-up id if a task's end did.
	Prompt     ItemID  `json:"prompt"`
	DurationMs int64   `json:"durationMs"`
	CostUSD    float64 `json:"costUsd"`
	// CostUnknown means that a model had no price, so CostUSD is not to be shown.
	CostUnknown bool `json:"costUnknown,omitzero"`
	// OutputTokens includes the tokens spent on thinking.
	OutputTokens int64 `json:"outputTokens"`
}

// Decision records how the user answered an approval, in package approval's words.
type Decision struct {
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Choice  string `json:"choice"`
	Note    string `json:"note,omitzero"`
	Agent   string `json:"agent,omitzero"`
}
