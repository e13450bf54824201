package importer

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/timeline"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

// machine is an importer with a real database and a folder of transcripts.
type machine struct {
	*Importer
	t *testing.T
	// clock dates the lines that its transcripts write.
	clock time.Time
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	t.Parallel()
	// The name holds what a careless database address would trip over.
	home := filepath.Join(t.TempDir(), "Zoë #1 100%")
	m := &machine{t: t, Importer: &Importer{host: host.New(home, nil)}, clock: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}
	m.must(os.MkdirAll(m.host.DataDir, 0o700))
	m.open()
	t.Cleanup(func() { _ = m.store.Close() })
	return m
}

func (m *machine) database() string { return filepath.Join(m.host.DataDir, "history.db") }

func (m *machine) open() {
	m.t.Helper()
	store, err := history.Open(m.database(), func(event.Event) {})
	m.must(err)
	m.Importer = New(store, m.host, func(event.Event) {})
}

func (m *machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) equal(want, got any) {
	m.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		m.t.Errorf("(-want +got)\n%s", diff)
	}
}

func (m *machine) scanAll() {
	m.t.Helper()
	m.must(m.Scan(m.t.Context()))
}

func (m *machine) chats() []history.Chat {
	m.t.Helper()
	chats, err := m.store.Chats(m.t.Context(), history.Query{})
	m.must(err)
	return chats
}

func (m *machine) items(id history.ChatID) []timeline.Item {
	m.t.Helper()
	page, err := m.store.Items(m.t.Context(), id, history.Window{Limit: 1000})
	m.must(err)
	for seq, item := range page.Items {
		m.equal(page.Total-len(page.Items)+seq, item.Seq)
	}
	return page.Items
}

// shows returns a word for each item: its text, its output or its notice's code.
func (m *machine) shows(id history.ChatID) []string {
	m.t.Helper()
	return brief(m.items(id))
}

func brief(items []timeline.Item) (words []string) {
	for _, item := range items {
		switch {
		case item.Tool != nil:
			words = append(words, item.Tool.Output)
		case item.Notice != nil:
			words = append(words, string(item.Notice.Code))
		default:
			words = append(words, item.Text)
		}
	}
	return words
}

func (m *machine) archive(session string) string {
	m.t.Helper()
	var archived bytes.Buffer
	m.must(m.store.WriteTranscript(m.t.Context(), history.TranscriptID{Session: session}, &archived))
	return archived.String()
}

func (m *machine) content(path string) string {
	m.t.Helper()
	data, err := os.ReadFile(path)
	m.must(err)
	return string(data)
}

// transcript writes a file as the engine does.
type transcript struct {
	m                     *machine
	session, folder, path string
	// last is the uuid that the next line follows.
	last string
}

type object = map[string]any

func (m *machine) newTranscript(folder string) *transcript {
	session := uuid.NewString()
	return &transcript{m: m, session: session, folder: folder, path: filepath.Join(m.projects(), projectName(folder), session+extension)}
}

func (tr *transcript) chat() history.ChatID { return history.ChatID(tr.session) }

func (tr *transcript) subagent(path string) *transcript {
	return &transcript{m: tr.m, session: tr.session, folder: tr.folder, path: path}
}

func (tr *transcript) write(text string) *transcript {
	tr.m.t.Helper()
	tr.m.must(os.MkdirAll(filepath.Dir(tr.path), 0o700))
	f, err := os.OpenFile(tr.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	tr.m.must(err)
	_, err = f.WriteString(text)
	tr.m.must(err)
	tr.m.must(f.Close())
	return tr
}

func (tr *transcript) line(role string, content, detail any) string {
	tr.m.clock = tr.m.clock.Add(time.Hour)
	parent := tr.last
	tr.last = uuid.NewString()
	line, err := json.Marshal(object{
		"type": role, "uuid": tr.last, "parentUuid": parent, "sessionId": tr.session, "cwd": tr.folder,
		"timestamp": tr.m.clock, "message": object{"role": role, "content": content}, "toolUseResult": detail,
	}, json.Deterministic(true))
	tr.m.must(err)
	return string(line) + "\n"
}

func (tr *transcript) ask(content any) *transcript { return tr.write(tr.line("user", content, nil)) }
func (tr *transcript) answer(text string) *transcript {
	return tr.write(tr.line("assistant", text, nil))
}

func (tr *transcript) call(id, name string, input object) *transcript {
	return tr.write(tr.line("assistant", []object{{"type": "tool_use", "id": id, "name": name, "input": input}}, nil))
}

func (tr *transcript) result(id string, content, detail any) *transcript {
	return tr.write(tr.line("user", []object{{"type": "tool_result", "tool_use_id": id, "content": content}}, detail))
}
