package history

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"deskhand/backend/timeline"
)

// Scope says which parts of chats a search looks in.
type Scope string

// The scopes.
const (
	ScopeAll     Scope = "all"
	ScopeTitles  Scope = "titles"
	ScopePrompts Scope = "prompt"
	ScopeAnswers Scope = "answer"
	ScopeTools   Scope = "tool"
)

// Search is a query with its filters. A filter left empty lets everything through.
type Search struct {
	Text   string `json:"text"`
	Scope  Scope  `json:"scope,omitzero"`
	Folder string `json:"folder,omitzero"`
	// SinceMs and UntilMs bound when a thing was said; for a title, when its chat was last used.
	SinceMs int64 `json:"sinceMs,omitzero"`
	UntilMs int64 `json:"untilMs,omitzero"`
}

// Results is a page of the chats that match: those whose title does, and then the newest.
type Results struct {
	Groups []Group `json:"groups"`
	// Total counts the chats on all pages.
	Total int `json:"total"`
	// Nearest is a similar text that finds something, when this one does not.
	Nearest string `json:"nearest,omitzero"`
}

// Group is a chat with its first few hits.
type Group struct {
	Chat  Chat   `json:"chat"`
	Title []Span `json:"title"`
	Hits  []Hit  `json:"hits"`
	// Count counts all of its hits.
	Count int `json:"count"`
}

// Hit is an item that matches.
type Hit struct {
	Item    timeline.ItemID `json:"item"`
	Kind    timeline.Kind   `json:"kind"`
	AtMs    int64           `json:"atMs"`
	Snippet []Span          `json:"snippet"`
	// Match is the first match, as the item spells it.
	Match string `json:"match"`
}

const (
	groupsPerPage = 12
	hitsPerGroup  = 3
	hitsPerPage   = 30
)

// candidate is a chat that matches, before any of its items has been read.
type candidate struct {
	chat        ChatID
	updatedAtMs int64
	titled      bool
	hits        []itemKey
}

// Search returns the chats that match, from an offset on. What forks share is
// found once, in the chat that had it first.
func (s *Store) Search(ctx context.Context, q Search, offset int) (results Results, err error) {
	wanted := parseQuery(q.Text)
	err = s.read(ctx, func(t *tx) {
		ranked := slices.SortedFunc(maps.Values(t.candidates(q, wanted)), func(a, b *candidate) int {
			if a.titled != b.titled {
				if a.titled {
					return -1
				}
				return 1
			}
			return cmp.Or(cmp.Compare(b.updatedAtMs, a.updatedAtMs), cmp.Compare(a.chat, b.chat))
		})
		if results.Total = len(ranked); results.Total == 0 {
			results.Nearest = t.nearest(q)
		}
		for _, c := range window(ranked, offset, groupsPerPage) {
			group := Group{Chat: t.chat(c.chat), Hits: t.hits(window(saidFirst(c.hits), 0, hitsPerGroup), wanted), Count: len(c.hits)}
			group.Title, _ = wanted.snippet(group.Chat.Title, len(group.Chat.Title), len(group.Chat.Title))
			results.Groups = append(results.Groups, group)
		}
	})
	return results, err
}

// Hits returns more of one chat's hits, from an offset on.
func (s *Store) Hits(ctx context.Context, q Search, chat ChatID, offset int) (hits []Hit, err error) {
	wanted := parseQuery(q.Text)
	err = s.read(ctx, func(t *tx) {
		if c := t.candidates(q, wanted)[chat]; c != nil {
			hits = t.hits(window(saidFirst(c.hits), offset, hitsPerPage), wanted)
		}
	})
	return hits, err
}

// saidFirst puts messages and answers, which are what people remember, ahead of thoughts and what tools printed.
func saidFirst(keys []itemKey) []itemKey {
	var said, rest []itemKey
	for _, key := range keys {
		if key.is(timeline.KindPrompt) || key.is(timeline.KindAnswer) {
			said = append(said, key)
		} else {
			rest = append(rest, key)
		}
	}
	return append(said, rest...)
}

func window[T any](list []T, offset, limit int) []T {
	offset = min(max(offset, 0), len(list))
	return list[offset:min(offset+limit, len(list))]
}

// candidates are the chats that match.
type candidates map[ChatID]*candidate

func (cs candidates) add(row candidate) *candidate {
	if cs[row.chat] == nil {
		cs[row.chat] = &row
	}
	return cs[row.chat]
}

