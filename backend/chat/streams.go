package chat

import (
	"slices"
	"strings"
	"time"

	"deskhand/backend/timeline"
)

// deltaInterval merges a fast model's fragments into about one event a frame.
const deltaInterval = 16 * time.Millisecond

type stream struct {
	Stream

	text   strings.Builder
	tokens int
	// sent is how much of text the page has; changed is set until it is told.
	sent    int
	changed bool
}

// streams holds the blocks that are being written, or are not stored yet.
type streams struct {
	list   []*stream
	lastID int
	// resting is set for deltaInterval after each round of deltas.
	resting bool
}

func (s *streams) start(thinking bool) {
	s.lastID++
	started := &stream{Stream: Stream{ID: s.lastID, Kind: timeline.KindAnswer}}
	if thinking {
		started.Kind = timeline.KindThinking
	}
	s.list = append(s.list, started)
}

// open returns the stream that is being written, or nil.
func (s *streams) open() *stream {
	if n := len(s.list); n > 0 && s.list[n-1].Item == "" {
		return s.list[n-1]
	}
	return nil
}

func (s *streams) add(text string) {
	if open := s.open(); open != nil {
		open.text.WriteString(text)
		open.changed = true
	}
}

func (s *streams) count(tokens int) {
	if open := s.open(); open != nil {
		open.tokens, open.changed = tokens, true
	}
}

func (s *streams) drop(match func(*stream) bool) { s.list = slices.DeleteFunc(s.list, match) }

// resend makes the next round of deltas carry each stream whole.
func (s *streams) resend() {
	for _, each := range s.list {
		each.sent, each.changed = 0, true
	}
}

// finishStream names the item that the open stream has become. The rest of its
// text goes out first: the page takes a finished stream's text for the item's.
func (c *Chat) finishStream(kind timeline.Kind, item timeline.ItemID, aborted bool) {
	open := c.streams.open()
	if open == nil || open.Kind != kind {
		return
	}
	if c.watched && open.changed {
		c.publishDelta(open)
	}
	open.Item, open.Aborted = item, aborted
}

// publishDeltas sends the first text at once, and what follows at intervals.
func (c *Chat) publishDeltas() {
	if c.streams.resting {
		return
	}
	for _, s := range c.streams.list {
		if s.changed {
			c.publishDelta(s)
			c.streams.resting = true
		}
	}
	if c.streams.resting {
		c.after(deltaInterval, func() { c.streams.resting = false })
	}
}

func (c *Chat) publishDelta(s *stream) {
	c.m.deps.Publish(Delta{Chat: c.id, Stream: s.ID, Text: s.text.String()[s.sent:], Whole: s.sent == 0, Tokens: s.tokens})
	s.sent, s.changed = s.text.Len(), false
}
