package rewind

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"

	"deskhand/backend/checkpoint"
	"deskhand/backend/preview"
	"deskhand/backend/timeline"
)

const (
	maxDiffBytes  = 2 << 20
	maxImageBytes = 20 << 20
	// countedBytes bounds the text that one list reads in order to count lines.
	countedBytes = 32 << 20
)

// Comparison shows one file before and after. With no field set, only its
// sizes can be told.
type Comparison struct {
	Diff *timeline.Diff `json:"diff,omitzero"`
	// BeforeImage and AfterImage are data URLs.
	BeforeImage string `json:"beforeImage,omitzero"`
	AfterImage  string `json:"afterImage,omitzero"`
}

// Compare compares two versions from a Change.
func (s *Service) Compare(ctx context.Context, before, after Version) (Comparison, error) {
	var sides [2][]byte
	for i, version := range []Version{before, after} {
		content, err := hex.DecodeString(version.Content)
		if err != nil || len(content)/sha256.Size > maxImageBytes>>20 || len(content) == 0 && version.Bytes > 0 {
			return Comparison{}, err
		}
		if sides[i], err = s.store.Read(ctx, checkpoint.Content(content)); err != nil {
			return Comparison{}, err
		}
	}
	return Comparison{Diff: diff(sides[0], sides[1]), BeforeImage: preview.ImageURL(sides[0]), AfterImage: preview.ImageURL(sides[1])}, nil
}

// diff returns nil unless both sides are text of a size worth reading, and differ.
func diff(before, after []byte) *timeline.Diff {
	if max(len(before), len(after)) > maxDiffBytes || bytes.Equal(before, after) {
		return nil
	}
	was, wasText := preview.Text(before)
	is, isText := preview.Text(after)
	if !wasText || !isText || was == is {
		return nil
	}
	return new(timeline.Compare(was, is))
}

// lineCounter counts changed lines until its budget is spent.
type lineCounter struct {
	store       *checkpoint.Store
	budgetBytes int64
}

func (c *lineCounter) count(ctx context.Context, before, after checkpoint.Entry) (added, removed int) {
	if before.Kind == checkpoint.Skipped || after.Kind == checkpoint.Skipped || fileContent(before) == fileContent(after) ||
		max(before.Size, after.Size) > maxDiffBytes || c.budgetBytes <= 0 {
		return 0, 0
	}
	c.budgetBytes -= before.Size + after.Size
	was, err := c.store.Read(ctx, fileContent(before))
	if err != nil {
		return 0, 0
	}
	is, err := c.store.Read(ctx, fileContent(after))
	if d := diff(was, is); err == nil && d != nil {
		return d.Added, d.Removed
	}
	return 0, 0
}
