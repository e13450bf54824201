package window

// Requested reports that [Service.TakeRequests] has something new.
type Requested struct{}

// EventName implements event.Event.
func (Requested) EventName() string { return "window.requested" }

// FilesDropped reports files that were dropped on the window.
type FilesDropped struct {
	Paths []string `json:"paths"`
}

// EventName implements event.Event.
func (FilesDropped) EventName() string { return "files.dropped" }

// QuitAsked reports that the user wants to quit while chats are at work.
type QuitAsked struct {
	Chats int `json:"chats"`
}

// EventName implements event.Event.
func (QuitAsked) EventName() string { return "window.quitAsked" }

// MenuChosen reports a choice in the application menu, by the id of the page's action.
type MenuChosen struct {
	Action string `json:"action"`
}

// EventName implements event.Event.
func (MenuChosen) EventName() string { return "menu.chosen" }
