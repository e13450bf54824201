package history

import "deskhand/backend/timeline"

// placer gives the items of one transcript their places.
type placer struct {
	*tx
	session string
	own     *thread
	// inline holds the subagents that write into this transcript, by their tool call.
	inline map[timeline.ItemID]*thread
	// overwrite replaces items that are stored already, for a rebuild.
	overwrite bool

	changed  []timeline.ItemID
	prompted bool
	// linked means that a subagent's stored items have just found their tool call.
	linked bool
}

// thread is a transcript's list of items.
type thread struct {
	id     int64
	length int
	// newest is the key of the last item that it was the first to hold, once that has been looked up.
	newest itemKey
}

// inlineAgent starts the made-up name of a subagent with no file of its own.
const inlineAgent = "inline:"

func (t *tx) newPlacer(id TranscriptID) *placer {
	return &placer{tx: t, session: id.Session, own: t.thread(id), inline: map[timeline.ItemID]*thread{}}
}

func (t *tx) thread(id TranscriptID) *thread {
	var th thread
	if !t.get(into(&th.id, &th.length), `SELECT id, length FROM transcripts WHERE session = ? AND agent = ?`, id.Session, id.Agent) {
		th.id = t.insert(`INSERT INTO transcripts (session, agent) VALUES (?, ?)`, id.Session, id.Agent)
	}
	return &th
}

func (p *placer) threadOf(call timeline.ItemID) *thread {
	if call == "" {
		return p.own
	}
	if p.inline[call] == nil {
		agent := inlineAgent + string(call)
		p.link(agent, call)
		p.inline[call] = p.thread(TranscriptID{p.session, agent})
	}
	return p.inline[call]
}

// link records which tool call ran a subagent. Either may be stored first.
func (p *placer) link(agent string, call timeline.ItemID) {
	var length int
	if agent != "" && call != "" && p.get(into(&length), `INSERT INTO transcripts (session, agent, parent) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET parent = ?3 WHERE parent = '' RETURNING length`, p.session, agent, call) {
		p.linked = p.linked || length > 0
	}
}

func (p *placer) place(b *Batch) {
	late := b.late
	for _, d := range b.drafts {
		for ; len(late) > 0 && late[0].blank.line < d.cut; late = late[1:] {
			p.complete(late[0])
		}
		if d.strays {
			p.markBranch(d)
		}
		p.add(d)
	}
	for _, update := range late {
		p.complete(update)
	}
	for agent, call := range b.agents {
		p.link(agent, call)
	}
	for _, summary := range b.summaries {
		p.exec(`INSERT OR REPLACE INTO summaries (leaf, title) VALUES (?, ?)`, summary.Leaf, summary.Text)
	}
	p.exec(`UPDATE transcripts SET length = ?, reader = ? WHERE id = ?`, p.own.length, b.Next.reader, p.own.id)
	for _, th := range p.inline {
		p.exec(`UPDATE transcripts SET length = ? WHERE id = ?`, th.length, th.id)
	}
}

// add appends an item to its thread, unless the transcript repeats a line.
func (p *placer) add(d *draft) {
	th := p.threadOf(d.thread)
	if th.newest == 0 {
		th.newest = firstKey(th.id)
		p.get(into(&th.newest), `SELECT id FROM items WHERE id > ? AND id < ? ORDER BY id DESC LIMIT 1`, firstKey(th.id), firstKey(th.id+1))
	}
	id := th.newest.next(d.item.Kind)
	if p.exec(`INSERT INTO items (id, origin, pending, body, whole) VALUES (?, ?, ?, ?, ?) ON CONFLICT (origin) DO NOTHING`,
		id, d.origin, d.pending(), d.body, d.whole) > 0 {
		th.newest = id
		p.index(id, d.words)
	} else {
		var pending bool
		p.get(into(&id, &pending), `SELECT id, pending FROM items WHERE origin = ?`, d.origin)
		if (pending || p.overwrite) && !d.pending() {
			p.replace(id, d)
		}
	}
	if p.exec(`INSERT INTO places (transcript, seq, item, name, kind, at_ms, line, cut, follows) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`, th.id, th.length, id, d.item.ID, d.item.Kind, d.item.AtMs, d.line, d.cut, d.follows) > 0 {
		th.length++
		p.changed = append(p.changed, d.item.ID)
		p.prompted = p.prompted || d.item.Kind == timeline.KindPrompt
	}
}

func (p *placer) index(id itemKey, words string) {
	if words != "" {
		p.exec(`INSERT INTO search (rowid, words) VALUES (?, ?)`, id, words)
	}
}

func (p *placer) replace(id itemKey, d *draft) {
	p.exec(`UPDATE items SET pending = ?, body = ?, whole = ? WHERE id = ?`, d.pending(), d.body, d.whole, id)
	p.exec(`DELETE FROM search WHERE rowid = ?`, id)
	p.index(id, d.words)
}

// complete applies an update to the stored item, or else to a new, blank one.
func (p *placer) complete(update lateUpdate) {
	d, th := update.blank, p.threadOf(update.blank.thread)
	var id itemKey
	var seq int
	var body []byte
	stored := p.get(into(&id, &seq, &body), `SELECT i.id, p.seq, coalesce(i.whole, i.body) FROM places p INDEXED BY places_by_name
		JOIN items i ON i.id = p.item WHERE p.transcript = ? AND p.name = ? ORDER BY p.seq DESC LIMIT 1`, th.id, d.item.ID)
	if stored {
		d.item = p.decodeItem(body)
	}
	update.apply(&d.item)
	p.ok(d.encode())
	if !stored {
		p.add(&d)
		return
	}
	p.replace(id, &d)
	p.exec(`UPDATE places SET line = ? WHERE transcript = ? AND seq = ?`, d.line, th.id, seq)
	p.changed = append(p.changed, d.item.ID)
}

// markBranch adds a notice before a prompt that takes the place of an earlier one.
// Both branches stay in view, so that nothing that was said is lost.
func (p *placer) markBranch(d *draft) {
	var replaces bool
	p.get(into(&replaces), `SELECT count(*) > 0 AND NOT max(name = ?) FROM places WHERE transcript = ? AND kind = 'prompt' AND follows = ?`,
		d.item.ID, p.threadOf(d.thread).id, d.follows)
	if !replaces {
		return
	}
	notice := draft{thread: d.thread, origin: d.origin + ":branch", line: d.line, cut: d.cut, item: timeline.Item{
		ID: d.item.ID + ":branch", Kind: timeline.KindNotice, AtMs: d.item.AtMs, Notice: &timeline.Notice{Code: timeline.NoticeBranched},
	}}
	p.ok(notice.encode())
	p.add(&notice)
}
