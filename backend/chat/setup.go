package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
)

// minThinkingTokens is the smallest budget that the API takes.
const minThinkingTokens = 1024

// budget returns the engine's form of t: nil leaves it to the model.
func (t Thinking) budget() *int {
	switch t.Kind {
	case ThinkingOff:
		return new(0)
	case ThinkingBudget:
		return new(max(t.BudgetTokens, minThinkingTokens))
	case ThinkingAdaptive:
	}
	return nil
}

// fitted drops the choices that the picked model does not offer. One that is not among models keeps them all.
func (s Setup) fitted(models []claude.Model) Setup {
	i := slices.IndexFunc(models, func(m claude.Model) bool { return m.Value == cmp.Or(s.Model, "default") })
	if i < 0 {
		return s
	}
	model := models[i]
	if !model.SupportsEffort || !slices.Contains(model.EffortLevels, s.Effort) {
		s.Effort = ""
	}
	// The engine ignores a budget for a model that thinks as needed.
	alwaysThinks := model.ThinkingOff != nil && !*model.ThinkingOff
	if s.Thinking.Kind == ThinkingBudget && model.AdaptiveThinking || s.Thinking.Kind == ThinkingOff && alwaysThinks {
		s.Thinking.Kind = ThinkingAdaptive
	}
	s.Fast = s.Fast && model.FastMode
	return s
}

// SetSetup changes what the user has picked for the chat, in mid-turn too.
// With an engine running, the state shows a new mode once the engine has it.
func (c *Chat) SetSetup(ctx context.Context, setup Setup) error {
	if !slices.Contains([]approval.Mode{approval.ModeWork, approval.ModeAsk, approval.ModePlan}, setup.Mode) {
		return fmt.Errorf("no mode %q", setup.Mode)
	}
	return c.call(ctx, func() error { c.setSetup(setup); return nil })
}

func (c *Chat) setSetup(setup Setup) {
	setup.Folders = slices.DeleteFunc(slices.Clone(setup.Folders), func(folder string) bool { return folder == c.state.Folder })
	if setup.Model != c.state.Setup.Model {
		setup = setup.fitted(c.knownCatalog().Models)
	}
	if setup.Mode != c.state.Setup.Mode {
		c.nextMode = setup.Mode
	}
	if c.link != nil {
		setup.Mode = c.state.Setup.Mode
	}
	c.state.Setup = setup
	c.keep(KeySetup, setup)
	c.refresh()
}

// followMode takes up the mode that the engine reports.
func (c *Chat) followMode(engineMode string) {
	if engineMode == "" {
		return
	}
	mode := approval.ModeOf(engineMode)
	c.link.live.mode = mode
	if mode == c.nextMode {
		c.nextMode = ""
	}
	c.showMode(mode)
}

func (c *Chat) showMode(mode approval.Mode) {
	if mode != c.state.Setup.Mode {
		c.state.Setup.Mode = mode
		c.keep(KeySetup, c.state.Setup)
	}
}
