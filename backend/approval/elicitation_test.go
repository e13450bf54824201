package approval

import (
	"testing"

	"deskhand/backend/fault"
)

func TestAFormMustFitItsPatterns(t *testing.T) {
	question := Elicitation{Schema: `{"properties": {
		"zip": {"title": "Postcode", "pattern": "^\\d{5}$"}, "a.b": {"pattern": "x"}, "ahead": {"pattern": "(?=y)"}, "free": {}}}`}
	for form, want := range map[string]string{
		`{"zip": "12345", "a.b": "box", "ahead": "n", "free": "any"}`: "",
		`{}`:              "",
		`{"zip": "1234"}`: "Postcode",
		`{"a.b": "bag"}`:  "a.b",
	} {
		var got string
		if err := question.Check(form); err != nil {
			got = fault.From(err).Values["label"]
		}
		if got != want {
			t.Errorf("%s: the fault is in %q, want %q", form, got, want)
		}
	}
}
