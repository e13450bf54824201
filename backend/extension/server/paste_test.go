package server_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"deskhand/backend/extension/server"
	"deskhand/backend/fault"
)

const entry = `{
  "command": "npx",
  "args": ["-y", "@acme/server-notes@latest", "/My Notes"],
  "env": {"TOKEN": "a=b"}
}`

func checkPastes(t *testing.T, want server.Config, pastes map[string]string) {
	t.Helper()
	for form, text := range pastes {
		got, err := server.Parse(text)
		if diff := cmp.Diff([]server.Config{want}, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
}

func TestEveryFormOfAStdioServerReadsTheSame(t *testing.T) {
	wrapped := `{"mcpServers": {"notes": ` + entry + `}}`
	checkPastes(t, server.Config{
		Name: "notes", Transport: server.Stdio, Command: "npx", Args: []string{"-y", "@acme/server-notes@latest", "/My Notes"},
		Variables: []server.Variable{{Name: "TOKEN", Value: "a=b", Secret: true}},
	}, map[string]string{
		"mcpServers":      wrapped,
		"table":           `{"notes": ` + entry + `}`,
		"entry":           entry,
		"member":          `"notes": ` + entry + `,`,
		"outer member":    `"mcpServers": {"notes": ` + entry + `}`,
		"VS Code":         `{"mcp": {"inputs": [], "servers": {"notes": ` + entry + `}}}`,
		"comments":        "// config.json\n{\"mcpServers\": { /* ours */ \"notes\": " + entry + ",},} // end",
		"code fence":      "```json\n" + wrapped + "\n```\n",
		"Windows":         "\ufeff" + strings.ReplaceAll(wrapped, "\n", "\r\n"),
		"web page spaces": strings.ReplaceAll(wrapped, "  ", "\u00a0\u00a0"),
		"curly quotes":    strings.NewReplacer(`":`, "”:", `",`, "”,", `"]`, "”]", `"}`, "”}", `"`, "“").Replace(wrapped),
		"under a heading": "Add this to your configuration:\n\n" + wrapped,
		"add":             `claude mcp add notes -e TOKEN=a=b -- npx -y @acme/server-notes@latest "/My Notes"`,
		"options first":   `$ claude mcp add --transport stdio --scope user --env=TOKEN=a=b notes -- npx -y @acme/server-notes@latest /My\ Notes`,
		"continued":       "# it's easy\nclaude mcp add notes \\\n  --env TOKEN='a=b' \\\n  npx -y @acme/server-notes@latest '/My Notes'",
		"PowerShell":      "PS C:\\> claude mcp add notes -e TOKEN=a=b `\r\n -- npx -y @acme/server-notes@latest \"/My Notes\"",
		"add-json":        "claude mcp add-json notes '" + entry + "'",
		"bare command":    "`TOKEN=a=b npx -y @acme/server-notes@latest '/My Notes'`",
	})
}

func TestEveryFormOfARemoteServerReadsTheSame(t *testing.T) {
	const address = "https://mcp.acme.example/mcp"
	checkPastes(t, server.Config{Name: "acme", Transport: server.HTTP, URL: address}, map[string]string{
		"address":    " " + address + "\n",
		"bracketed":  "<" + address + ">",
		"url":        `{"acme": {"url": "` + address + `"}}`,
		"streamable": `{"servers": {"acme": {"type": "streamable-http", "serverUrl": "` + address + `"}}}`,
		"add":        "claude mcp add --transport http acme " + address,
	})
	checkPastes(t, server.Config{
		Name: "acme", Transport: server.SSE, URL: "https://acme.example/sse",
		Variables: []server.Variable{{Name: "Authorization", Value: "Bearer a:b", Secret: true}},
	}, map[string]string{
		"add":  `claude mcp add -t sse acme https://acme.example/sse -H "Authorization: Bearer a:b"`,
		"JSON": `{"url": "https://acme.example/sse", "headers": {"Authorization": "Bearer a:b"}}`,
	})
}

func TestWindowsPathsKeepTheirBackslashes(t *testing.T) {
	checkPastes(t, server.Config{Name: "fs", Transport: server.Stdio, Command: "node", Args: []string{`C:\tools\fs.js`, `D:\My Files`}}, map[string]string{
		"add": `claude mcp add fs -- node C:\tools\fs.js "D:\My Files"`,
	})
}

func TestBadPasteNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "extensions:nothingPasted",
		"just some words":          "extensions:nothingPasted",
		`{"theme": "dark"}`:        "extensions:nothingPasted",
		"{\n\"a\": {\n\"b\" 1}}":   "extensions:badJSON 3",
		"{\n\"a\": {\n":            "extensions:badJSON 2",
		`claude mcp add a -- b "c`: "extensions:openQuote",
		"claude mcp add --odd a b": "extensions:unknownOption",
		strings.Repeat("{", 1<<19): "extensions:badJSON 1",
		strings.Repeat(" ", 1<<21): "extensions:pasteTooLong",
	} {
		_, err := server.Parse(text)
		if got := fault.From(err); got == nil || strings.TrimSpace(got.Code+" "+got.Values["line"]) != want {
			t.Errorf("%.30q: %#v; want %s", text, got, want)
		}
	}
}

func TestPasswordInAnAddressBecomesASecret(t *testing.T) {
	got, err := server.Config{Name: "My notes!", Transport: server.HTTP, URL: "https://me:pw@acme.example/mcp"}.Tidy()
	want := server.Config{
		Name: "My-notes", Transport: server.HTTP, URL: "https://acme.example/mcp",
		Variables: []server.Variable{{Name: "Authorization", Value: "Basic bWU6cHc=", Secret: true}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	want.Variables[0].Value = "a\r\nHost: b"
	if _, err := want.Tidy(); !errors.Is(err, server.ErrBadVariable) {
		t.Errorf("a header with a line break: %v", err)
	}
}

func TestOwnVariablesStayOutOfArguments(t *testing.T) {
	got := server.Config{
		Transport: server.Stdio, Command: "proxy", Args: []string{"${TOKEN}", "${REGION}", "${PORT:-80}"},
		Variables: []server.Variable{{Name: "TOKEN", Value: "${TOKEN}"}},
	}.Expand("", func(name string) string { return map[string]string{"TOKEN": "secret", "REGION": "eu"}[name] })
	if target := got.Target(); target != "proxy ${TOKEN} eu 80" || got.Variables[0].Value != "secret" {
		t.Errorf("expanded to %q with %v", target, got.Variables)
	}
}

func TestNoPasteCrashes(t *testing.T) {
	pieces := []string{"claude mcp add ", "claude mcp add-json ", "-e ", "-H", "-- ", "a", "=", " ", "\n", "'", `"`, "{", "}", ":", "//", "https://a/", `"command"`, "\\", "npx "}
	rapid.Check(t, func(t *rapid.T) {
		configs, err := server.Parse(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		if err == nil && len(configs) == 0 {
			t.Fatal("neither a server nor an error")
		}
	})
}
