package manifest_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/fault"
)

const clean = "---\nname: report\ndescription: Écrit 周报\n---\n\nStep one.\n\nStep two.\n"

func TestPageReadsTheSameHoweverItWasSaved(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for form, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"Windows":         "\ufeff" + crlf,
		"UTF-16":          utf16,
		"blank lines":     "\n\n" + clean + "\n\n",
		"trailing spaces": strings.ReplaceAll(clean, "---\n", "---  \n"),
		"web page spaces": strings.ReplaceAll(clean, ": ", ":\u00a0"),
		"quoted":          strings.Replace(clean, "Écrit 周报", `"Écrit 周报"`, 1),
		"folded":          strings.Replace(clean, "Écrit 周报", ">\n  Écrit\n  周报", 1),
	} {
		path := filepath.Join(t.TempDir(), "SKILL.md")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		page, err := manifest.ReadPage(path)
		if err != nil || page.Text("name") != "report" || page.Text("description") != "Écrit 周报" || page.Body != "Step one.\n\nStep two." {
			t.Errorf("%s: %q, %q, %q, %v", form, page.Text("name"), page.Text("description"), page.Body, err)
		}
	}
}

func TestSentencesNeedNoQuotes(t *testing.T) {
	for _, sentence := range []string{`Use when: the user says "report"`, "Tidy channel #general", "[beta] sorts photos", "@mentions"} {
		page, err := manifest.ParsePage("---\ndescription: " + sentence + "\n---\nText")
		if got := page.Text("description"); err != nil || got != sentence {
			t.Errorf("description = %q, %v; want %q", got, err, sentence)
		}
	}
}

func TestBrokenHeaderNamesItsLine(t *testing.T) {
	for text, want := range map[string]*fault.Error{
		"---\nname: a\ndescription: b\n\ttools: c\n---\n": manifest.ErrBadHeader.With("line", "4"),
		"---\nname: a\nmodel: b: c\n---\n":                manifest.ErrBadHeader.With("line", "3"),
		"---\nname: a\ntools: [b\nmodel: c\n---\n":        manifest.ErrBadHeader.With("line", "3"),
		"---\nhooks: {}\nhooks: {}\n---\n":                manifest.ErrBadHeader.With("line", "3"),
		"\n---\njust words\n---\n":                        manifest.ErrBadHeader.With("line", "3"),
		"\n---\nname: a\n":                                manifest.ErrUnclosedHeader.With("line", "2"),
	} {
		_, err := manifest.ParsePage(text)
		if !errors.Is(err, want) || fault.From(err).Values["line"] != want.Values["line"] {
			t.Errorf("%q: %#v; want %#v", text, err, want)
		}
	}
}

func TestWrittenPageReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		description := rapid.StringMatching(`[a-z:#"'\[\]{}&*!|>%@,周]{1,9}( [a-z:#"'周]{1,9}){0,30}`).Draw(t, "description")
		page := manifest.Page{Body: rapid.StringMatching(`[a-z-]{1,5}(\n(---|[a-z]+))*`).Draw(t, "body")}
		page.SetText("description", description)
		text, err := page.Render()
		if err != nil {
			t.Fatal(err)
		}
		back, err := manifest.ParsePage(text)
		if err != nil || back.Text("description") != description || back.Body != page.Body {
			t.Fatalf("%q read back as %q, %q, %v", text, back.Text("description"), back.Body, err)
		}
	})
}

func TestSlugIsOneSafeName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slug := manifest.Slug(rapid.String().Draw(t, "title"))
		if strings.ContainsAny(slug, `/\:. `) || manifest.Slug(slug) != slug {
			t.Fatalf("Slug = %q", slug)
		}
	})
}
