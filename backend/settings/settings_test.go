package settings

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"deskhand/backend/aside"
)

type look struct {
	Zoom   int      `json:"zoom"`
	Hidden []string `json:"hidden"`
}

func TestUpdateIsSavedAndLeavesEarlierValuesAlone(t *testing.T) {
	dir := t.TempDir()
	file, err := Open(dir, "look", look{Zoom: 100, Hidden: []string{"a"}})
	if err != nil {
		t.Fatal(err)
	}
	before := file.Get()
	if err := file.Update(func(l *look) { l.Hidden[0] = "b" }); err != nil {
		t.Fatal(err)
	}
	if before.Hidden[0] != "a" {
		t.Error("Update changed a value that was handed out")
	}
	reopened, err := Open(dir, "look", look{})
	if err != nil || reopened.Get().Zoom != 100 || !slices.Equal(reopened.Get().Hidden, []string{"b"}) {
		t.Errorf("reopened: %+v, %v", reopened, err)
	}
}

func TestDamagedFileIsSetAsideUntilTheUserHasBeenTold(t *testing.T) {
	for content, wantZoom := range map[string]int{"\uFEFF{\"zoom\":50}\r\n": 50, `{"zoom":50,"hidden":[`: 100, "": 100, "\x00\x00": 100} {
		dir := t.TempDir()
		if err := errors.Join(os.Mkdir(Dir(dir), 0o700), os.WriteFile(filepath.Join(Dir(dir), "look.json"), []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			if file, err := Open(dir, "look", look{Zoom: 100}); err != nil || file.Get().Zoom != wantZoom {
				t.Fatalf("%q gives %+v, %v", content, file, err)
			}
		}
		unseen := aside.Unseen(dir)
		if wantZoom == 50 && len(unseen) == 0 {
			continue
		}
		if len(unseen) != 1 || unseen[0].Name != "look.json" || aside.Dismiss(dir) != nil || len(aside.Unseen(dir)) > 0 {
			t.Fatalf("%q: told of %v, then of %v", content, unseen, aside.Unseen(dir))
		}
		if data, err := os.ReadFile(unseen[0].Path); err != nil || string(data) != content {
			t.Errorf("%q was kept as %q, %v", content, data, err)
		}
	}
}

func TestTheSpareCopyKeepsWhatWasLastSet(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(Dir(dir), "look.json")
	reopen := func(harm error, want string) *File[look] {
		t.Helper()
		file, err := Open(dir, "look", look{Hidden: []string{"default"}})
		if err := errors.Join(harm, err); err != nil || !slices.Equal(file.Get().Hidden, []string{want}) {
			t.Fatalf("want %q, got %+v, %v", want, file, err)
		}
		return file
	}
	file := reopen(nil, "default")
	for _, name := range []string{"first", "last"} {
		if err := file.Update(func(l *look) { l.Hidden = []string{name} }); err != nil {
			t.Fatal(err)
		}
	}
	reopen(os.WriteFile(path, []byte(`{"hidden":["half"],`), 0o600), "last")
	if told := aside.Unseen(dir); len(told) != 1 || told[0].Name != "replaced.look.json" {
		t.Errorf("told of %v", told)
	}
	reopen(os.RemoveAll(filepath.Join(Dir(dir), "spare")), "last")
	reopen(os.Remove(path), "last")
	reopen(os.WriteFile(path, []byte(`{"hidden":["by hand"]}`), 0o600), "by hand")
	reopen(os.WriteFile(path, nil, 0o600), "by hand")
}
