package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

func TestFoldersComeFromTheRecords(t *testing.T) {
	m := newMachine(t)
	for _, folder := range []string{"/p/a b", "/p/a-b", "/p/a.b"} {
		m.newTranscript(folder).ask("in " + folder)
	}
	m.scanAll()
	var got []string
	for _, chat := range m.chats() {
		got = append(got, chat.Title+" = "+chat.Folder)
	}
	m.equal([]string{"in /p/a.b = /p/a.b", "in /p/a-b = /p/a-b", "in /p/a b = /p/a b"}, got)
}

func TestOddTranscriptsLoad(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/empty").write("")
	huge := strings.Repeat("x", 20<<20)
	tr := m.newTranscript("/p").ask("one\u2028two").call("t", "Bash", nil).result("t", huge, nil).
		write("{\"type\":\"user\",\"uuid\":\"damaged\x00\xff\n").write(`{"type":"novelty"}` + "\n").answer("after")
	late := tr.line("user", "half written", nil)
	tr.write(late[:40])
	m.scanAll()
	m.equal(1, len(m.chats()))
	m.equal([]string{"one\u2028two", huge[:4096], "after"}, m.shows(tr.chat()))

	tr.write(late[40:])
	m.scanAll()
	m.equal("half written", m.items(tr.chat())[3].Text)
	whole, err := m.store.WholeItem(t.Context(), tr.chat(), "t")
	m.must(err)
	m.equal(true, whole.Tool.Output == huge && m.archive(tr.session) == m.content(tr.path))
}

func TestTitlesTakeTheBestSource(t *testing.T) {
	m := newMachine(t)
	title := func(kind, field, text string) string { return fmt.Sprintf("{\"type\":%q,%q:%q}\n", kind, field, text) }
	summarised := m.newTranscript("/p").ask("first").answer("yes")
	m.newTranscript("/p").write(fmt.Sprintf("{\"type\":\"summary\",\"summary\":\"summed up\",\"leafUuid\":%q}\n", summarised.last)).
		ask("<command-name>/model</command-name>").ask("a\n  real prompt").ask("another")
	m.newTranscript("/p").ask("x").write(title("custom-title", "customTitle", "chosen")).write(title("ai-title", "aiTitle", "generated"))
	renamed := m.newTranscript("/p").ask("x")
	m.scanAll()
	m.must(m.store.Rename(t.Context(), renamed.chat(), " mine "))
	m.must(m.store.SuggestTitle(t.Context(), renamed.chat(), "suggested"))
	renamed.write(title("custom-title", "customTitle", "theirs"))
	m.scanAll()
	var got []string
	for _, chat := range m.chats() {
		got = append(got, chat.Title)
	}
	m.equal([]string{"mine", "chosen", "a real prompt", "summed up"}, got)
}

func TestSubagentsOfBothLayoutsFindTheirCalls(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("go").call("old", "Task", nil).call("new", "Agent", nil).
		result("new", "second", nil).result("old", "first", object{"agentId": "1"})
	tr.subagent(filepath.Join(filepath.Dir(tr.path), "agent-1.jsonl")).ask("beside")
	tr.subagent(filepath.Join(filepath.Dir(tr.path), "agent-2.jsonl")).ask("Warmup")
	for agent, parent := range map[string]string{"3": "new", "4": "inner"} {
		m.must(os.MkdirAll(filepath.Join(sessionDir(tr.path), subagentsDir), 0o700))
		m.must(os.WriteFile(metaPath(agentPath(sessionDir(tr.path), agent)), fmt.Appendf(nil, `{"toolUseId":%q}`, parent), 0o600))
	}
	tr.subagent(agentPath(sessionDir(tr.path), "3")).call("inner", "Agent", nil)
	deep := tr.subagent(agentPath(sessionDir(tr.path), "4")).ask("deep down")
	m.scanAll()

	fork, err := m.store.Fork(t.Context(), tr.chat(), "", "")
	m.must(err)
	for _, id := range []history.ChatID{tr.chat(), fork.ID} {
		m.equal([]string{"go", "first", "second"}, m.shows(id))
		children, err := m.store.Children(t.Context(), id, "old")
		m.must(err)
		m.equal([]string{"beside"}, brief(children))
		matches, err := m.store.Find(t.Context(), id, "EEP")
		m.must(err)
		m.equal([]history.Match{{ItemID: timeline.ItemID(deep.last), Seq: 2, Path: []timeline.ItemID{"new", "inner"}}}, matches)
	}
	m.equal(0, m.search(history.Search{Text: "Warmup"}).Total)

	path, err := m.Prepare(t.Context(), fork.ID)
	m.must(err)
	m.equal(strings.ReplaceAll(m.content(deep.path), tr.session, fork.Session), m.content(agentPath(sessionDir(path), "4")))
	m.equal(`{"toolUseId":"inner"}`, m.content(metaPath(agentPath(sessionDir(path), "4"))))
}

