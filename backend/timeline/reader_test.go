package timeline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func user(content, extra string) string {
	return fmt.Sprintf(`{"type":"user","uuid":"u","parentUuid":"p","message":{"role":"user","content":%s}%s}`, content, extra)
}

func assistant(content, extra string) string {
	return fmt.Sprintf(`{"type":"assistant","uuid":"a","message":{"role":"assistant","content":%s}%s}`, content, extra)
}

func call(name, input string) string {
	return assistant(fmt.Sprintf(`[{"type":"tool_use","id":"t","name":%q,"input":%s}]`, name, input), "")
}

func result(content, extra string) string {
	return user(fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"t","content":%s}]`, content), extra)
}

// read translates lines as history does, saving the reader after each.
func read(t testing.TB, lines ...string) (items []Item) {
	t.Helper()
	saved := []byte("{}")
	for _, line := range lines {
		var reader Reader
		if err := json.Unmarshal(saved, &reader); err != nil {
			t.Fatal(err)
		}
		e := reader.Read(line)
		for _, item := range e.Items {
			item.Parent = e.Thread
			items = append(items, item)
		}
		for _, update := range e.Updates {
			if len(items) == 0 || items[len(items)-1].ID != update.Blank.ID {
				items = append(items, update.Blank)
			}
			update.Apply(&items[len(items)-1])
		}
		var err error
		if saved, err = json.Marshal(reader, jsontext.AllowInvalidUTF8(true)); err != nil {
			t.Fatal(err)
		}
	}
	return items
}

func prompt(text string, media ...Media) []Item {
	return []Item{{ID: "u", Kind: KindPrompt, Text: text, Media: media}}
}

func notice(id ItemID, n Notice) []Item { return []Item{{ID: id, Kind: KindNotice, Notice: &n}} }

func tool(t Tool) []Item { return []Item{{ID: "t", Kind: KindTool, Tool: &t}} }

const picture = `{"type":"image","source":{"type":"base64","media_type":"image/png","data":"AAAA"}}`

var cases = map[string]struct {
	lines []string
	want  []Item
}{
	"a prompt with a line separator": {[]string{user("\"one\u2028two\"", "")}, prompt("one\u2028two")},
	"a byte order mark and CRLF":     {[]string{"\ufeff" + user(`"hi"`, "") + "\r\n"}, prompt("hi")},
	"an editor's context":            {[]string{user(`[{"type":"text","text":"<ide_selection>x</ide_selection>"},{"type":"text","text":"hi"}]`, "")}, prompt("hi")},
	"a prompt that starts with HTML": {[]string{user(`"<b>bold</b>"`, "")}, prompt("<b>bold</b>")},
	"a reminder":                     {[]string{user(`"<system-reminder>x</system-reminder>"`, "")}, nil},
	"the engine's own words":         {[]string{user(`"Caveat"`, `,"isMeta":true`)}, nil},
	"attachments": {
		[]string{user(`[`+picture+`,{"type":"text","text":"<attached-file>/a/p.png</attached-file>"},{"type":"text","text":"<attached-file>/a/b.csv</attached-file>"}]`, "")},
		prompt("", Media{MediaType: "image/png", Name: "p.png", Path: "/a/p.png"}, Media{Name: "b.csv", Path: "/a/b.csv"}),
	},
	"a slash command":   {[]string{user(`"<command-name>/model</command-name> <command-args>opus</command-args>"`, "")}, prompt("/model opus")},
	"a shell escape":    {[]string{user(`"<bash-input>ls</bash-input>"`, "")}, prompt("! ls")},
	"its output":        {[]string{user(`"<bash-stdout>a</bash-stdout><bash-stderr>b</bash-stderr>"`, "")}, notice("u", Notice{Code: NoticeCommandOutput, Text: "a\nb"})},
	"a server's prompt": {[]string{user(`"<command-name>/mcp__mail__greet</command-name>"`, "")}, prompt("/mail›greet")},
	"a clear":           {[]string{user(`"<command-name>/clear</command-name>"`, "")}, notice("u", Notice{Code: NoticeCleared})},
	"an interruption":   {[]string{user(`"[Request interrupted by user]"`, "")}, notice("u", Notice{Code: NoticeInterrupted})},
	"a task's end": {
		[]string{user(`"<task-notification><status>failed</status><summary>It broke</summary></task-notification>"`, "")},
		notice("u", Notice{Code: NoticeTaskEnded, Text: "It broke", Values: map[string]string{"status": "failed"}}),
	},
	"a message that joined a turn": {
		[]string{`{"type":"attachment","uuid":"x","attachment":{"type":"queued_command","prompt":"also this","source_uuid":"u"}}`}, prompt("also this"),
	},
	"a compaction": {
		[]string{
			`{"type":"system","subtype":"compact_boundary","uuid":"p","compactMetadata":{"trigger":"auto","preTokens":9,"postTokens":2}}`,
			user(`"So far"`, `,"isCompactSummary":true`),
		},
		notice("p", Notice{Code: NoticeCompacted, Text: "So far", Values: map[string]string{"trigger": "auto", "before": "9", "after": "2"}}),
	},
	"an old chat's model that has been retired": {
		[]string{`{"type":"system","subtype":"informational","uuid":"p","content":"Session model old could not be restored",` +
			`"modelRestriction":{"requestedModel":"old","effectiveModel":"new","at":"resume"}}`},
		notice("p", Notice{Code: NoticeFallback, Values: map[string]string{"from": "old", "to": "new"}}),
	},
	"several blocks in a line": {
		[]string{assistant(`[{"type":"thinking","thinking":"hm"},{"type":"text","text":"So"},{"type":"hologram"}]`, `,"isAbortedMidStream":true`)},
		append([]Item{{ID: "a", Kind: KindThinking, Text: "hm"}, {ID: "a:1", Kind: KindAnswer, Text: "So", Aborted: true}},
			notice("a:2", Notice{Code: NoticeUnknown, Values: map[string]string{"type": "hologram"}})...),
	},
	"an API error": {
		[]string{assistant(`[{"type":"text","text":"429"}]`, `,"isApiErrorMessage":true,"error":"rate_limit"`)},
		notice("a", Notice{Code: NoticeAPIError, Text: "429", Values: map[string]string{"category": "rate_limit"}}),
	},
	"a failed command": {
		[]string{call("Bash", `{"command":"rm x"}`), result(`"<tool_use_error>no</tool_use_error>","is_error":true`, "")},
		tool(Tool{Name: "Bash", Action: ActionCommand, Status: ToolFailed, Subject: "rm x", Input: `{"command":"rm x"}`, Output: "no"}),
	},
	"a command that met a refusal": {
		[]string{call("Bash", `{}`), result(`"EACCES: permission denied"`, "")},
		tool(Tool{Name: "Bash", Action: ActionCommand, Status: ToolDone, Input: `{}`, Output: "EACCES: permission denied", ShowsRefusal: true}),
	},
	"the engine's plan": {
		[]string{call("Read", `{"file_path":"/a/.claude/plans/b.md"}`)},
		tool(Tool{Name: "Read", Action: ActionRead, Status: ToolPending, Subject: "/a/.claude/plans/b.md", PlanFile: true, Input: `{"file_path":"/a/.claude/plans/b.md"}`}),
	},
	"an edit with the engine's patch": {
		[]string{call("Edit", `{}`), result(`"ok"`, `,"toolUseResult":{"structuredPatch":[{"oldStart":7,"newStart":7,"lines":["-a","+b","\\ No newline"]}]}`)},
		tool(Tool{Name: "Edit", Action: ActionEdit, Status: ToolDone, Input: `{}`, Output: "ok", Diff: &Diff{1, 1, []Hunk{{7, 7, []string{"-a", "+b"}}}}}),
	},
	"a subagent's edit, which has none": {
		[]string{call("Edit", `{"old_string":"a\nb","new_string":"a\nc"}`), result(`""`, "")},
		tool(Tool{
			Name: "Edit", Action: ActionEdit, Status: ToolDone, Input: `{"old_string":"a\nb","new_string":"a\nc"}`,
			Diff: &Diff{1, 1, []Hunk{{1, 1, []string{" a", "-b", "+c"}}}},
		}),
	},
	"an MCP result": {
		[]string{call("mcp__maps__find", `{}`), result(`[]`, `,"mcpMeta":{"structuredContent":{"n":1},"resourceLinks":[{"uri":"geo:1","name":"Home"}]}`)},
		tool(Tool{
			Name: "mcp__maps__find", Action: ActionMCP, Status: ToolDone, Server: "maps", Subject: "find", Input: `{}`,
			Structured: `{"n":1}`, Links: []Link{{"Home", "geo:1"}},
		}),
	},
	"a result whose call was lost": {[]string{result(`"found"`, "")}, tool(Tool{Action: ActionOther, Status: ToolDone, Output: "found"})},
	"a subagent in the main transcript": {
		[]string{call("Task", `{"prompt":"look"}`), user(`"look"`, `,"isSidechain":true`), assistant(`"seen"`, `,"isSidechain":true,"parentUuid":"u"`)},
		append(tool(Tool{Name: "Task", Action: ActionAgent, Status: ToolPending, Input: `{"prompt":"look"}`}),
			Item{ID: "u", Parent: "t", Kind: KindPrompt, Text: "look"}, Item{ID: "a", Parent: "t", Kind: KindAnswer, Text: "seen"}),
	},
	"lines that mean nothing": {[]string{"", "[]", `{"type":"novelty","uuid":"n"}`, user(`"cut off"`, "")[:85], user(strings.Repeat("[", 20_000), "")}, nil},
}

func TestLinesBecomeItems(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, read(t, c.lines...)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTaskToolsShowTheWholeList(t *testing.T) {
	items := read(t,
		call("TaskCreate", `{}`), result(`"Task #1 created successfully: Dig"`, ""),
		call("TaskCreate", `{}`), result(`"Task #2 created successfully: Plant"`, ""),
		call("TaskUpdate", `{"taskId":"1","status":"completed"}`))
	if diff := cmp.Diff([]Todo{{"Dig", "completed"}, {"Plant", "pending"}}, items[2].Tool.Todos); diff != "" {
		t.Error(diff)
	}
}

func TestClippingKeepsItemsWellFormed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(0, 3000).Draw(t, "times"))
		input, _ := json.Marshal(map[string]any{"content": text, "edits": []string{text}})
		item := Item{Kind: KindTool, Tool: &Tool{Input: string(input), Output: text}}
		clipped := item.Clipped()
		if _, err := json.Marshal(clipped); err != nil || !jsontext.Value(clipped.Tool.Input).IsValid() {
			t.Fatalf("not valid once clipped: %v", err)
		}
		if !strings.HasPrefix(text, clipped.Tool.Output) || item.Tool.Output != text {
			t.Fatal("the output changed")
		}
		if cut := clipped.Tool.Output != text || clipped.Tool.Input != item.Tool.Input; cut != clipped.Truncated {
			t.Fatalf("cut is %v, but Truncated is not", cut)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		if transcript := strings.Join(c.lines, "\n"); len(transcript) < 2000 {
			f.Add(transcript)
		}
	}
	f.Fuzz(func(t *testing.T, transcript string) {
		lines := strings.Split(transcript, "\n")
		for _, item := range read(t, lines...) {
			if (item.Tool != nil) != (item.Kind == KindTool) || (item.Notice != nil) != (item.Kind == KindNotice) {
				t.Errorf("an item's fields do not fit its kind: %+v", item)
			}
			if _, err := json.Marshal(item.Clipped(), jsontext.AllowInvalidUTF8(true)); err != nil {
				t.Error(err)
			}
			item.Words()
			Sources(lines[len(lines)-1], item.ID)
		}
	})
}

// The time for a byte should be the same at every size.
func BenchmarkALineOfManyResults(b *testing.B) {
	for _, count := range []int{1000, 4000, 16000} {
		block := `{"type":"tool_result","tool_use_id":"t","content":"done"},`
		line := user("["+strings.Repeat(block, count)+`""]`, `,"toolUseResult":{"stdout":"`+strings.Repeat("a line\\n", 8*count)+`"}`)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.SetBytes(int64(len(line)))
			for b.Loop() {
				new(Reader).Read(line)
			}
		})
	}
}