func (t *tx) candidates(q Search, wanted terms) candidates {
	found := candidates{}
	if len(wanted) == 0 {
		return found
	}
	q.Scope = cmp.Or(q.Scope, ScopeAll)
	if q.Scope == ScopeAll || q.Scope == ScopeTitles {
		var row candidate
		t.each(into(&row.chat, &row.updatedAtMs), func() { found.add(row).titled = true },
			`SELECT id, updated_at_ms FROM chats WHERE instr(title_words, ?1) AND NOT deleted AND ?2 IN ('', folder) AND updated_at_ms BETWEEN ?3 AND ?4
			AND NOT EXISTS (SELECT 1 FROM json_each(?5) WHERE NOT instr(title_words || ' ', value))`,
			wanted[0].words[0], q.Folder, q.SinceMs, cmp.Or(q.UntilMs, math.MaxInt64), t.json(wanted.patterns()))
	}
	if q.Scope != ScopeTitles {
		t.assign(t.matchingItems(q, wanted), q.Folder, found)
	}
	return found
}

// matchingItems returns keys in order. They come as one string, since a common word has too many for a row each.
func (t *tx) matchingItems(q Search, wanted terms) []itemKey {
	var list string
	if q.SinceMs == 0 && q.UntilMs == 0 {
		t.get(into(&list), `SELECT coalesce(group_concat(rowid), '') FROM search WHERE search MATCH ?`, wanted.expression())
	} else {
		t.get(into(&list), `SELECT coalesce(group_concat(rowid), '') FROM search WHERE search MATCH ?
			AND (SELECT at_ms FROM places WHERE item = search.rowid) BETWEEN ? AND ?`, wanted.expression(), q.SinceMs, cmp.Or(q.UntilMs, math.MaxInt64))
	}
	var keys []itemKey
	for digits := range strings.SplitSeq(list, ",") {
		if key, err := strconv.ParseInt(digits, 10, 64); err == nil && (q.Scope == ScopeAll || itemKey(key).is(timeline.Kind(q.Scope))) {
			keys = append(keys, itemKey(key))
		}
	}
	slices.Sort(keys)
	return keys
}

// assign gives each item to the chat that shows it. That is nearly always the
// one named in its key; after a rewind or a delete, a copy has to be looked for.
func (t *tx) assign(keys []itemKey, folder string, found candidates) {
	var transcripts []int64
	for _, key := range keys {
		if n := len(transcripts); n == 0 || transcripts[n-1] != key.transcript() {
			transcripts = append(transcripts, key.transcript())
		}
	}
	var row candidate
	var transcript int64
	var wanted bool
	owners := map[int64]*candidate{} // nil for a chat that the filter leaves out
	t.each(into(&transcript, &row.chat, &row.updatedAtMs, &wanted), func() {
		if owners[transcript] = nil; wanted {
			owners[transcript] = found.add(row)
		}
	}, `SELECT t.id, c.id, c.updated_at_ms, ?2 IN ('', c.folder) FROM json_each(?1) j CROSS JOIN shown t ON t.id = j.value
		CROSS JOIN chats c ON c.id = t.chat WHERE NOT c.deleted`, t.json(transcripts), folder)

	var strays []itemKey
	for _, key := range keys {
		if owner, shown := owners[key.transcript()]; !shown {
			strays = append(strays, key)
		} else if owner != nil {
			owner.hits = append(owner.hits, key)
		}
	}
	var key itemKey
	adopted := map[*candidate]bool{}
	t.each(into(&key, &transcript, &row.chat, &row.updatedAtMs), func() {
		owner := found.add(row)
		owner.hits, adopted[owner] = append(owner.hits, key), true
	}, `SELECT p.item, min(t.id), c.id, c.updated_at_ms FROM json_each(?1) j CROSS JOIN places p ON p.item = j.value
		CROSS JOIN shown t ON t.id = p.transcript CROSS JOIN chats c ON c.id = t.chat
		WHERE NOT c.deleted AND ?2 IN ('', c.folder) GROUP BY p.item`, t.json(strays), folder)
	for owner := range adopted {
		slices.Sort(owner.hits)
	}
}

// withoutEmphasis drops the commonest Markdown, which an answer's reader never saw. The words stay
// as the index has them: a mark becomes a character with no width.
var withoutEmphasis = strings.NewReplacer("**", "\u200b", "`", "\u200b")

func (t *tx) hits(keys []itemKey, wanted terms) []Hit {
	const before, after = 24, 120
	hits := make([]Hit, len(keys))
	for i, key := range keys {
		var body []byte
		t.get(into(&body), `SELECT coalesce(whole, body) FROM items WHERE id = ?`, key)
		item := t.decodeItem(body)
		hits[i] = Hit{Item: item.ID, Kind: item.Kind, AtMs: item.AtMs}
		text := item.Words()
		if item.Kind == timeline.KindAnswer {
			text = withoutEmphasis.Replace(text)
		}
		hits[i].Snippet, hits[i].Match = wanted.snippet(text, before, after)
	}
	return hits
}
