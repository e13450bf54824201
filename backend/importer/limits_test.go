package importer

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/history"
)

func TestALineOverTheLimitStopsOnlyItsOwnTranscript(t *testing.T) {
	m := newMachine(t)
	endless, other := m.newTranscript("/p").ask("before"), m.newTranscript("/p").ask("other")
	m.must(os.Truncate(endless.path, 2*maxLineBytes))
	m.equal(true, errors.Is(m.Scan(t.Context()), ErrLineTooLong))
	m.equal([]string{"before"}, m.shows(endless.chat()))
	m.equal([]string{"other"}, m.shows(other.chat()))
}

func TestALineThatNestsTooDeeplyIsArchivedAndPassedOver(t *testing.T) {
	m := newMachine(t)
	deep := `{"type":"user","uuid":"deep","message":{"content":` + strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6) + "}}\n"
	tr := m.newTranscript("/p").ask("before").write(deep).ask("after")
	m.scanAll()
	m.equal([]string{"before", "after"}, m.shows(tr.chat()))
	m.equal(true, m.archive(tr.session) == m.content(tr.path))
}

func TestAPastedPageIsSearchedByItsStart(t *testing.T) {
	m := newMachine(t)
	m.newTranscript("/p").ask("receipts")
	m.scanAll()
	m.equal(1, m.search(history.Search{Text: strings.Repeat("receipts"+strings.Repeat(" ", 56), 1e5) + "absent"}).Total)
}

func TestOnlyTheStartOfAHugeTextIsSearched(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("opening" + strings.Repeat(" ", 2<<20) + "finale")
	m.scanAll()
	whole, err := m.store.WholeItem(t.Context(), tr.chat(), m.items(tr.chat())[0].ID)
	m.must(err)
	m.equal([]any{1, 0, true}, []any{
		m.search(history.Search{Text: "opening"}).Total, m.search(history.Search{Text: "finale"}).Total, strings.HasSuffix(whole.Text, "finale"),
	})
}

func TestOfAnOutputPastTheLimitOnlyTheStartIsKept(t *testing.T) {
	m := newMachine(t)
	tr := m.newTranscript("/p").ask("go").call("t", "Bash", nil)
	saved := tr.subagent(filepath.Join(sessionDir(tr.path), resultsDir, "t.txt")).write("opening\n")
	m.must(os.Truncate(saved.path, maxSidecarBytes+1))
	tr.result("t", "<persisted-output>\nOutput too large (64MB). Full output saved to: "+saved.path+"\n\nPreview:\nopening\n</persisted-output>", nil)
	m.scanAll()
	whole, err := m.store.WholeItem(t.Context(), tr.chat(), "t")
	m.must(err)
	m.equal([]bool{true, true}, []bool{strings.Contains(whole.Tool.Output, "opening"), len(whole.Tool.Output) < 1000})
}
