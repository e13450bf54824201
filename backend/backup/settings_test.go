package backup

import (
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
)

func TestRestoredSettingsAddAndNeverReplace(t *testing.T) {
	t.Parallel()
	parse := func(text string) (value any) {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	ours := parse(`{"on": false, "note": "", "servers": [{"name": "a", "url": "ours"}], "plugins": {"x": ""}}`)
	theirs := parse(`{"on": true, "note": "theirs", "servers": [{"name": "a", "url": "theirs"}, {"name": "b"}],
		"plugins": {"x": "other", "y": "C:\\Data\\extensions\\y", "z": "C:\\Database"}}`)
	want := map[string]any{
		"on": false, "note": "theirs",
		"servers": parse(`[{"name": "a", "url": "ours"}, {"name": "b"}]`),
		"plugins": map[string]any{"x": "", "y": filepath.Join("/data", "extensions", "y"), "z": `C:\Database`},
	}
	got := ours
	for range 2 {
		got = merge(got, mapStrings(theirs, mover(`C:\Data`, "/data")))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
