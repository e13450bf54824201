package approval

import (
	"context"

	"deskhand/backend/timeline"
)

// Mode is how much a chat may do without asking.
type Mode string

// The modes of the picker.
const (
	ModeWork Mode = "work"
	ModeAsk  Mode = "ask"
	ModePlan Mode = "plan"
)

// Scope is the chat that a tool call belongs to, as it is at that moment.
type Scope struct {
	// Folders are the chat's own; the first is the working folder.
	Folders []string
	// Readable are other paths that need no card to be read.
	Readable []string
	Session  string
	Mode     Mode
	// Sandboxed is true only if the engine has said so.
	Sandboxed bool
	// AskEachChange is set where undo does not cover the folder and the user chose to be asked.
	AskEachChange bool
}

// Asker shows a request and waits, for as long as it takes, for the user's
// answer. It fails if ctx ends first: the engine withdrew the request, or is gone.
type Asker func(ctx context.Context, request Request) (Answer, error)

// ID names a request.
type ID string

// Kind says what a request is about.
type Kind string

// The kinds of request.
const (
	KindEscape      Kind = "escape"
	KindCommand     Kind = "command"
	KindEdit        Kind = "edit"
	KindRead        Kind = "read"
	KindFetch       Kind = "fetch"
	KindHost        Kind = "host"
	KindMCP         Kind = "mcp"
	KindQuestion    Kind = "question"
	KindPlan        Kind = "plan"
	KindTool        Kind = "tool"
	KindUncovered   Kind = "uncovered"
	KindElicitation Kind = "elicitation"
)

// Choice is a button on a request.
type Choice string

// The choices. ChoiceWithdrawn is never offered: it records a request that got no answer.
const (
	ChoiceAllow       Choice = "allow"
	ChoiceAllowChat   Choice = "allowChat"
	ChoiceAllowFolder Choice = "allowFolder"
	ChoiceAllowAlways Choice = "allowAlways"
	ChoiceSandbox     Choice = "sandbox"
	ChoiceAskEach     Choice = "askEach"
	ChoiceDeny        Choice = "deny"
	ChoiceWithdrawn   Choice = "withdrawn"
)

// Request is anything that waits for the user.
type Request struct {
	// ID is set by the chat.
	ID   ID   `json:"id"`
	Kind Kind `json:"kind"`
	// Choices are the answers on offer; the chat refuses any other.
	Choices []Choice `json:"choices"`
	// Item is the tool call that waits, if there is one.
	Item timeline.ItemID `json:"item,omitzero"`
	// Subject is the command, path, address, host, tool or server in question.
	Subject string `json:"subject"`
	Folder  string `json:"folder,omitzero"`
	// AgentID is the subagent that asks. The chat fills in Agent, its description.
	AgentID string `json:"agentId,omitzero"`
	Agent   string `json:"agent,omitzero"`

	Uncovered   *Uncovered   `json:"uncovered,omitzero"`
	Elicitation *Elicitation `json:"elicitation,omitzero"`
}

// Uncovered lists files that undo cannot cover.
type Uncovered struct {
	// Files holds the first few of Total.
	Files []UncoveredFile `json:"files"`
	Total int             `json:"total"`
}

// UncoveredFile is a path and, as a code, the reason why it is left out.
type UncoveredFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Bytes  int64  `json:"bytes,omitzero"`
}

// Elicitation is an MCP server's question: a form to fill in, or a page to visit.
type Elicitation struct {
	Message string `json:"message"`
	URL     string `json:"url,omitzero"`
	// Schema is the form's JSON Schema.
	Schema string `json:"schema,omitzero"`
}

// Answer is the user's reply to a request.
type Answer struct {
	Choice Choice `json:"choice"`
	// Note goes to the model with a denial.
	Note string `json:"note,omitzero"`
	// Answers maps each of the model's questions to its answer.
	Answers map[string]string `json:"answers,omitzero"`
	// Form is a filled-in elicitation form, as a JSON object.
	Form string `json:"form,omitzero"`
}
