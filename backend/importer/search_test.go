package importer

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

func (m *machine) search(q history.Search) history.Results {
	m.t.Helper()
	results, err := m.store.Search(m.t.Context(), q, 0)
	m.must(err)
	return results
}

// marked returns a snippet with its matches in brackets.
func marked(spans []history.Span) string {
	var text strings.Builder
	for _, span := range spans {
		if span.Match {
			span.Text = "[" + span.Text + "]"
		}
		text.WriteString(span.Text)
	}
	return text.String()
}

func (m *machine) snippets(q history.Search) (snippets []string) {
	m.t.Helper()
	for _, group := range m.search(q).Groups {
		for _, hit := range group.Hits {
			snippets = append(snippets, marked(hit.Snippet))
		}
	}
	return snippets
}

func TestSearchReadsTextAsPeopleTypeIt(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/p").ask("Crème BRÛLÉE in der Straße").answer("请把发票整理好").answer("東京のホテルを予約").answer("Привет, мир 🎉").
		answer("the red fox").answer("a fox, red").answer("cafe\u0301 ｗｉｄｅ").
		call("t", "Read", object{"file_path": "/src/foo-bar.go"}).result("t", "line one\npackage_main", nil)
	m.scanAll()
	for query, want := range map[string][]string{
		"creme brulee": {"[Crème] [BRÛLÉE] in der Straße"},
		"STRASSE":      {"Crème BRÛLÉE in der [Straße]"},
		"brû":          {"Crème [BRÛLÉE] in der Straße"},
		"café wide":    {"[cafe\u0301] [ｗｉｄｅ]"},
		"发票":           {"请把[发票]整理好"},
		"票":            {"请把发[票]整理好"},
		"票发":           nil,
		"ホテル":          {"東京の[ホテル]を予約"},
		"приВЕТ 🎉":     {"[Привет], мир [🎉]"},
		"red fox":      {"the [red] [fox]", "a [fox], [red]"},
		"“red fox”":    {"the [red fox]"},
		`"red fo`:      {"the [red fox]"},
		`"red fo"`:     nil,
		"foo-bar.go":   {"/src/[foo-bar.go] line one package_main"},
		"package_main": {"…line one [package_main]"},
		"file_path":    nil,
		"NOT fox OR":   nil,
		`* " ( ^`:      nil,
	} {
		m.equal(want, m.snippets(history.Search{Text: query}))
	}
}

func TestAWordWithAWrongEndingLeadsToTheRightOne(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/p").ask("hello").answer("Rhododendrons by the north wall").answer("Crème brûlée")
	m.scanAll()
	for query, want := range map[string]string{
		"rhododendrum":       "rhododendr",
		"north rhododendrum": "north rhododendr",
		"walls":              "wall",
		"brûlant":            "brûl",
		"rhododendrons":      "",
		"rhubarb":            "",
		"hello rhododendrum": "",
		`"((((((`:            "",
	} {
		m.equal(want, m.search(history.Search{Text: query}).Nearest)
	}
}

func TestEveryMatchIsReachableTitlesFirst(t *testing.T) {
	m := newMachine(t)
	oldest := m.newTranscript("/p").ask("hello").answer("an invoice")
	for range 48 {
		m.newTranscript("/p").ask("hello").answer("an invoice")
	}
	busiest := m.newTranscript("/p").ask("hello")
	for n := range 70 {
		busiest.answer(fmt.Sprint("invoice ", n))
	}
	m.scanAll()
	m.must(m.store.Rename(t.Context(), oldest.chat(), "My Invoices"))

	q := history.Search{Text: "invoice"}
	first := m.search(q)
	m.equal("My [Invoices]", marked(first.Groups[0].Title))
	m.equal(70, first.Groups[1].Count)
	chats, hits := map[history.ChatID]bool{}, map[timeline.ItemID]bool{}
	for range first.Total {
		page, err := m.store.Search(t.Context(), q, len(chats))
		m.must(err)
		for _, group := range page.Groups {
			chats[group.Chat.ID] = true
		}
		more, err := m.store.Hits(t.Context(), q, busiest.chat(), len(hits))
		m.must(err)
		for _, hit := range more {
			hits[hit.Item] = true
		}
	}
	m.equal([]int{50, 50, 70}, []int{first.Total, len(chats), len(hits)})
}

func TestWhatWasSaidComesBeforeWhatToolsPrinted(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/p").ask("hello").call("t", "Bash", object{"command": "ls"}).result("t", "fern.jpg", nil).
		answer("a fern").ask("which fern?")
	m.scanAll()
	m.equal([]string{"a [fern]", "which [fern]?", "ls [fern].jpg"}, m.snippets(history.Search{Text: "fern"}))
}

func TestSearchFilters(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/a").ask("key asked").answer("key answered")
	between := m.clock.UnixMilli() + 1
	m.newTranscript("/b").ask("hello").call("t", "Bash", nil).result("t", "key printed", nil)
	m.scanAll()
	for q, want := range map[history.Search][]string{
		{Folder: "/b"}:                {"[key] printed"},
		{SinceMs: between}:            {"[key] printed"},
		{UntilMs: between}:            {"[key] asked", "[key] answered"},
		{Scope: history.ScopePrompts}: {"[key] asked"},
		{Scope: history.ScopeAnswers}: {"[key] answered"},
		{Scope: history.ScopeTools}:   {"[key] printed"},
		{Scope: history.ScopeTitles}:  nil,
	} {
		q.Text = "key"
		m.equal(want, m.snippets(q))
		m.equal(1, m.search(q).Total)
	}
}

func TestWhatForksShareIsFoundOnce(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("hello").answer("shared words").ask("dropped words")
	m.scanAll()
	_, err := m.store.Branch(t.Context(), tr.chat(), timeline.ItemID(tr.last))
	m.must(err)
	fork, err := m.store.Fork(t.Context(), tr.chat(), "", "")
	m.must(err)
	q := history.Search{Text: "words"}
	m.equal([]string{"shared [words]"}, m.snippets(q))

	m.remove(tr.chat())
	m.equal([]string{"shared [words]"}, m.snippets(q))
	m.equal(fork.ID, m.search(q).Groups[0].Chat.ID)
}

// No query is an error, and the index and the highlighter agree on what a word is.
func TestAnyTextFindsItself(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("hello")
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.StringN(1, 12, -1).Draw(r, "text")
		unique := fmt.Sprint("n", m.clock.Unix())
		m.must(m.Sync(t.Context(), tr.answer(unique+" "+text).path))
		if found := m.snippets(history.Search{Text: unique + " " + text}); len(found) != 1 || !strings.HasPrefix(found[0], "["+unique) {
			r.Fatalf("found %q", found)
		}
	})
}
