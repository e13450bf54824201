package importer

import (
	"testing"
	"time"

	"deskhand/backend/history"
)

func TestAChatKeepsItsOrderWhenTheClockJumps(t *testing.T) {
	m := newMachine(t)
	const year = 365 * 24 * time.Hour
	right := time.Now().Add(-year)
	early, other := m.newTranscript("/p"), m.newTranscript("/p")
	sayAt := func(at time.Time, tr *transcript, text string) {
		m.clock = at
		m.must(m.Sync(t.Context(), tr.ask(text).path))
	}
	sayAt(right.Add(3*year), early, "under a clock that is ahead")
	sayAt(right, early, "once it is put right")
	sayAt(right.Add(-3*year), early, "under a clock that is behind")
	sayAt(right.Add(time.Hour), other, "later")

	m.equal([]string{"under a clock that is ahead", "once it is put right", "under a clock that is behind"}, texts(m, early.chat()))
	chats := m.chats()
	m.equal([]history.ChatID{other.chat(), early.chat()}, []history.ChatID{chats[0].ID, chats[1].ID})
}

func texts(m *machine, id history.ChatID) (all []string) {
	for _, item := range m.items(id) {
		all = append(all, item.Text)
	}
	return all
}
