package practice

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"deskhand/backend/scripted"
)

const (
	summaryFile      = "summary.csv"
	statusOverloaded = 529
	// pace makes an answer appear at about the speed of a real one.
	pace = 25 * time.Millisecond
)

// beat is one answer of the guided task. A beat without a tool ends its turn.
type beat struct {
	// opening names the line that the answer starts with. Finding it in the
	// conversation tells how far the task has got, so the model keeps no state
	// and follows a stop, a restart, a fork or a rewind.
	opening string
	play    func(scene) scripted.Step
	// mayFail means that the task goes on even if the tool is refused.
	mayFail bool
	// suggestion names the line to suggest after this answer.
	suggestion string
}

var task = []beat{
	{opening: "look", play: scene.look},
	{opening: "sort", play: scene.sort},
	{opening: "total", play: scene.total},
	{opening: "sorted", play: scene.sorted, suggestion: "suggestCheck"},
	{opening: "delegate", play: scene.delegate},
	{opening: "checked", play: scene.checked, suggestion: "suggestCopy"},
	{opening: "copy", play: scene.copyOut, mayFail: true},
	{opening: "answered", play: scene.answered},
}

// scene is what a beat has to go on.
type scene struct {
	say    language
	folder string
	// shell is the engine's tool for commands. Ours mean the same in Bash and PowerShell.
	shell string
	// failed means that the last tool was refused or did not work.
	failed bool
}

// The name of a sample folder needs no quoting beyond what copyOut gives it.
var workingFolder = regexp.MustCompile(`(?m)[Ww]orking directory: (.+[/\\]Receipts( \d+)?)$`)

// answer is the scripted model's author.
func (p *Practice) answer(r scripted.Request) (scripted.Cue, error) {
	messages := r.Messages()
	s := scene{say: languageOf(p.language()), folder: p.folderOf(r, messages), shell: "Bash"}
	if !gjson.GetBytes(r.Body, `tools.#(name=="Bash")`).Exists() {
		s.shell = "PowerShell"
	}
	played, failed, isLatest := progress(messages)
	s.failed = failed

	step := scripted.Default(r.Kind)
	switch r.Kind {
	case scripted.KindMain:
		step = s.next(played, isLatest)
		step.Chunk = pace
	case scripted.KindSubagent:
		step = s.check(messages)
	case scripted.KindTitle:
		step = scripted.Title(s.say.line("title"))
	case scripted.KindSuggestion:
		step = scripted.Say("done") // The engine takes this for "no suggestion".
		if isLatest && task[played].suggestion != "" {
			step = scripted.Say(s.say.line(task[played].suggestion))
		}
	default:
	}
	step.Usage = map[string]int{"input_tokens": 0, "output_tokens": 0}
	return scripted.Cue{Step: step, Key: r.Header.Get("X-Claude-Code-Agent-Id")}, nil
}

// folderOf returns the sample folder that the engine says it works in, or "".
func (p *Practice) folderOf(r scripted.Request, messages []scripted.Message) string {
	texts := []string{}
	for _, text := range gjson.GetBytes(r.Body, "system.#.text").Array() {
		texts = append(texts, text.Str)
	}
	for _, message := range messages {
		texts = append(texts, message.Text)
	}
	match := workingFolder.FindStringSubmatch(strings.Join(texts, "\n"))
	if match == nil {
		return ""
	}
	folder := filepath.Clean(match[1])
	parent, _ := os.Stat(filepath.Dir(folder))
	if root, _ := os.Stat(p.root); !os.SameFile(parent, root) {
		return ""
	}
	return folder
}

// progress returns the last beat that was played, or -1; whether its tool
// failed; and whether it is the model's latest answer.
func progress(messages []scripted.Message) (played int, failed, isLatest bool) {
	isLatest = true
	for _, message := range slices.Backward(messages) {
		if message.Role != "assistant" {
			failed = failed || slices.ContainsFunc(message.Results, func(r scripted.ToolResult) bool { return r.IsError })
			continue
		}
		played = slices.IndexFunc(task, func(b beat) bool { return says(message.Text, b.opening) })
		if played >= 0 {
			return played, failed, isLatest
		}
		failed, isLatest = false, false
	}
	return -1, false, false
}

func (s scene) next(played int, isLatest bool) scripted.Step {
	due := played + 1
	if s.failed && !task[played].mayFail {
		if isLatest {
			return scripted.Say(s.say.line("refused"))
		}
		due = played
	}
	switch {
	case due == len(task):
		return scripted.Say(s.say.line("over"))
	case s.folder == "" || len(readLedger(s.folder, "."))+len(readLedger(s.folder, "*")) == 0:
		return scripted.Say(s.say.line("lost"))
	}
	step := task[due].play(s)
	step.Text = strings.TrimSpace(s.say.line(task[due].opening) + "\n\n" + step.Text)
	return step
}

func (s scene) run(command, why string) scripted.Step {
	return scripted.Call(s.shell, map[string]any{"command": command, "description": s.say.line(why)})
}

func (s scene) look() scripted.Step {
	step := s.run("cat *.txt", "lookWhy")
	step.Thinking = s.say.line("thought")
	return step
}

func (s scene) sort() scripted.Step {
	var commands []string
	for _, month := range readLedger(s.folder, ".").months() {
		commands = append(commands, fmt.Sprintf("mkdir %[1]s; mv %[1]s-*.txt %[1]s", month))
	}
	return s.run(strings.Join(commands, "; "), "sortWhy")
}

func (s scene) total() scripted.Step {
	return scripted.Write(filepath.Join(s.folder, summaryFile), readLedger(s.folder, "*").csv(s.say))
}

func (s scene) sorted() scripted.Step {
	return scripted.Say(readLedger(s.folder, "*").markdown(s.say) + "\n\n" + s.say.line("next"))
}

func (s scene) delegate() scripted.Step {
	step := scripted.Agent(s.say.line("delegateWhy"))
	step.Tools[0].Input["prompt"] = s.say.line("delegatePrompt")
	return step
}

// check is the subagent's part: the model is busy at first, and then it reads the summary.
func (s scene) check(messages []scripted.Message) scripted.Step {
	if slices.ContainsFunc(messages, func(m scripted.Message) bool { return m.Role == "assistant" }) {
		return scripted.Say(s.say.line("report"))
	}
	step := scripted.Call("Read", map[string]any{"file_path": filepath.Join(s.folder, summaryFile)})
	step.Fail = &scripted.Failure{Status: statusOverloaded, Times: 2, Headers: map[string]string{"Retry-After": "2"}}
	return step
}

func (s scene) checked() scripted.Step { return scripted.Say(s.say.line("next")) }

func (s scene) copyName() string { return filepath.Base(s.folder) + " " + summaryFile }

func (s scene) copyOut() scripted.Step {
	step := s.run(fmt.Sprintf("cp %s '../%s'", summaryFile, s.copyName()), "copyWhy")
	step.Tools[0].Input["dangerouslyDisableSandbox"] = true
	return step
}

// answered looks at the disk, since a command that was kept in the sandbox can seem to succeed.
func (s scene) answered() scripted.Step {
	outcome := "copied"
	if _, err := os.Stat(filepath.Join(filepath.Dir(s.folder), s.copyName())); err != nil || s.failed {
		outcome = "notCopied"
	}
	return scripted.Say(s.say.line(outcome) + "\n\n" + s.say.line("undo"))
}
