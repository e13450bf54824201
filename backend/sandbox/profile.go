package sandbox

// Scope is what a profile is made for.
type Scope struct {
	// Folders are the chat's own; the first is the working folder.
	Folders []string
	// Readable are other paths that the chat may read: attachments, skills and plugins.
	Readable []string
	// Available is false once the engine has reported that it cannot sandbox.
	Available bool
}

// Profile is the part of an engine's launch that keeps it inside its bounds.
type Profile struct {
	// Args, Env and SystemPrompt are fixed when the engine starts.
	Args         []string
	Env          []string
	SystemPrompt string
	// Settings holds top-level keys of --settings, such as "sandbox" and
	// "permissions". They can be replaced in a running engine.
	Settings map[string]any
}

// Status says whether commands run inside a sandbox.
type Status string

// The status is StatusUnknown until an engine has reported it.
const (
	StatusUnknown Status = "unknown"
	StatusOn      Status = "on"
	StatusOff     Status = "off"
)

// State is the sandbox as the engine reports it.
type State struct {
	Status Status `json:"status"`
	// Reason is the engine's own account of why it cannot sandbox.
	Reason string `json:"reason,omitzero"`
}

// TrustQuestion is a folder whose own settings wait for the user's word.
type TrustQuestion struct {
	Folder string `json:"folder"`
}

// Changed reports that sandbox settings or folder trust have changed.
type Changed struct{}

// EventName implements event.Event.
func (Changed) EventName() string { return "sandbox.changed" }
