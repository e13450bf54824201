package files

// Attachment is a file that goes with a message, already copied into the chat's attachments folder.
type Attachment struct {
	Path      string `json:"path"`
	Name      string `json:"name"`
	MediaType string `json:"mediaType"`
	Bytes     int64  `json:"bytes"`
}
