package history

import "deskhand/backend/timeline"

// ChatID names a chat.
type ChatID string

// Chat is what the sidebar lists.
type Chat struct {
	ID     ChatID `json:"id"`
	Title  string `json:"title"`
	Folder string `json:"folder"`
	// Session is the engine's session that the next message continues.
	Session     string `json:"session"`
	UpdatedAtMs int64  `json:"updatedAtMs"`
	// Practice marks a chat with the scripted model.
	Practice bool `json:"practice,omitzero"`
	// Imported marks a chat that began outside Deskhand.
	Imported   bool   `json:"imported,omitzero"`
	Pinned     bool   `json:"pinned,omitzero"`
	Archived   bool   `json:"archived,omitzero"`
	Unread     bool   `json:"unread,omitzero"`
	ForkedFrom ChatID `json:"forkedFrom,omitzero"`
}

// Window selects up to Limit of a chat's top-level items: those around an
// item (or its top-level ancestor), those from a place on, or else the last.
type Window struct {
	Around timeline.ItemID `json:"around,omitzero"`
	From   *int            `json:"from,omitzero"`
	Limit  int             `json:"limit"`
}

// Page is a run of a chat's top-level items. A chat that is not stored yet has none.
type Page struct {
	Items []timeline.Item `json:"items"`
	Total int             `json:"total"`
	// Path lists the subagents' tool calls that [Window.Around] is inside, outermost first.
	Path []timeline.ItemID `json:"path,omitzero"`
}

// ItemsChanged reports new or changed items, a subagent's included, once they are stored.
type ItemsChanged struct {
	Chat  ChatID          `json:"chat"`
	Items []timeline.Item `json:"items"`
	Total int             `json:"total"`
	// Reload means that too much changed to list it.
	Reload bool `json:"reload,omitzero"`
}

// EventName implements event.Event.
func (ItemsChanged) EventName() string { return "items.changed" }

// ChatsChanged reports chats that were added or changed. With no ids, any may have.
type ChatsChanged struct {
	IDs []ChatID `json:"ids"`
}

// EventName implements event.Event.
func (ChatsChanged) EventName() string { return "chats.changed" }

// ChatsDeleted reports chats that are gone for good.
type ChatsDeleted struct {
	IDs []ChatID `json:"ids"`
}

// EventName implements event.Event.
func (ChatsDeleted) EventName() string { return "chats.deleted" }
