package manifest_test

import (
	"errors"
	"strings"
	"testing"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/fault"
)

func FuzzParsePage(f *testing.F) {
	for _, seed := range []string{"---\nname: a\ndescription: Use when: b #c\n  d\ntools: [e, f]\n---\nBody", "---\na: &x [*x]\n---", "---\n- a\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		page, err := manifest.ParsePage(text)
		if err != nil && fault.From(err).Values["line"] == "" {
			t.Errorf("a refusal that names no line: %v", err)
		}
		page.List("tools")
		page.SetText("name", "edited")
		if _, err := page.Render(); err == nil && page.Text("name") != "edited" {
			t.Error("the edit was lost")
		}
	})
}

func TestAHeaderThatNestsTooDeeplyIsRefused(t *testing.T) {
	_, err := manifest.ParsePage("---\na: " + strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000) + "\n---\n")
	if !errors.Is(err, manifest.ErrBadHeader) {
		t.Errorf("got %v", err)
	}
}
