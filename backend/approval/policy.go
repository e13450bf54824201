// Package approval is the one policy for what a chat may do: what runs, what
// is refused, and what waits for the user.
package approval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"deskhand/backend/claude"
	"deskhand/backend/command"
	"deskhand/backend/host"
	"deskhand/backend/sandbox"
)

// Policy judges tool calls. It is safe for concurrent use.
type Policy struct {
	host    host.Host
	sandbox *sandbox.Service
}

// NewPolicy returns the policy for a user's sandbox settings.
func NewPolicy(h host.Host, service *sandbox.Service) *Policy { return &Policy{h, service} }

// A call is a tool call, whichever way the engine reported it.
type call struct {
	name   string
	input  jsontext.Value
	cwd    string
	server *claude.Provenance
}

func (c call) field(name string) gjson.Result { return gjson.GetBytes(c.input, name) }

// A ruling is the policy's word on a call. Request describes the call even if
// it may run, since the engine can have reasons of its own to ask.
type ruling struct {
	ask bool
	// refusal is set, for the model to read, if the call may not run at all.
	refusal string
	request Request
	// warning is for the model, about a call that does run.
	warning string
}

func run(request Request) ruling { return ruling{request: request} }

func ask(request Request, cautions ...Caution) ruling {
	request.Cautions = append(request.Cautions, cautions...)
	return ruling{ask: true, request: request}
}

func refuse(format string, args ...any) ruling { return ruling{refusal: fmt.Sprintf(format, args...)} }

var (
	commandTools = []string{"Bash", "PowerShell", "Monitor"}
	editTools    = []string{"Edit", "MultiEdit", "Write", "NotebookEdit"}
	readTools    = []string{"Read", "Grep", "Glob", "LSP"}
	// innerTools only act on the conversation. A subagent's calls and a skill's commands come here one by one.
	innerTools = []string{
		"Agent", "Task", "Skill", "ToolSearch", "TodoWrite", "TaskCreate", "TaskGet", "TaskUpdate", "TaskList", "TaskOutput",
		"TaskStop", "EnterPlanMode", "ReportFindings", "StructuredOutput", "ListMcpResourcesTool", "WaitForMcpServers",
	}
	once = []Choice{ChoiceAllow, ChoiceDeny}
)

// networkTool is how the engine asks about a host that a running command contacts.
const networkTool = "SandboxNetworkAccess"

// Changes reports whether a tool may change files. One that is not known may.
func Changes(tool string) bool {
	others := []string{"WebFetch", "WebSearch", "AskUserQuestion", "ExitPlanMode", networkTool}
	return !slices.Contains(slices.Concat(readTools, innerTools, others), tool)
}

// judge decides a call, whatever the permission rules in settings files say.
func (p *Policy) judge(scope Scope, c call) ruling {
	c.cwd = cmp.Or(c.cwd, scope.Folders[0])
	bounds := func() sandbox.Bounds { return p.sandbox.Bounds(scope.Folders, scope.Readable) }
	switch {
	case c.name == "Monitor" && c.field("ws").Exists():
		if c.field("command").Exists() {
			return refuse("Give Monitor either a command or an address, not both.")
		}
		return judgeFetch(bounds(), c.field("ws.url").Str, c.field("description").Str)
	case slices.Contains(commandTools, c.name):
		return p.judgeCommand(scope, bounds(), c)
	case slices.Contains(editTools, c.name):
		return p.judgeEdit(scope, bounds(), c)
	case slices.Contains(readTools, c.name):
		return p.judgeRead(scope, bounds(), c)
	case c.name == "WebFetch":
		return judgeFetch(bounds(), c.field("url").Str, c.field("prompt").Str)
	case c.name == networkTool:
		return judgeHost(bounds(), c.field("host").Str)
	case c.name == "WebSearch" && bounds().Strict:
		return refuse("The user allows only listed sites, so web search is off.")
	case c.name == "AskUserQuestion":
		return judgeQuestions(c)
	case c.name == "ExitPlanMode":
		return ask(Request{Kind: KindPlan, Plan: c.field("plan").Str, Choices: []Choice{ChoiceAllow, ChoiceAskEach, ChoiceDeny}})
	case c.server != nil || strings.HasPrefix(c.name, "mcp__"):
		return p.judgeMCP(scope, c)
	case (c.name == "Agent" || c.name == "Task") && c.field("isolation").Str != "":
		return refuse("Subagents work in the chat's own folder. Call again without isolation.")
	}
	request := Request{Kind: KindTool, Subject: c.name, Input: arguments(c.input), Choices: once}
	if slices.Contains(innerTools, c.name) || c.name == "WebSearch" {
		return run(request)
	}
	return ask(request)
}

func judgeQuestions(c call) ruling {
	request := Request{Kind: KindQuestion, Choices: once}
	if json.Unmarshal([]byte(c.field("questions").Raw), &request.Questions) != nil || len(request.Questions) == 0 {
		return refuse("The questions could not be read.")
	}
	request.Subject = request.Questions[0].Question
	return ask(request)
}

func (p *Policy) judgeMCP(scope Scope, c call) ruling {
	name, tool, _ := strings.Cut(strings.TrimPrefix(c.name, "mcp__"), "__")
	request := Request{Kind: KindMCP, Subject: c.name, Server: &Server{Name: name, Tool: tool}, Input: arguments(c.input), Choices: once}
	// A tool's name proves nothing about its server, so only a known source can be allowed for good.
	if c.server == nil {
		return ask(request)
	}
	request.Server.Name, request.Server.Source = c.server.Name, c.server.Source
	if scope.Mode == ModePlan {
		return ask(request)
	}
	if slices.Contains(p.sandbox.AllowedTools(), grantFor(request)) {
		return run(request)
	}
	request.Choices = []Choice{ChoiceAllow, ChoiceAllowAlways, ChoiceDeny}
	return ask(request)
}

func grantFor(request Request) sandbox.Grant {
	return sandbox.Grant{Source: request.Server.Source, Server: request.Server.Name, Tool: request.Subject}
}

func arguments(input jsontext.Value) []Argument {
	var all []Argument
	for name, value := range gjson.ParseBytes(input).ForEach {
		text := value.String()
		if value.Type == gjson.JSON {
			text = strings.TrimSpace(value.Get("@pretty").Raw)
		}
		all = append(all, Argument{sandbox.Visible(name.String()), command.Reveal(text)})
	}
	return all
}
