package importer

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"deskhand/backend/aside"
	"deskhand/backend/database"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

func (m *machine) remove(ids ...history.ChatID) {
	m.t.Helper()
	m.must(m.store.Delete(m.t.Context(), ids, true))
	m.must(m.Purge(m.t.Context(), ids))
}

func TestDeleteRemovesOnlyOurOwnFiles(t *testing.T) {
	m := newMachine(t)
	ours, theirs := m.newTranscript("/p"), m.newTranscript("/p").ask("secret")
	m.must(m.store.CreateChat(t.Context(), history.Chat{ID: "ours", Folder: "/p", Session: ours.session}))
	agent := ours.ask("secret").subagent(agentPath(sessionDir(ours.path), "1")).ask("secret")
	m.scanAll()
	both := []history.ChatID{"ours", theirs.chat()}

	m.must(m.store.Delete(t.Context(), both, true))
	m.equal(0, len(m.chats())+m.search(history.Search{Text: "secret"}).Total)
	m.must(m.store.Delete(t.Context(), both, false))
	m.must(m.Purge(t.Context(), both))
	m.equal([]any{2, true}, []any{len(m.chats()), fspath.Exists(ours.path)})

	m.must(m.store.Delete(t.Context(), both, true))
	m.finishDeletes(t.Context())
	m.equal([]bool{false, false, true}, []bool{fspath.Exists(ours.path), fspath.Exists(agent.path), fspath.Exists(theirs.path)})
	m.must(m.Sync(t.Context(), theirs.answer("more").path))
	m.scanAll()
	m.equal(0, len(m.chats())+len(m.archive(theirs.session))+m.search(history.Search{Text: "secret"}).Total)
}

func TestRebuildKeepsWhatOnlyTheAppKnows(t *testing.T) {
	m := newMachine(t)
	ctx := t.Context()
	tr := m.newTranscript("/p").ask("one").call("t", "Bash", nil).result("t", "two", nil)
	m.scanAll()
	m.must(os.Remove(tr.path))
	note := timeline.Note{ID: "n", Anchor: "t", Kind: timeline.NoteDecision, Decision: &timeline.Decision{Subject: "Remove A"}}
	m.must(errors.Join(m.store.Rename(ctx, tr.chat(), "Mine"), m.store.Pin(ctx, []history.ChatID{tr.chat()}, true),
		m.store.Keep(ctx, tr.chat(), "draft", "unsent"), m.store.AddNote(ctx, tr.chat(), note)))
	chats, items := m.chats(), m.items(tr.chat())
	m.equal([]timeline.Note{note}, items[1].Notes)

	m.must(m.Rebuild(ctx))
	m.equal(chats, m.chats())
	m.equal(items, m.items(tr.chat()))
	var draft string
	m.must(m.store.Recall(ctx, tr.chat(), "draft", &draft))
	m.equal("unsent", draft)
	m.equal([]string{"[two]"}, m.snippets(history.Search{Text: "two"}))
}

