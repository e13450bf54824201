package account

import (
	"cmp"
	"log/slog"

	"deskhand/backend/host"
)

// Source says where a credential comes from.
type Source string

// The sources.
const (
	SourceKeychain    Source = "keychain"
	SourceUntilQuit   Source = "untilQuit"
	SourceEnvironment Source = "environment"
	SourceClaudeCode  Source = "claudeCode"
	SourcePractice    Source = "practice"
)

// Credential is what an engine signs in with. It never reaches the page, and
// two that are equal need no restart of an engine between them.
type Credential struct {
	Source Source
	// Name is a saved key's name.
	Name string
	// Key is empty for SourceClaudeCode, where the engine finds its own.
	Key string
	// BaseURL, if set, replaces the host's ANTHROPIC_BASE_URL.
	BaseURL string
}

// InUse is what the window shows of the credential that an engine has.
type InUse struct {
	Source Source `json:"source"`
	Name   string `json:"name,omitzero"`
	// APIKeySource is the engine's own word for where its key comes from.
	APIKeySource string `json:"apiKeySource,omitzero"`
	// The chat fills in the rest from the engine's account information.
	Email        string `json:"email,omitzero"`
	Organization string `json:"organization,omitzero"`
	Subscription string `json:"subscription,omitzero"`
	TokenSource  string `json:"tokenSource,omitzero"`
	Provider     string `json:"provider,omitzero"`
}

// Changed reports that the keys, or the choice among them, have changed.
type Changed struct{}

// EventName implements event.Event.
func (Changed) EventName() string { return "account.changed" }

// Verify compares where an engine says that its key comes from with what it
// was given, so that no chat is billed to an account that the user did not choose.
func (c Credential) Verify(apiKeySource string) (InUse, error) {
	if c.Source != SourceClaudeCode && apiKeySource != host.KeyVariable {
		return InUse{}, ErrWrongSource.With("source", cmp.Or(apiKeySource, "none"))
	}
	return InUse{Source: c.Source, Name: c.Name, APIKeySource: apiKeySource}, nil
}

// LogValue keeps the key out of logs.
func (c Credential) LogValue() slog.Value { return slog.StringValue(string(c.Source)) }
