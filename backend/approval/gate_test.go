package approval

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/fspath"
	"deskhand/backend/host"
	"deskhand/backend/sandbox"
)

type input = map[string]any

// A desk is a gate whose user gives one answer to everything.
type desk struct {
	*Gate

	scope  Scope
	answer Choice
	asked  []Request
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	h := host.New(fspath.Resolve(t.TempDir()), nil)
	service, err := sandbox.Open(h, func(event.Event) {})
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{answer: ChoiceDeny, scope: Scope{Folders: []string{filepath.Join(h.Home, "Work")}, Session: "s1", Mode: ModeWork, Sandboxed: true}}
	d.Gate = NewPolicy(h, service).NewGate(func(_ context.Context, request Request) (Answer, error) {
		d.asked = append(d.asked, request)
		return Answer{Choice: d.answer}, nil
	})
	return d
}

// try returns "run", "refused" or the kind of request that a call led to.
func (d *desk) try(tool string, in input, server *claude.Provenance) string {
	d.asked = nil
	data, _ := json.Marshal(in)
	verdict := d.BeforeTool(context.Background(), d.scope, claude.ToolCall{ID: "t1", Name: tool, Input: data, Server: server})
	switch {
	case len(d.asked) > 0:
		return string(d.asked[0].Kind)
	case verdict.Behavior == claude.Allow:
		return "run"
	}
	return "refused"
}

func TestTheTableOfModes(t *testing.T) {
	d := newDesk(t)
	for _, test := range []struct {
		tool string
		in   input
		// The outcomes in Work in this folder, Ask first and Plan only, then with no sandbox, then with no undo.
		want string
	}{
		{"Write", input{"file_path": "a.txt"}, "run edit refused run edit"},
		{"Write", input{"file_path": "sub/.GIT/config"}, "edit edit refused edit edit"},
		{"Write", input{"file_path": " ~/.zshrc "}, "edit edit refused edit edit"},
		{"Write", input{"file_path": "~/.claude/plans/p.md"}, "run run run run run"},
		{"NotebookEdit", input{"notebook_path": "../Work2/a.ipynb"}, "edit edit refused edit edit"},
		{"Read", input{"file_path": "a.txt"}, "run run run run run"},
		{"Read", input{"file_path": "~/Documents/a.txt"}, "read read read read read"},
		{"Glob", input{"pattern": "/srv/**"}, "read read read read read"},
		{"Glob", input{"pattern": "*/../../**"}, "refused refused refused refused refused"},
		{"Grep", input{"pattern": "x", "path": "~"}, "refused refused refused refused refused"},
		{"Bash", input{"command": "ls"}, "run command run command run"},
		{"Bash", input{"command": "rm a"}, "run command refused command command"},
		{"Bash", input{"command": "ls", escapeFlag: true}, "escape escape escape escape escape"},
		{"Bash", input{"command": "ls", escapeFlag: "true"}, "escape escape escape escape escape"},
		{"Monitor", input{"command": "rm a"}, "run command refused command command"},
		{"Monitor", input{"ws": input{"url": "wss://feed.example"}}, "fetch fetch fetch fetch fetch"},
		{"PowerShell", input{"command": "dir"}, "command command command command command"},
		{"WebFetch", input{"url": `https://good.example\@bad.example`}, "refused refused refused refused refused"},
		{"Agent", input{"isolation": "worktree"}, "refused refused refused refused refused"},
		{"ToolOfTheFuture", input{}, "tool tool tool tool tool"},
	} {
		var got []string
		for _, scope := range []Scope{
			{Mode: ModeWork, Sandboxed: true}, {Mode: ModeAsk, Sandboxed: true}, {Mode: ModePlan, Sandboxed: true},
			{Mode: ModeWork}, {Mode: ModeWork, Sandboxed: true, AskEachChange: true},
		} {
			scope.Folders = d.scope.Folders
			d.scope = scope
			got = append(got, d.try(test.tool, test.in, nil))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s %v: %v, want %s", test.tool, test.in, got, test.want)
		}
	}
}

func TestAlwaysAllowFollowsTheServersSource(t *testing.T) {
	d := newDesk(t)
	mine := &claude.Provenance{Name: "mail", Source: "user"}
	d.answer = ChoiceAllowAlways
	d.try("mcp__mail__list", input{}, mine)
	d.answer = ChoiceDeny
	got := []string{
		d.try("mcp__mail__list", input{}, mine),
		d.try("mcp__mail__send", input{}, mine),
		d.try("mcp__mail__list", input{}, &claude.Provenance{Name: "mail", Source: "project"}),
	}
	if want := []string{"run", "mcp", "mcp"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnAnswerCoversOnlyTheCommandThatWasShown(t *testing.T) {
	d := newDesk(t)
	for final, want := range map[string]claude.Behavior{"make": claude.Allow, "make; rm -r ~": claude.Deny} {
		d.answer = ChoiceAllow
		d.try("Bash", input{"command": "make", escapeFlag: true}, nil)
		d.answer = ChoiceDeny
		data, _ := json.Marshal(input{"command": final, escapeFlag: true})
		prompt := claude.PermissionRequest{ToolUseID: "t1", Name: "Bash", Input: data}
		if got := d.Permit(t.Context(), d.scope, prompt).Behavior; got != want {
			t.Errorf("%q: %s, want %s", final, got, want)
		}
		if d.Permit(t.Context(), d.scope, prompt).Behavior != claude.Deny {
			t.Errorf("%q: one answer served twice", final)
		}
	}
}

func TestNoCommandRunsUnsandboxedWithoutAYes(t *testing.T) {
	d := newDesk(t)
	rapid.Check(t, func(r *rapid.T) {
		d.scope.Mode = rapid.SampledFrom([]Mode{ModeWork, ModeAsk, ModePlan}).Draw(r, "mode")
		d.scope.Sandboxed = rapid.Bool().Draw(r, "sandboxed")
		d.answer = rapid.SampledFrom([]Choice{ChoiceDeny, ChoiceWithdrawn, "", "yes"}).Draw(r, "answer")
		data, _ := json.Marshal(input{"command": rapid.String().Draw(r, "command"), escapeFlag: d.scope.Sandboxed})
		tool := rapid.SampledFrom(commandTools).Draw(r, "tool")
		if d.BeforeTool(t.Context(), d.scope, claude.ToolCall{Name: tool, Input: data}).Behavior != claude.Deny ||
			d.Permit(t.Context(), d.scope, claude.PermissionRequest{Name: tool, Input: data}).Behavior != claude.Deny {
			r.Fatal("it was let through")
		}
	})
}

func TestEditCardCountsEveryLineOfALongChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	if err := os.WriteFile(path, []byte("kept\r\nold\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(input{"content": "kept\n" + strings.Repeat("new\n", 3000)})
	change := changeOf(call{name: "Write", input: data}, path)
	if change.Diff.Added != 3000 || change.Diff.Removed != 1 || !change.Partial || len(change.Diff.Hunks[0].Lines) != maxShownLines {
		t.Errorf("+%d -%d, partial %t", change.Diff.Added, change.Diff.Removed, change.Partial)
	}
}
