package history

import (
	"context"
	"slices"
	"strings"

	"deskhand/backend/timeline"
)

const (
	maxPageItems = 1000
	// An event lists changed items up to this limit, and past it asks for a reload.
	maxAnnounced = 50
)

// part is one of the transcripts that a chat shows.
type part struct {
	id      int64
	session string
	// parent is empty for a main transcript.
	parent timeline.ItemID
	// first is the Seq of its first item. Transcripts with one parent are numbered as one.
	first, length int
}

// view is what a chat shows: its sessions since the first /clear, oldest first, with their subagents.
type view struct {
	chat  ChatID
	parts []part
	total int
}

func (t *tx) view(id ChatID) view {
	v := view{chat: id, parts: all(t, func(p *part) []any { return into(&p.id, &p.session, &p.parent, &p.length) },
		`SELECT id, session, parent, length FROM shown WHERE chat = ? ORDER BY depth DESC, id`, id)}
	lengths := map[timeline.ItemID]int{}
	for i := range v.parts {
		p := &v.parts[i]
		p.first = lengths[p.parent]
		lengths[p.parent] += p.length
	}
	v.total = lengths[""]
	return v
}

// place is where an item stands in a view.
type place struct {
	part part
	seq  int
}

func (t *tx) find(v view, name timeline.ItemID) (at place, found bool) {
	var transcript int64
	if !t.get(into(&transcript, &at.seq), `SELECT t.id, p.seq FROM shown t CROSS JOIN places p INDEXED BY places_by_name
		ON p.transcript = t.id AND p.name = ? WHERE t.chat = ? ORDER BY t.agent != '', t.depth LIMIT 1`, name, v.chat) {
		return at, false
	}
	at.part = v.parts[slices.IndexFunc(v.parts, func(p part) bool { return p.id == transcript })]
	return at, true
}

func (t *tx) mustFind(v view, name timeline.ItemID) place {
	at, found := t.find(v, name)
	if !found {
		t.ok(ErrNoItem)
	}
	return at
}

// ancestors returns the tool calls that lead to a place, outermost first, and the outermost place.
func (t *tx) ancestors(v view, at place) (calls []timeline.ItemID, top place) {
	for at.part.parent != "" && !slices.Contains(calls, at.part.parent) {
		calls = slices.Insert(calls, 0, at.part.parent)
		at, _ = t.find(v, at.part.parent)
	}
	return calls, at
}

// Which form of an item to read.
const (
	clippedItems = `SELECT p.seq, i.body FROM places p JOIN items i ON i.id = p.item WHERE p.transcript = ? `
	wholeItems   = `SELECT p.seq, coalesce(i.whole, i.body) FROM places p JOIN items i ON i.id = p.item WHERE p.transcript = ? `
	inRange      = `AND p.seq >= ? AND p.seq < ? ORDER BY p.seq`
)

func (t *tx) eachItem(p part, visit func(timeline.Item), query string, args ...any) {
	var seq int
	var body []byte
	t.each(into(&seq, &body), func() {
		item := t.decodeItem(body)
		item.Seq, item.Parent = p.first+seq, p.parent
		visit(item)
	}, query, append([]any{p.id}, args...)...)
}

// siblings returns the clipped items under parent with from <= Seq < to.
func (t *tx) siblings(v view, parent timeline.ItemID, from, to int) (items []timeline.Item) {
	for _, p := range v.parts {
		if p.parent == parent {
			t.eachItem(p, func(item timeline.Item) { items = append(items, item.Clipped()) }, clippedItems+inRange, from-p.first, to-p.first)
		}
	}
	t.attachNotes(v.chat, items)
	return items
}

func (t *tx) itemAt(at place, form string) (item timeline.Item) {
	t.eachItem(at.part, func(found timeline.Item) { item = found }, form+inRange, at.seq, at.seq+1)
	return item
}

// Items returns a page of a chat's top-level items, clipped.
func (s *Store) Items(ctx context.Context, id ChatID, w Window) (page Page, err error) {
	err = s.read(ctx, func(t *tx) {
		v := t.view(id)
		limit := min(max(w.Limit, 0), maxPageItems)
		from := v.total - limit
		if w.From != nil {
			from = *w.From
		}
		if w.Around != "" {
			if at, found := t.find(v, w.Around); found {
				page.Path, at = t.ancestors(v, at)
				from = min(at.part.first+at.seq-limit/2, v.total-limit)
			}
		}
		from = max(from, 0)
		page.Items, page.Total = t.siblings(v, "", from, from+limit), v.total
	})
	return page, err
}

