// Package files brings the user's files into a message: as attachments, as
// names to mention, and as ideas for a first request.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gabriel-vasile/mimetype"

	"deskhand/backend/claude"
	"deskhand/backend/timeline"
)

// Attachment is a file that goes with a message, already copied into the chat's attachments folder.
type Attachment struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// MediaType comes from the content, never from the name.
	MediaType string `json:"mediaType"`
	Bytes     int64  `json:"bytes"`
	// Picture means that the model is shown the image as well as told where it is.
	Picture bool `json:"picture,omitzero"`
	// Origin is the same for all copies of one attachment of a sent message.
	Origin string `json:"origin,omitzero"`
}

// Content returns what an attachment adds to a message: a note of where the
// file is and, for a picture, the copy that was made for the model.
//
// Nothing else is sent inline. The API refuses some PDFs for reasons that only
// a full parser could foresee, and one refused block would fail every later
// turn, so the model opens documents with its tools.
func Content(a Attachment) ([]claude.Block, error) {
	if _, err := os.Stat(a.Path); err != nil {
		return nil, unreadable(a.Name, err)
	}
	note := claude.Text(timeline.AttachmentText(a.Path))
	if !a.Picture {
		return []claude.Block{note}, nil
	}
	data, err := os.ReadFile(picturePath(a.Path))
	if err != nil {
		return nil, unreadable(a.Name, err)
	}
	source := &claude.Source{Type: "base64", MediaType: mimetype.Detect(data).String(), Data: data}
	return []claude.Block{{Type: "image", Source: source}, note}, nil
}

func picturePath(file string) string { return filepath.Join(filepath.Dir(file), ".picture") }

func unreadable(name string, err error) error {
	named := ErrUnreadable
	if errors.Is(err, fs.ErrNotExist) {
		named = ErrMissing
	}
	return named.With("name", name).Wrap(err)
}