func TestBothSidesOfABranchStayInView(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("start").answer("ok")
	fork := tr.last
	tr.ask("left").answer("went left").last = fork
	right := timeline.ItemID(tr.ask("right").last)
	m.scanAll()
	m.equal([]string{"start", "ok", "left", "went left", "branched", "right"}, m.shows(tr.chat()))

	copied, err := m.store.Fork(t.Context(), tr.chat(), right, "")
	m.must(err)
	m.equal([]string{"start", "ok"}, m.shows(copied.ID))
	m.equal(2, strings.Count(m.archive(copied.Session), "\n"))
}

func TestMediaComeFromTheArchive(t *testing.T) {
	m := newMachine(t)
	picture := func(data string) object {
		return object{"type": "image", "source": object{"type": "base64", "media_type": "image/png", "data": data}}
	}
	sound := func(path string) object {
		return object{"type": "text", "text": "[Audio from radio] Binary content (audio/wav, 3 bytes) saved to " + path}
	}
	tr := m.newTranscript("/p").ask([]object{picture("AAAA"), picture("BBBB")})
	prompt := timeline.ItemID(tr.last)
	tr.call("t", "mcp__radio__play", nil)
	m.scanAll()
	saved := tr.subagent(filepath.Join(sessionDir(tr.path), "tool-results", "a.wav")).write("abc")
	private := tr.subagent(filepath.Join(m.host.Home, "tool-results", "private")).write("abc")
	tr.result("t", []object{sound(saved.path), sound(private.path)}, nil)
	m.scanAll()
	m.must(os.RemoveAll(m.projects()))

	url, err := m.store.MediaURL(t.Context(), tr.chat(), prompt, 1)
	m.must(err)
	m.equal("data:image/png;base64,BBBB", url)
	url, err = m.store.MediaURL(t.Context(), tr.chat(), "t", 0)
	m.must(err)
	m.equal("data:audio/wav;base64,YWJj", url)
	_, err = m.store.MediaURL(t.Context(), tr.chat(), "t", 1)
	m.equal(true, errors.Is(err, history.ErrMediaGone))
}

func TestAnOutputSavedBesideTheTranscriptIsKeptWhole(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("go").call("t", "Bash", nil)
	output := strings.Repeat("line\n", 20_000) + "finale"
	saved := tr.subagent(filepath.Join(sessionDir(tr.path), resultsDir, "t.txt")).write(output)
	tr.result("t", "<persisted-output>\nOutput too large (97KB). Full output saved to: "+saved.path+"\n\nPreview:\nline\n</persisted-output>", nil)
	m.scanAll()
	fork, err := m.store.Fork(t.Context(), tr.chat(), "", "")
	m.must(errors.Join(err, os.RemoveAll(m.projects())))
	m.remove(tr.chat())
	m.must(m.Rebuild(t.Context()))

	whole, err := m.store.WholeItem(t.Context(), fork.ID, "t")
	m.must(err)
	m.equal([]any{true, true, 1}, []any{m.items(fork.ID)[1].Truncated, whole.Tool.Output == output, m.search(history.Search{Text: "finale"}).Total})
}

func TestAFileThatShrinksOrIsRewrittenLosesNothing(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("one")
	first := m.content(tr.path)
	tr.write(strings.TrimSpace(tr.line("assistant", "two", nil)))
	m.scanAll()
	m.must(os.WriteFile(tr.path, []byte(first), 0o600))
	tr.ask("a longer third message")
	m.scanAll()
	want := []string{"one", "two", "a longer third message"}
	m.equal(want, m.shows(tr.chat()))

	path, err := m.Prepare(t.Context(), tr.chat())
	m.must(err)
	m.equal(3, strings.Count(m.content(path), "\n"))
	tr.answer("four")
	m.scanAll()
	m.equal(append(want, "four"), m.shows(tr.chat()))
	m.equal(m.content(path), m.archive(tr.session))
}

func TestACopiedProjectIsListedOnce(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("one")
	tr.subagent(filepath.Join(m.projects(), "copy", filepath.Base(tr.path))).write(m.content(tr.path))
	tr.answer("two")
	m.scanAll()
	m.scanAll()
	m.equal(1, len(m.chats()))
	m.equal([]string{"one", "two"}, m.shows(tr.chat()))
}