// Children returns the conversation of the subagent that a tool call ran, clipped.
func (s *Store) Children(ctx context.Context, id ChatID, call timeline.ItemID) (items []timeline.Item, err error) {
	if call == "" {
		return nil, ErrNoItem
	}
	err = s.read(ctx, func(t *tx) { items = t.siblings(t.view(id), call, 0, 1<<31-1) })
	return items, err
}

// WholeItem returns an item with nothing cut, or ErrNoItem.
func (s *Store) WholeItem(ctx context.Context, id ChatID, name timeline.ItemID) (timeline.Item, error) {
	items := make([]timeline.Item, 1)
	err := s.read(ctx, func(t *tx) {
		items[0] = t.itemAt(t.mustFind(t.view(id), name), wholeItems)
		t.attachNotes(id, items)
	})
	return items[0], err
}

// Stored returns those of the names that the chat shows.
func (s *Store) Stored(ctx context.Context, id ChatID, names []timeline.ItemID) (stored []timeline.ItemID, err error) {
	err = s.read(ctx, func(t *tx) {
		stored = column[timeline.ItemID](t, `SELECT n.value FROM json_each(?) n WHERE EXISTS (SELECT 1 FROM shown t
			CROSS JOIN places p INDEXED BY places_by_name ON p.transcript = t.id AND p.name = n.value WHERE t.chat = ?)`, t.json(names), id)
	})
	return stored, err
}

// Prompts returns the user's messages in a chat, in order, clipped.
func (s *Store) Prompts(ctx context.Context, id ChatID) (prompts []timeline.Item, err error) {
	err = s.read(ctx, func(t *tx) {
		for _, p := range t.view(id).parts {
			if p.parent == "" {
				t.eachItem(p, func(item timeline.Item) { prompts = append(prompts, item.Clipped()) },
					clippedItems+`AND p.kind = 'prompt' ORDER BY p.seq`)
			}
		}
	})
	return prompts, err
}

// Heading is one of the user's messages, cut to a line.
type Heading struct {
	Item timeline.ItemID `json:"item"`
	Text string          `json:"text"`
	AtMs int64           `json:"atMs"`
}

// Outline is Prompts in brief.
func (s *Store) Outline(ctx context.Context, id ChatID) ([]Heading, error) {
	prompts, err := s.Prompts(ctx, id)
	outline := make([]Heading, len(prompts))
	for i, prompt := range prompts {
		outline[i] = Heading{Item: prompt.ID, Text: timeline.NewTitle(prompt.Words(), timeline.TitlePrompt).Text, AtMs: prompt.AtMs}
	}
	return outline, err
}

// Match is an item that holds some text.
type Match struct {
	ItemID timeline.ItemID `json:"itemId"`
	// Seq is the place of the item, or of its top-level ancestor.
	Seq int `json:"seq"`
	// Path lists the subagents' tool calls that the item is inside, outermost first.
	Path []timeline.ItemID `json:"path,omitzero"`
}

// Find returns the items of a chat that hold text, in any letter case, in order.
func (s *Store) Find(ctx context.Context, id ChatID, text string) (matches []Match, err error) {
	if text = strings.ToLower(text); strings.TrimSpace(text) == "" {
		return nil, nil
	}
	err = s.read(ctx, func(t *tx) {
		v := t.view(id)
		for _, p := range v.parts {
			path, top := t.ancestors(v, place{part: p})
			t.eachItem(p, func(item timeline.Item) {
				if !strings.Contains(strings.ToLower(item.Words()), text) {
					return
				}
				if p.parent != "" {
					item.Seq = top.part.first + top.seq
				}
				matches = append(matches, Match{ItemID: item.ID, Seq: item.Seq, Path: path})
			}, wholeItems+`ORDER BY p.seq`)
		}
	})
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Seq - b.Seq })
	return matches, err
}

// announce publishes the named items once the transaction commits.
func (t *tx) announce(id ChatID, names []timeline.ItemID) {
	if len(names) == 0 {
		return
	}
	v := t.view(id)
	var items []timeline.Item
	for i, name := range names {
		if at, found := t.find(v, name); found && !slices.Contains(names[:i], name) {
			items = append(items, t.itemAt(at, clippedItems).Clipped())
		}
	}
	if len(items) > 0 {
		t.attachNotes(id, items)
		t.events = append(t.events, ItemsChanged{Chat: id, Items: items, Total: v.total})
	}
}

// reload says, once the transaction commits, that any of a chat's items may have changed.
func (t *tx) reload(id ChatID) {
	if !slices.Contains(t.reloads, id) {
		t.reloads = append(t.reloads, id)
	}
}
