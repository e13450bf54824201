package claude

// Command is something that can be typed after a slash.
type Command struct {
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	ArgumentHint string   `json:"argumentHint"`
	Aliases      []string `json:"aliases,omitzero"`
	Builtin      bool     `json:"builtin,omitzero"`
}

// Model is a model that the engine offers, and what it supports.
type Model struct {
	Value            string   `json:"value"`
	ResolvedModel    string   `json:"resolvedModel,omitzero"`
	DisplayName      string   `json:"displayName"`
	Description      string   `json:"description"`
	SupportsEffort   bool     `json:"supportsEffort,omitzero"`
	EffortLevels     []string `json:"supportedEffortLevels,omitzero"`
	AdaptiveThinking bool     `json:"supportsAdaptiveThinking,omitzero"`
	FastMode         bool     `json:"supportsFastMode,omitzero"`
	// ThinkingOff is false for a model that always thinks, and absent if the engine does not say.
	ThinkingOff *bool `json:"supportsThinkingOff,omitzero"`
}

// Agent is a kind of subagent.
type Agent struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Model       string `json:"model,omitzero"`
}

// Extensions is what an engine is given at its start, beyond its own.
type Extensions struct {
	// Plugins are folders to load, with their MCP servers skipped.
	Plugins []string
	// Skills, unless nil, hides every other skill from the model.
	Skills []string
}
