package timeline

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"deskhand/backend/command"
)

// knownTools gives each tool's action, and the argument that is its subject.
var knownTools = map[string]struct {
	action  Action
	subject string
}{
	"Bash":            {ActionCommand, "command"},
	"PowerShell":      {ActionCommand, "command"},
	"Monitor":         {ActionCommand, "command"},
	"Read":            {ActionRead, "file_path"},
	"NotebookRead":    {ActionRead, "notebook_path"},
	"LS":              {ActionRead, "path"},
	"Edit":            {ActionEdit, "file_path"},
	"MultiEdit":       {ActionEdit, "file_path"},
	"NotebookEdit":    {ActionEdit, "notebook_path"},
	"Write":           {ActionWrite, "file_path"},
	"Glob":            {ActionSearch, "pattern"},
	"Grep":            {ActionSearch, "pattern"},
	"WebFetch":        {ActionFetch, "url"},
	"WebSearch":       {ActionWebSearch, "query"},
	"web_search":      {ActionWebSearch, "query"},
	"Agent":           {ActionAgent, "subagent_type"},
	"Task":            {ActionAgent, "subagent_type"},
	"TodoWrite":       {ActionTodo, ""},
	"TaskCreate":      {ActionTodo, "subject"},
	"TaskUpdate":      {ActionTodo, "subject"},
	"ExitPlanMode":    {ActionPlan, ""},
	"exit_plan_mode":  {ActionPlan, ""},
	"AskUserQuestion": {ActionQuestion, "questions.0.question"},
	"Skill":           {ActionSkill, "skill"},
	"SlashCommand":    {ActionSkill, "command"},
}

// task is a step of the to-do list, under the engine's number for it.
type task struct {
	ID   string `json:"id"`
	Todo Todo   `json:"todo"`
}

func (r *Reader) readCall(id ItemID, name string, input gjson.Result) *Tool {
	tool := &Tool{Name: name, Action: ActionOther, Status: ToolPending, Input: input.Raw, Description: input.Get("description").Str}
	if known, ok := knownTools[name]; ok {
		tool.Action, tool.Subject = known.action, input.Get(known.subject).Str
		tool.PlanFile = known.subject == "file_path" && isPlanFile(tool.Subject)
	} else if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		tool.Action = ActionMCP
		tool.Server, tool.Subject, _ = strings.Cut(rest, "__")
	}
	switch name {
	case "Task":
		if r.Briefs == nil {
			r.Briefs = map[ItemID]string{}
		}
		r.Briefs[id] = input.Get("prompt").Str
	case "TodoWrite":
		for _, todo := range input.Get("todos").Array() {
			tool.Todos = append(tool.Todos, Todo{Text: todo.Get("content").Str, Status: todo.Get("status").Str})
		}
	case "TaskUpdate":
		r.updateTask(input)
		tool.Todos = r.todos()
	}
	return tool
}

func isPlanFile(file string) bool {
	folder, name := path.Split(strings.ReplaceAll(file, `\`, "/"))
	return strings.HasSuffix(folder, "/.claude/plans/") && path.Ext(name) == ".md"
}

func (r *Reader) updateTask(input gjson.Result) {
	at := slices.IndexFunc(r.Tasks, func(t task) bool { return t.ID == input.Get("taskId").String() })
	status := input.Get("status").Str
	switch {
	case at < 0:
	case status == "deleted":
		r.Tasks = slices.Delete(r.Tasks, at, at+1)
	default:
		todo := &r.Tasks[at].Todo
		*todo = Todo{Text: cmp.Or(input.Get("subject").Str, todo.Text), Status: cmp.Or(status, todo.Status)}
	}
}

func (r *Reader) todos() []Todo {
	var todos []Todo
	for _, t := range r.Tasks {
		todos = append(todos, t.Todo)
	}
	return todos
}

const maxTasks = 200

var (
	taskCreated = regexp.MustCompile(`^Task #(\d+) created successfully: (.*)`)
	outputSaved = regexp.MustCompile(`^<persisted-output>\nOutput too large .*? saved to: (.+)`)
)

// readResult reads what the model was told, in block, and the engine's richer
// account of it, in rec, which a subagent's transcript lacks.
func (r *Reader) readResult(e *Entry, block gjson.Result, rec record) Update {
	detail := rec["toolUseResult"]
	id := ItemID(block.Get("tool_use_id").Str)
	delete(r.Briefs, id)
	delete(r.Tips, id)
	content := block.Get("content")
	output, failed := outputOf(content), block.Get("is_error").Bool()
	var todos []Todo
	if created := taskCreated.FindStringSubmatch(output); created != nil {
		r.Tasks = append(r.Tasks[max(0, len(r.Tasks)-maxTasks):], task{created[1], Todo{Text: created[2], Status: "pending"}})
		todos = r.todos()
	}
	var savedOutput string
	if saved := outputSaved.FindStringSubmatch(output); saved != nil {
		savedOutput, output = saved[1], tagged(output, "persisted-output")
	}
	var media []Media
	var savedMedia []string
	for _, source := range sourcesOf(blocksOf(content)) {
		if media = append(media, source.Media); source.SavedAt != "" {
			savedMedia = append(savedMedia, source.SavedAt)
		}
	}
	return Update{
		SavedOutput: savedOutput, SavedMedia: savedMedia,
		Blank: Item{ID: id, Kind: KindTool, AtMs: e.AtMs, Tool: &Tool{Action: ActionOther}},
		Agent: detail.Get("agentId").Str,
		Apply: func(item *Item) {
			tool := item.Tool
			if tool == nil {
				return
			}
			item.Media = media
			tool.Status, tool.Output = ToolDone, output
			tool.ShowsRefusal = tool.Action == ActionCommand && command.ShowsRefusal(output)
			if failed {
				tool.Status = ToolFailed
				return
			}
			if tool.Name == "TaskCreate" {
				tool.Todos = todos
			}
			tool.addDetail(detail, content, rec["mcpMeta"])
		},
	}
}

// outputOf leaves out the notes that the engine wraps round a result for the model.
func outputOf(content gjson.Result) string {
	output := textOf(content)
	if leadingTag(output) == "tool_use_error" {
		return tagged(output, "tool_use_error")
	}
	if strings.HasSuffix(strings.TrimSpace(output), "</system-reminder>") {
		if at := strings.LastIndex(output, "\n<system-reminder>"); at >= 0 {
			return strings.TrimRight(output[:at], "\n")
		}
	}
	return output
}

func (t *Tool) addDetail(detail, content, mcp gjson.Result) {
	switch t.Action {
	case ActionEdit, ActionWrite:
		t.Diff = diffOf(detail, gjson.Parse(t.Input))
	case ActionWebSearch:
		t.Links = linksOf(content, "title", "url")
		for _, result := range detail.Get("results").Array() {
			t.Links = append(t.Links, linksOf(result.Get("content"), "title", "url")...)
		}
	case ActionAgent:
		if detail.Get("status").Str == "async_launched" {
			t.Output = "" // only instructions for the model
		} else {
			t.Output = cmp.Or(textOf(detail.Get("content")), t.Output)
		}
	case ActionMCP:
		t.Structured = mcp.Get("structuredContent").Raw
		t.Links = linksOf(mcp.Get("resourceLinks"), "name", "uri")
	default:
	}
}

func linksOf(list gjson.Result, title, url string) []Link {
	var links []Link
	for _, link := range list.Array() {
		if address := link.Get(url).Str; link.IsObject() && address != "" {
			links = append(links, Link{Title: cmp.Or(link.Get("title").Str, link.Get(title).Str, address), URL: address})
		}
	}
	return links
}
