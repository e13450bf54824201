package claude

// Message is what the user says.
type Message struct {
	// UUID becomes the message's id in the transcript. The engine does not run a reused one.
	UUID     string
	Content  []Block
	Priority Priority
	// Quiet adds the message to the context without starting a turn.
	Quiet bool
}

// Priority says when a message sent during a turn is read.
type Priority string

// PriorityNow interrupts the running turn. With no priority, a message joins it after its next tool result.
const PriorityNow Priority = "now"

// Block is a piece of a message: "text", "image" or "document".
type Block struct {
	Type   string  `json:"type"`
	Text   string  `json:"text,omitzero"`
	Title  string  `json:"title,omitzero"`
	Source *Source `json:"source,omitzero"`
}

// Source is the content of an image or a document. Its Type is "base64".
type Source struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

// Text returns a text block.
func Text(text string) Block { return Block{Type: "text", Text: text} }