func TestASessionSeenFirstByTheImporterJoinsItsChat(t *testing.T) {
	m := newMachine(t)
	before := m.newTranscript("/p")
	m.must(m.store.CreateChat(t.Context(), history.Chat{ID: "ours", Folder: "/p", Session: before.session}))
	prompt := timeline.ItemID(before.ask("one").ask("two").last)
	after := m.newTranscript("/p").ask("<command-name>/clear</command-name>").ask("three")
	m.scanAll()
	m.must(m.store.AddSession(t.Context(), "ours", after.session))
	m.equal(1, len(m.chats()))
	all := []string{"one", "two", "cleared", "three"}
	m.equal(all, m.shows("ours"))

	fork, err := m.store.Fork(t.Context(), "ours", timeline.ItemID(after.last), "")
	m.must(err)
	m.equal(all[:3], m.shows(fork.ID))
	left, err := m.store.Branch(t.Context(), "ours", prompt)
	m.must(err)
	m.equal(all[:1], m.shows("ours"))
	m.must(m.store.SwitchSession(t.Context(), "ours", left))
	m.equal(all, m.shows("ours"))
}

func TestLiveSyncsAndABulkImportAgree(t *testing.T) {
	m := newMachine(t)
	var transcripts []*transcript
	for range 6 {
		tr := m.newTranscript("/p")
		for n := range 12 {
			tr.ask(fmt.Sprint(n, strings.Repeat(" ", 60_000)))
		}
		transcripts = append(transcripts, tr)
	}
	var work sync.WaitGroup
	errs := make([]error, len(transcripts))
	for i, tr := range transcripts {
		work.Go(func() { errs[i] = m.Sync(t.Context(), tr.path) })
	}
	m.scanAll()
	work.Wait()
	m.must(errors.Join(errs...))
	for _, tr := range transcripts {
		m.equal(12, len(m.items(tr.chat())))
		m.equal(true, m.content(tr.path) == m.archive(tr.session))
	}
}

// However a transcript arrives, the chat is the same: in pieces, forked, and rebuilt.
func TestItemsDependOnlyOnTheTranscript(t *testing.T) {
	m := newMachine(t)
	rapid.Check(t, func(r *rapid.T) {
		source := m.newTranscript("/p")
		var text string
		var want []string
		open := map[string]int{}
		for n, step := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 10).Draw(r, "steps") {
			id := fmt.Sprint("t", n%2)
			word := fmt.Sprint("word ", n)
			if at, called := open[id]; called {
				text += source.line("user", []object{{"type": "tool_result", "tool_use_id": id, "content": word}}, nil)
				want[at] = word
				delete(open, id)
			} else if step < 2 {
				text += source.line("assistant", []object{{"type": "tool_use", "id": id, "name": "Bash"}}, nil)
				open[id], want = len(want), append(want, "")
			} else {
				text, want = text+source.line("user", word, nil), append(want, word)
			}
		}
		for rest := text; rest != ""; {
			n := min(len(rest), rapid.IntRange(100, 900).Draw(r, "piece"))
			m.must(m.Sync(t.Context(), source.write(rest[:n]).path))
			rest = rest[n:]
		}
		m.equal(want, m.shows(source.chat()))
		m.equal(text, m.archive(source.session))
		if prompts, _ := m.store.Prompts(t.Context(), source.chat()); len(prompts) > 0 {
			at := rapid.SampledFrom(prompts).Draw(r, "prompt")
			fork, err := m.store.Fork(t.Context(), source.chat(), at.ID, "")
			m.must(err)
			m.equal(want[:at.Seq], m.shows(fork.ID))
		}
	})
	before := map[history.ChatID][]timeline.Item{}
	for _, chat := range m.chats() {
		before[chat.ID] = m.items(chat.ID)
	}
	m.must(m.Rebuild(t.Context()))
	for id, items := range before {
		m.equal(items, m.items(id))
	}
}

func TestAGrowingSessionIsListedOnceAcrossRestarts(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p")
	var want []string
	for _, text := range []string{"one", "two", "three"} {
		tr.ask(text)
		m.scanAll()
		m.must(m.store.Close())
		tr.answer("while closed")
		m.open()
		m.scanAll()
		want = append(want, text, "while closed")
		m.equal(want, m.shows(tr.chat()))
		m.equal(1, len(m.chats()))
	}
}
