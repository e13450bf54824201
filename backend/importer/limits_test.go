package importer

import (
	"errors"
	"os"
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
