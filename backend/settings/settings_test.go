package settings

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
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

func TestDamagedFileIsReportedAndKept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(Dir(dir), "look.json")
	if err := errors.Join(os.Mkdir(Dir(dir), 0o700), os.WriteFile(path, []byte(`{"zoom":`), 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir, "look", look{}); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
	if data, _ := os.ReadFile(path); string(data) != `{"zoom":` {
		t.Errorf("the file now holds %q", data)
	}
}
