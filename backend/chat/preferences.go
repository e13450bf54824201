package chat

// Preferences apply to every chat.
type Preferences struct {
	Suggestions bool `json:"suggestions"`
	// FallbackModels are tried in order when the chosen one is unavailable.
	FallbackModels []string `json:"fallbackModels"`
	// MaxTurns limits the model's steps for one message; 0 is no limit.
	MaxTurns int `json:"maxTurns"`
	// MaxBudgetUSD limits what one chat spends; 0 is no limit.
	MaxBudgetUSD float64 `json:"maxBudgetUsd"`
	// Instructions are added to the system prompt.
	Instructions string `json:"instructions"`
	DebugLog     bool   `json:"debugLog"`
	// Launcher is a command line that the engine's own is appended to.
	Launcher string `json:"launcher"`
	// ExtraArgs is a command line of flags from an allow-list.
	ExtraArgs string `json:"extraArgs"`
}
