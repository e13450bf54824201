package history

// Spending is what one model used in one chat within a quarter of an hour,
// the longest span that lies within one day in every time zone.
type Spending struct {
	Usage
	// Title and Folder are empty once the chat has been deleted.
	Title, Folder string
}

// UsageChanged reports that a turn's usage has been stored.
type UsageChanged struct{}

// EventName implements event.Event.
func (UsageChanged) EventName() string { return "usage.changed" }
