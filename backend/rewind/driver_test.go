package rewind

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/checkpoint"
	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/foldertest"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/timeline"
)

type files = foldertest.Files

var (
	must   = foldertest.Must
	limits = checkpoint.Limits{FileBytes: 1000, Files: 1000, FolderBytes: 1e6}
)

// desk drives a Service as live chats do, with Go functions for tools. The
// stories in package story do the same with the real engine and history.
type desk struct {
	*Service
	t    foldertest.T
	ctx  context.Context
	host host.Host
	dir  string

	guard     sync.Mutex
	sessions  map[history.ChatID]string
	prompts   map[string][]timeline.Item // by session
	kept      map[string][]byte
	told      []string
	asked     []approval.Request
	answer    approval.Choice
	turnCount int
}

func newDesk(t *testing.T, start files) *desk {
	t.Helper()
	t.Parallel()
	d := openDesk(t.Context(), t, t.TempDir(), start)
	t.Cleanup(func() { d.quit() })
	return d
}

func openDesk(ctx context.Context, t foldertest.T, home string, start files) *desk {
	t.Helper()
	home = foldertest.Write(t, home, files{"data/": "", "folder/": ""})
	d := &desk{
		t: t, ctx: ctx, host: host.Host{Home: home, DataDir: filepath.Join(home, "data")},
		dir: foldertest.Write(t, filepath.Join(home, "folder"), start), answer: approval.ChoiceAllow,
		sessions: map[history.ChatID]string{"a": "a", "b": "b"}, prompts: map[string][]timeline.Item{}, kept: map[string][]byte{},
	}
	d.launch()
	return d
}

func (d *desk) launch() {
	store, err := checkpoint.Open(d.ctx, filepath.Join(d.host.DataDir, "checkpoints.db"), limits)
	must(d.t, err)
	recorder, err := NewRecorder(d.host, store, d, func(event.Event) {})
	must(d.t, err, recorder.Recover(d.ctx))
	d.Service = NewService(recorder, d, d)
}

func (d *desk) quit() { must(d.t, d.Close(), d.store.Close()) }

