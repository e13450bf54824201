package library

// Grouping says how the sidebar sorts chats into sections.
type Grouping string

// The groupings.
const (
	ByDate   Grouping = "date"
	ByFolder Grouping = "folder"
)

// View is how the user likes the list of chats.
type View struct {
	Grouping Grouping `json:"grouping"`
}
