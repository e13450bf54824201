// Package scripted is a stand-in for the Messages API that answers from a
// script, so that the real engine runs with no network, no key and no cost.
// Tests, the benchmark and practice mode all use it.
//
// A script travels inside the prompt, as `label @@[step, step]@@` (see
// [Prompt]). Step N answers the Nth model call after that prompt, and past the
// end the answer is "done". A subagent is scripted the same way, through the
// prompt input of the Agent tool. [Server.Teach] keeps a script out of sight.
package scripted

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// Step is one answer of the model. Every field is optional.
type Step struct {
	Thinking string `json:"thinking,omitzero"`
	Text     string `json:"text,omitzero"`
	// Long appends about this many bytes of varied Markdown to Text, ending
	// in [LongEnd], while the prompt stays small.
	Long int `json:"long,omitzero"`
	// Tools are called together; the engine runs them in parallel.
	Tools []Tool `json:"tools,omitzero"`

	// Delay is waited before the answer, and Chunk between its deltas.
	Delay time.Duration `json:"delayMs,omitzero"`
	Chunk time.Duration `json:"chunkMs,omitzero"`
	// Hold withholds the whole answer until [Server.Release] is given this name.
	Hold string `json:"hold,omitzero"`
	// Stall streams the text, then leaves its block open until
	// [Server.Release] is given this name.
	Stall string `json:"stall,omitzero"`
	// Cut drops the connection half-way through the answer, this many times.
	Cut int `json:"cut,omitzero"`
	// Fail is served before the answer.
	Fail *Failure `json:"fail,omitzero"`

	// Usage overrides token counts by their API names, such as "input_tokens".
	Usage      map[string]int    `json:"usage,omitzero"`
	Headers    map[string]string `json:"headers,omitzero"`
	StopReason string            `json:"stopReason,omitzero"`
	// Suggestion is the next prompt to suggest once this script has run.
	Suggestion string `json:"suggestion,omitzero"`
}

// Tool is a call of one of the engine's tools.
type Tool struct {
	Name  string         `json:"name"`
	Input map[string]any `json:"input"`
}

// Failure is an HTTP error. Repeats are counted per script and step, so two
// chats that should each fail need different scripts or labels.
type Failure struct {
	Status int `json:"status"`
	// Times is how often to fail; zero means always.
	Times int `json:"times,omitzero"`
	// Model limits the failure to models whose name contains it.
	Model   string            `json:"model,omitzero"`
	Message string            `json:"message,omitzero"`
	Headers map[string]string `json:"headers,omitzero"`
}

// Say is a step that answers with text and ends the turn.
func Say(text string) Step { return Step{Text: text} }

// Call is a step that calls one tool.
func Call(name string, input map[string]any) Step {
	return Step{Tools: []Tool{{Name: name, Input: input}}}
}

// Bash is a step that runs a command in the usual way.
func Bash(command string) Step {
	return Call("Bash", map[string]any{"command": command, "description": "Run a command"})
}

// Escape is a step that asks to run a command outside the sandbox.
func Escape(command, reason string) Step {
	return Call("Bash", map[string]any{"command": command, "description": reason, "dangerouslyDisableSandbox": true})
}

// Write is a step that writes a file with the Write tool.
func Write(path, content string) Step {
	return Call("Write", map[string]any{"file_path": path, "content": content})
}

// Agent is a step that runs a subagent in the foreground, on its own steps.
func Agent(description string, steps ...Step) Step {
	return Call("Agent", map[string]any{
		"description":       description,
		"prompt":            Prompt(description, steps...),
		"subagent_type":     "general-purpose",
		"run_in_background": false,
	})
}

// Scripts give durations in milliseconds, as JavaScript does.
var scriptOptions = json.JoinOptions(
	json.Deterministic(true),
	json.RejectUnknownMembers(true),
	json.WithMarshalers(json.MarshalFunc(func(d time.Duration) ([]byte, error) {
		return json.Marshal(float64(d) / float64(time.Millisecond))
	})),
	json.WithUnmarshalers(json.UnmarshalFunc(func(data []byte, d *time.Duration) error {
		var ms float64
		err := json.Unmarshal(data, &ms)
		*d = time.Duration(ms * float64(time.Millisecond))
		return err
	})),
)

// ParseSteps reads a script's JSON form.
func ParseSteps(source []byte) ([]Step, error) {
	var steps []Step
	if err := json.Unmarshal(source, &steps, scriptOptions); err != nil {
		return nil, fmt.Errorf("read a script: %w", err)
	}
	return steps, nil
}

// Prompt returns a prompt that reads as label and makes the model take steps.
// It panics if a tool's input cannot be written as JSON.
func Prompt(label string, steps ...Step) string {
	source, err := json.Marshal(steps, scriptOptions)
	if err != nil {
		panic(fmt.Sprintf("scripted: %v", err))
	}
	// Escaping "@" lets scripts nest, and keeps the engine from seeing file mentions.
	return label + " @@" + strings.ReplaceAll(string(source), "@", `\u0040`) + "@@"
}

// Title is the answer that names a chat, for a request of [KindTitle].
func Title(title string) Step {
	return Say(string(mustJSON(map[string]string{"title": title})))
}

// Default is the answer to a request that no script covers.
func Default(kind Kind) Step {
	switch kind {
	case KindSuggestion:
		return Say("run the tests")
	case KindCompact:
		return Say("<summary>Scripted summary of the conversation.</summary>")
	case KindAgentSummary:
		return Say("Reading the files")
	case KindTitle:
		return Title("Scripted chat")
	case KindToolSummary:
		return Say(" ") // The engine takes this for "no summary".
	case KindSide:
		return Say("ok")
	default:
		return Say("done")
	}
}
