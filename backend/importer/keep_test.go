package importer

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/event"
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

func TestADamagedDatabaseIsSetAsideAndRecovered(t *testing.T) {
	for name, damage := range map[string]func(data []byte){
		"its header": func(data []byte) { clear(data[:100]) },
		"its middle": func(data []byte) { clear(data[len(data)/2:][:len(data)/8]) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			swept := m.newTranscript("/p").ask("only in the archive")
			m.scanAll()
			m.must(m.store.Rename(t.Context(), swept.chat(), "Mine"))
			m.must(os.Remove(swept.path))
			noise := rand.New(rand.NewPCG(1, 1))
			for range 20 {
				var text strings.Builder
				for range 2000 {
					fmt.Fprintf(&text, "%x ", noise.Uint32())
				}
				m.newTranscript("/p").ask("hello").answer(text.String())
			}
			m.scanAll()
			m.must(m.store.Close())
			data := []byte(m.content(m.database()))
			damage(data)
			m.must(os.WriteFile(m.database(), data, 0o600))

			m.open()
			if m.Status().SetAside == "" {
				// Damage in the middle shows only when that part is read, and is repaired at the next start.
				m.equal(true, errors.Is(m.Rebuild(t.Context()), history.ErrDamaged))
				m.must(m.store.Close())
				data = []byte(m.content(m.database()))
				m.open()
				m.equal([]string{"only in the archive"}, m.shows(swept.chat()))
				m.equal("Mine", m.chats()[len(m.chats())-1].Title)
			}
			m.equal(true, m.content(m.Status().SetAside) == string(data))
			m.scanAll()
			m.equal(20, m.search(history.Search{Text: "hello", Scope: history.ScopePrompts}).Total)
		})
	}
}

func TestALockedOrNewerDatabaseIsLeftAlone(t *testing.T) {
	for want, statements := range map[error]string{
		history.ErrLocked: `PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT`,
		history.ErrNewer:  `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1); PRAGMA wal_checkpoint(TRUNCATE)`,
	} {
		t.Run(want.Error(), func(t *testing.T) {
			m := newMachine(t)
			m.newTranscript("/p").ask("one")
			m.scanAll()
			m.must(m.store.Close())
			other, err := sql.Open("sqlite", m.database())
			m.must(err)
			defer other.Close()
			before, err := os.Stat(m.database())
			m.must(err)
			_, err = other.ExecContext(t.Context(), statements)
			m.must(err)

			if _, err := history.Open(m.database(), func(event.Event) {}); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
			after, err := os.Stat(m.database())
			m.must(err)
			var chats int
			m.must(other.QueryRowContext(t.Context(), `SELECT count(*) FROM chats`).Scan(&chats))
			m.equal([]any{true, 1}, []any{os.SameFile(before, after), chats})
		})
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
