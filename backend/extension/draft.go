package extension

import (
	"cmp"
	"context"
	_ "embed"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/skill"
	"deskhand/backend/fault"
)

//go:embed draft.txt
var draftPrompt string

// DraftSkill has the model write a skill from the engine's conversation, which
// it leaves as it is. Nothing is saved.
func DraftSkill(ctx context.Context, engine *claude.Engine) (skill.Form, error) {
	answer, err := engine.SideQuestion(ctx, draftPrompt)
	if err != nil {
		return skill.Form{}, err
	}
	text := strings.TrimSpace(answer)
	if opening, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(opening, "```") {
		text = strings.TrimRight(rest, "`")
	}
	page, err := manifest.ParsePage(text)
	if err != nil {
		page = manifest.Page{} // the user can still make something of the text
	}
	form := skill.Form{Name: page.Text("name"), Description: page.Text("description"), Instructions: cmp.Or(page.Body, text)}
	if form.Instructions == "" {
		return form, ErrNoDraft
	}
	return form, nil
}

// ErrNoDraft means that the model answered with nothing.
var ErrNoDraft = fault.New("extensions:noDraft")
