package instance

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"deskhand/backend/window"
)

func TestLaterLaunchesReachTheFirstOrTakeItsPlace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first, err := Claim(dir, window.Request{})
	if err != nil {
		t.Fatal(err)
	}
	received := make(chan window.Request, 1)
	if err := first.Serve(func(request window.Request) { received <- request }); err != nil {
		t.Fatal(err)
	}
	want := window.Request{Folder: "/Trip 照片"}
	if _, err := Claim(dir, want); !errors.Is(err, ErrHandedOver) {
		t.Fatalf("the second launch: %v", err)
	}
	if got := <-received; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	first.StopServing()
	go func() {
		for waiting := []string(nil); waiting == nil; time.Sleep(time.Millisecond) {
			waiting, _ = filepath.Glob(filepath.Join(dir, Folder, "*"+requestSuffix))
		}
		_ = first.Release()
	}()
	third, err := Claim(dir, want)
	if err != nil {
		t.Fatalf("a launch while the first quits: %v", err)
	}
	if err := third.Release(); err != nil {
		t.Error(err)
	}
}