func (d *desk) in(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(these files) { foldertest.Write(d.t, d.dir, these) }

func (d *desk) read(name string) string { return foldertest.Read(d.dir, name) }

func (d *desk) remove(name string) { must(d.t, os.RemoveAll(d.in(name))) }

func (d *desk) move(from, to string) {
	must(d.t, os.MkdirAll(filepath.Dir(d.in(to)), 0o750), os.Rename(d.in(from), d.in(to)))
}

func (d *desk) snapshot() map[string]string { return foldertest.Snapshot(d.t, d.dir) }

func (d *desk) expectFolder(want map[string]string) {
	d.t.Helper()
	foldertest.Expect(d.t, d.dir, want)
}

func (d *desk) begin(chat history.ChatID, added ...string) Target {
	d.guard.Lock()
	d.turnCount++
	prompt, session := timeline.ItemID(fmt.Sprint("prompt", d.turnCount)), d.sessions[chat]
	d.prompts[session] = append(d.prompts[session], timeline.Item{ID: prompt})
	d.guard.Unlock()
	d.BeginTurn(chat, prompt, append([]string{d.dir}, added...))
	return Target{Prompt: prompt}
}

func (d *desk) ask(_ context.Context, request approval.Request) (approval.Answer, error) {
	d.asked = append(d.asked, request)
	return approval.Answer{Choice: d.answer}, nil
}

// tool runs work as a changing tool, and reports whether it would have asked.
func (d *desk) tool(chat history.ChatID, work func()) (asks bool) {
	asks, err := d.Cover(d.ctx, chat, d.ask)
	must(d.t, err, d.BeforeTool(d.ctx, chat, "tool"))
	work()
	d.AfterTool(chat, "tool")
	must(d.t, d.drained(d.ctx, chat))
	return asks
}

func (d *desk) end(chat history.ChatID) {
	d.EndTurn(chat)
	must(d.t, d.drained(d.ctx, chat))
}

func (d *desk) turn(chat history.ChatID, work func()) Target {
	defer d.end(chat)
	target := d.begin(chat)
	d.tool(chat, work)
	return target
}

func (d *desk) preview(target Target) Preview {
	d.t.Helper()
	p, err := d.Preview(d.ctx, "a", target)
	must(d.t, err)
	return p
}

// expectChanges compares groups with lines such as "own moved a>b".
func (d *desk) expectChanges(groups []Group, want ...string) {
	d.t.Helper()
	var got []string
	for _, g := range groups {
		for _, c := range g.Changes {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", c.Standing, c.Kind, strings.TrimPrefix(c.From+">"+c.Path, ">"), c.Reason)))
		}
	}
	if !slices.Equal(got, want) {
		d.t.Fatalf("changes:\n got %q\nwant %q", got, want)
	}
}

// tryRewind rewinds the files of chat "a", reversing the default for some paths.
func (d *desk) tryRewind(target Target, conversation bool, toggled ...string) (undo Target, err error) {
	p := d.preview(target)
	decision := Decision{Token: p.Token, Files: true, Conversation: conversation}
	for _, g := range p.Groups {
		for _, c := range g.Changes {
			if slices.Contains(toggled, c.Path) {
				decision.Toggled = append(decision.Toggled, c.ID)
			}
		}
	}
	done, err := d.Apply(d.ctx, "a", target, decision)
	return Target{Rewind: done.ID}, err
}

func (d *desk) rewind(target Target, toggled ...string) (undo Target) {
	d.t.Helper()
	undo, err := d.tryRewind(target, true, toggled...)
	must(d.t, err)
	return undo
}

func (d *desk) Chat(_ context.Context, id history.ChatID) (history.Chat, error) {
	return history.Chat{ID: id, Folder: d.dir, Session: d.sessions[id]}, nil
}

func (d *desk) Deleted(context.Context) ([]history.ChatID, error) { return nil, nil }

func (d *desk) Prompts(_ context.Context, id history.ChatID) ([]timeline.Item, error) {
	return d.prompts[d.sessions[id]], nil
}

func (d *desk) Branch(_ context.Context, id history.ChatID, before timeline.ItemID) (string, error) {
	previous, next := d.sessions[id], fmt.Sprint("session", len(d.prompts))
	cut := slices.IndexFunc(d.prompts[previous], func(item timeline.Item) bool { return item.ID == before })
	d.sessions[id], d.prompts[next] = next, slices.Clone(d.prompts[previous][:cut])
	return previous, nil
}

func (d *desk) SwitchSession(_ context.Context, id history.ChatID, session string) error {
	d.sessions[id] = session
	return nil
}

func (d *desk) Keep(_ context.Context, id history.ChatID, key string, value any) (err error) {
	d.guard.Lock()
	defer d.guard.Unlock()
	d.kept[string(id)+key], err = json.Marshal(value)
	return err
}

func (d *desk) Recall(_ context.Context, id history.ChatID, key string, into any) error {
	d.guard.Lock()
	defer d.guard.Unlock()
	if data := d.kept[string(id)+key]; data != nil {
		return json.Unmarshal(data, into)
	}
	return nil
}

func (d *desk) Halt(context.Context, history.ChatID) error { return nil }

func (d *desk) Tell(_ context.Context, _ history.ChatID, text string) error {
	d.told = append(d.told, text)
	return nil
}

func (d *desk) WithEngine(context.Context, history.ChatID, func(*claude.Engine) error) error {
	return errors.ErrUnsupported
}

func (d *desk) FromMessage(_ context.Context, _ history.ChatID, prompt timeline.ItemID, _ history.ChatID) (chat.Draft, error) {
	return chat.Draft{Text: "the whole of " + string(prompt)}, nil
}
