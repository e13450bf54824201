package chat

import "deskhand/backend/claude"

// Catalog is what an engine offers. A chat without one gets the last that was seen.
type Catalog struct {
	Commands []claude.Command `json:"commands"`
	Models   []claude.Model   `json:"models"`
	Agents   []claude.Agent   `json:"agents"`
}
