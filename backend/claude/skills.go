package claude

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
)

// Skill is a skill that the engine has loaded, whether or not the filter hides it.
type Skill struct {
	// Name is canonical: the one that the skills filter matches.
	Name        string `json:"name"`
	DisplayName string `json:"display_name"`
	Description string `json:"description"`
	// Source is "user", "project", "plugin", SkillSourceBuiltin or something newer.
	Source string `json:"source"`
}

// SkillSourceBuiltin marks the engine's own skills.
const SkillSourceBuiltin = "builtin"

// ReloadSkills reads the skill folders again, and returns every skill.
func (e *Engine) ReloadSkills(ctx context.Context) ([]Skill, error) {
	var reloaded struct {
		Skills []Command `json:"skills"`
	}
	if err := e.Request(ctx, "reload_skills", nil, &reloaded); err != nil {
		return nil, err
	}
	skills, err := e.AddedSkills(ctx)
	if err != nil {
		slog.Warn("list skills by their display names", "error", err)
	}
	for _, command := range reloaded.Skills {
		skill := Skill{Name: command.Name, DisplayName: command.Name, Description: command.Description}
		if command.Builtin {
			skill.Source = SkillSourceBuiltin
		}
		if command.Builtin || err != nil {
			skills = append(skills, skill)
		}
	}
	return skills, nil
}

// AddedSkills returns the skills loaded so far, but for the engine's own. The
// request is untyped, and the only one that gives canonical names.
func (e *Engine) AddedSkills(ctx context.Context) ([]Skill, error) {
	var reply struct {
		Skills []Skill `json:"skills"`
	}
	err := e.Request(ctx, "get_skills_dialog", nil, &reply)
	return reply.Skills, err
}

// SkillListing is the list of skills that the model is given, measured.
type SkillListing struct {
	Tokens, BudgetTokens int
	// MaxDescriptionChars is the length at which one description is cut.
	MaxDescriptionChars int
	// TokensBySkill is keyed by display name.
	TokensBySkill map[string]int
}

// The defaults of skillListingBudgetFraction and skillListingMaxDescChars.
const (
	defaultListingFraction  = 0.01
	defaultDescriptionChars = 1536
)

// SkillListing measures the listing for the engine's current model.
func (e *Engine) SkillListing(ctx context.Context) (SkillListing, error) {
	var usage struct {
		Window float64 `json:"rawMaxTokens"`
		Skills struct {
			Tokens int `json:"tokens"`
			Each   []struct {
				Name   string `json:"name"`
				Tokens int    `json:"tokens"`
			} `json:"skillFrontmatter"`
		} `json:"skills"`
	}
	if err := e.Request(ctx, "get_context_usage", map[string]any{"detail": "summary"}, &usage); err != nil {
		return SkillListing{}, err
	}
	var settings struct {
		Effective struct {
			Fraction float64 `json:"skillListingBudgetFraction"`
			Chars    int     `json:"skillListingMaxDescChars"`
		} `json:"effective"`
	}
	err := e.Request(ctx, "get_settings", nil, &settings)
	listing := SkillListing{
		Tokens:              usage.Skills.Tokens,
		BudgetTokens:        int(usage.Window * cmp.Or(settings.Effective.Fraction, defaultListingFraction)),
		MaxDescriptionChars: cmp.Or(settings.Effective.Chars, defaultDescriptionChars),
		TokensBySkill:       map[string]int{},
	}
	for _, skill := range usage.Skills.Each {
		listing.TokensBySkill[skill.Name] = skill.Tokens
	}
	return listing, err
}

// Plugin is a plugin that the engine has loaded.
type Plugin struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// ReloadPlugins reads the plugins again, and with them the agents. It leaves
// out the plugins that are part of the engine.
func (e *Engine) ReloadPlugins(ctx context.Context) ([]Plugin, []Agent, error) {
	var reply struct {
		Plugins []Plugin `json:"plugins"`
		Agents  []Agent  `json:"agents"`
	}
	err := e.Request(ctx, "reload_plugins", nil, &reply)
	return slices.DeleteFunc(reply.Plugins, func(p Plugin) bool { return p.Path == "builtin" }), reply.Agents, err
}

// SideQuestion asks the model about the conversation, without adding to it.
func (e *Engine) SideQuestion(ctx context.Context, question string) (string, error) {
	var reply struct {
		Response string `json:"response"`
	}
	err := e.Request(ctx, "side_question", map[string]any{"question": question}, &reply)
	return reply.Response, err
}
