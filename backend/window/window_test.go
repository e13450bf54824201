package window

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"deskhand/backend/event"
	"deskhand/backend/host"
)

func open(t *testing.T, busy int) (*Service, *[]event.Event) {
	t.Helper()
	events := new([]event.Event)
	s, err := Open(host.Host{DataDir: t.TempDir()}, func(e event.Event) { *events = append(*events, e) }, func() int { return busy })
	if err != nil {
		t.Fatal(err)
	}
	return s, events
}

func TestArguments(t *testing.T) {
	t.Parallel()
	here, _ := os.Getwd()
	got, err := ParseArguments([]string{"My Folder", "--practice", "%1", "-Embedding", "-psn_0_1"})
	if want := (Arguments{Request: Request{Folder: filepath.Join(here, "My Folder"), Practice: true}}); got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, args := range [][]string{{"--practise"}, {"a", "b"}} {
		if _, err := ParseArguments(args); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

func TestLoneFolderOpensAndTheRestIsAttached(t *testing.T) {
	t.Parallel()
	s, events := open(t, 0)
	folder := t.TempDir()
	files := []string{folder, filepath.Join(folder, "a.txt")}
	s.Drop([]string{folder, ""})
	s.Drop(files)
	if diff := cmp.Diff([]event.Event{Requested{}, FilesDropped{files}}, *events) + cmp.Diff([]Request{{Folder: folder}}, s.TakeRequests()); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAHungPageLetsBusyChatsGoUnasked(t *testing.T) {
	t.Parallel()
	s, _ := open(t, 1)
	for range 2 {
		if s.MayClose() {
			t.Fatal("it closed without asking")
		}
	}
	s.askedAt = time.Now().Add(-time.Minute)
	s.QuestionShown()
	if s.MayClose() {
		t.Fatal("it closed though the page had asked")
	}
	s.askedAt = time.Now().Add(-time.Minute)
	if !s.MayClose() {
		t.Error("a hung page holds the window open")
	}
}

func TestMaximisingKeepsTheSizeToReturnTo(t *testing.T) {
	t.Parallel()
	s, _ := open(t, 0)
	for _, size := range []Size{{900, 700, false}, {3000, 2000, true}} {
		if err := s.RememberSize(size); err != nil {
			t.Fatal(err)
		}
	}
	if got := s.Size(); got != (Size{900, 700, true}) {
		t.Errorf("got %+v", got)
	}
}
