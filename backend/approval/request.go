package approval

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"deskhand/backend/command"
	"deskhand/backend/sandbox"
	"deskhand/backend/timeline"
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

	// Shown is Subject with its hidden characters made visible.
	Shown []command.Span `json:"shown,omitzero"`
	// Description is the model's own account of what it wants, and may be untrue.
	Description string `json:"description,omitzero"`
	// Cautions are the reasons to look twice.
	Cautions []Caution `json:"cautions,omitzero"`
	// Host is the site that a fetch contacts.
	Host     string   `json:"host,omitzero"`
	HostKind HostKind `json:"hostKind,omitzero"`
	// Input is a tool's whole input, where no better account of it exists.
	Input []Argument `json:"input,omitzero"`
	// Plan is Markdown.
	Plan string `json:"plan,omitzero"`

	Account     *command.Account `json:"account,omitzero"`
	Change      *Change          `json:"change,omitzero"`
	Server      *Server          `json:"server,omitzero"`
	Questions   []Question       `json:"questions,omitzero"`
	Uncovered   *Uncovered       `json:"uncovered,omitzero"`
	Elicitation *Elicitation     `json:"elicitation,omitzero"`
}

// Caution is something about a request that its kind does not tell.
type Caution string

// The cautions.
const (
	CautionNoSandbox Caution = "noSandbox" // the command cannot be sandboxed on this computer
	CautionExcluded  Caution = "excluded"  // it names a program that is set to run outside
	CautionElsewhere Caution = "elsewhere" // the file is not in the chat's folders
	CautionRunsLater Caution = "runsLater" // other programs run or obey the file, outside the sandbox
	CautionNoUndo    Caution = "noUndo"    // undo does not cover the folder
	CautionEngine    Caution = "engine"    // the engine's own checks, or an ask rule, want a person's word
)

// Argument is one field of a tool's input.
type Argument struct {
	Name  string         `json:"name"`
	Value []command.Span `json:"value"`
}

// Change is what an edit would do to a file.
type Change struct {
	Creates bool          `json:"creates,omitzero"`
	Diff    timeline.Diff `json:"diff"`
	// Partial means that Diff holds only the start of the change.
	Partial bool `json:"partial,omitzero"`
	// Opaque means that the file is not text, or too large, so Diff lacks what it holds now.
	Opaque bool `json:"opaque,omitzero"`
}

// Server is the MCP server behind a tool. Only Source can be relied on.
type Server struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	// Tool is the server's own name for the tool.
	Tool string `json:"tool"`
}

// Question is one of the model's questions. Any text is a valid answer.
type Question struct {
	Question    string   `json:"question"`
	Header      string   `json:"header"`
	MultiSelect bool     `json:"multiSelect"`
	Options     []Option `json:"options"`
}

// Option is an answer that the model suggests.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description"`
	// Preview is Markdown.
	Preview string `json:"preview,omitzero"`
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

// Record returns the note that keeps a decision in its chat. A request that
// belongs to no tool call gives a note without an anchor.
func Record(request Request, answer Answer) timeline.Note {
	note := answer.Note
	for _, question := range request.Questions {
		note = strings.TrimSpace(note + "\n" + answer.Answers[question.Question])
	}
	subject := request.Subject
	if request.Server != nil {
		subject = request.Server.Name + ": " + request.Server.Tool
	}
	return timeline.Note{
		ID: uuid.NewString(), Anchor: request.Item, Kind: timeline.NoteDecision, AtMs: time.Now().UnixMilli(),
		Decision: &timeline.Decision{
			Kind: string(request.Kind), Subject: sandbox.Visible(subject), Choice: string(answer.Choice), Note: note, Agent: request.Agent,
		},
	}
}