// Each page of the database is wiped in turn. A page of the archive, or of a
// table that only the app knows, takes its own rows with it and nothing else.
func TestADamagedDatabaseIsSetAsideAndRecovered(t *testing.T) {
	const pageBytes = 8192
	m, ctx := newMachine(t), t.Context()
	swept := m.newTranscript("/p").ask("only in the archive")
	onDisk := m.newTranscript("/p").ask("still on disk")
	m.scanAll()
	id := swept.chat()
	m.must(errors.Join(os.Remove(swept.path), m.store.Rename(ctx, id, "Mine"), m.store.Pin(ctx, []history.ChatID{id}, true),
		m.store.Keep(ctx, id, "draft", "unsent"),
		m.store.AddNote(ctx, id, timeline.Note{ID: "n", Kind: timeline.NoteTurn, Anchor: timeline.ItemID(swept.last)}),
		m.store.AddUsage(ctx, []history.Usage{{TurnID: "t", Chat: id, Model: "m", CostUSD: 1}}), m.store.Close()))
	whole := m.content(m.database())
	count := func(query string, args ...any) (n int) {
		db, err := database.Connect(m.database())
		m.must(err)
		defer db.Close()
		m.must(db.QueryRowContext(ctx, query, args...).Scan(&n))
		return n
	}
	survivors := map[string]func() bool{
		"chunks": func() bool {
			page, _ := m.store.Items(ctx, id, history.Window{Limit: 1})
			return slices.Equal(brief(page.Items), []string{"only in the archive"})
		},
		"chats": func() bool { chat, _ := m.store.Chat(ctx, id); return chat.Title == "Mine" && chat.Pinned },
		"kept":  func() bool { return count(`SELECT count(*) FROM kept WHERE value = '"unsent"'`) == 1 },
		"notes": func() bool { return count(`SELECT count(*) FROM notes`) == 1 },
		"usage": func() bool { return count(`SELECT count(*) FROM usage`) == 1 },
	}
	pages := map[string]int{"sqlite_schema": 1}
	for _, table := range []string{"chats", "sessions", "kept", "notes", "usage", "transcripts", "chunks", "items", "places"} {
		pages[table] = count(`SELECT rootpage FROM sqlite_schema WHERE name = ?`, table)
	}
	for wiped, page := range pages {
		data := []byte(whole)
		clear(data[(page-1)*pageBytes:][:pageBytes])
		m.must(errors.Join(aside.Dismiss(m.host.DataDir), os.WriteFile(m.database(), data, 0o600)))
		if page > 1 { // it shows only when it is read, and is repaired at the next start
			db, err := database.Connect(m.database())
			m.must(err)
			_, err = db.ExecContext(ctx, `SELECT * FROM `+wiped)
			m.equal(true, errors.Is(db.Explain(err), database.ErrDamaged))
			m.must(db.Close())
		}
		m.open()
		m.scanAll()
		unseen := aside.Unseen(m.host.DataDir)
		if len(unseen) != 1 || m.content(unseen[0].Path) != string(data) {
			t.Errorf("without %s: set aside %v", wiped, unseen)
		}
		for table, survived := range survivors {
			if table != wiped && !survived() {
				t.Errorf("wiping %s lost %s", wiped, table)
			}
		}
		m.equal([]string{"still on disk"}, m.shows(onDisk.chat()))
		m.must(m.store.Close())
	}
}

func TestExports(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("Fix <b>\n```").call("t", "Agent", object{"description": "Look"}).
		result("t", "```\nfound", object{"agentId": "1"}).answer("**Done**")
	agent := tr.subagent(agentPath(sessionDir(tr.path), "1")).answer("inside")
	m.scanAll()
	out := t.TempDir()

	m.must(m.ExportTranscript(t.Context(), tr.chat(), filepath.Join(out, "chat.jsonl")))
	m.equal(m.content(tr.path), m.content(filepath.Join(out, "chat.jsonl")))
	m.equal(m.content(agent.path), m.content(agentPath(filepath.Join(out, tr.session), "1")))

	var doc bytes.Buffer
	m.must(m.store.WriteMarkdown(t.Context(), tr.chat(), history.Labels{User: "You", Assistant: "Claude"}, &doc))
	m.equal("# Fix \\<b\\> \\`\\`\\`\n\n/p\n\n## You\n\n> Fix <b>\n> ```\n\n## Claude\n\n**Look**\n\n```json\n{\"description\":\"Look\"}\n```\n\n"+
		"> inside\n>\n````\n```\nfound\n````\n\n**Done**\n\n", doc.String())
	m.equal("a b c.md", FileName(history.Chat{Title: "../a: b/c?"}, ".md"))
}

func TestPowerShellCommandQuotesItsFolder(t *testing.T) {
	got := resumeCommand("windows", history.Chat{Session: "s", Folder: `C:\Zoë’s $it's`}, "")
	if want := `Set-Location -LiteralPath 'C:\Zoë’’s $it''s'; if ($?) { claude --resume s }`; got != want {
		t.Errorf("got %s", got)
	}
}
