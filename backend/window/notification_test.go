package window

import (
	"slices"
	"testing"

	"deskhand/backend/event"
	"deskhand/backend/host"
)

// noticeboard is a window that keeps its notifications' titles.
type noticeboard struct {
	Frame

	titles []string
}

func (b *noticeboard) Notify(n Notification) { b.titles = append(b.titles, n.Title) }

func TestOnlyAChatOutOfSightNotifies(t *testing.T) {
	s, err := Open(host.Host{DataDir: t.TempDir()}, func(event.Event) {}, func() int { return 0 })
	if err != nil {
		t.Fatal(err)
	}
	board := &noticeboard{}
	s.Attach(board)

	s.SetFocused(true)
	s.Notify(Notification{Title: "in sight"}, true)
	s.Notify(Notification{Title: "another <b>chat</b>"}, false)
	s.SetFocused(false)
	s.Notify(Notification{Title: "behind\nanother window"}, true)
	s.Notify(Notification{}, true)
	if _, err := s.SetPreferences(Preferences{Notify: false}); err != nil {
		t.Fatal(err)
	}
	s.Notify(Notification{Title: "switched off"}, false)

	if want := []string{"another ‹b›chat‹/b›", "behind another window", "Deskhand"}; !slices.Equal(board.titles, want) {
		t.Errorf("notified of %q, want %q", board.titles, want)
	}
}
