package plugin_test

import (
	"errors"
	"os"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/plugin"
	"deskhand/backend/extension/server"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
)

func receive(t *testing.T, files map[string]string) (plugin.Contents, error) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree["kit-main/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	source := t.TempDir()
	if err := os.CopyFS(source, tree); err != nil {
		t.Fatal(err)
	}
	_, contents, err := plugin.Receive(t.TempDir(), source)
	return contents, err
}

func TestEverythingThatRunsIsListed(t *testing.T) {
	got, err := receive(t, map[string]string{
		plugin.ManifestPath: `{"name": "kit", "version": "1.2", "hooks": ["./more.json"], "commands": {"hi": {"content": "Greets"}},
			"mcpServers": {"web": {"url": "https://kit.example/mcp"}}, "lspServers": {"go": {"command": "gopls", "args": ["serve"]}}}`,
		"skills/sort/" + skill.FileName: "---\ndescription: Sorts\nhooks:\n  Stop:\n    - hooks:\n        - {type: command, command: tidy}\n---\n",
		"commands/go.md":                "Goes",
		"agents/checker.md":             "---\ndescription: Checks\n---\n",
		"hooks/hooks.json":              `{"description": "d", "modules": ["./mod.ts"], "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "setup"}]}]}}`,
		"more.json":                     `{"Stop": [{"hooks": [{"type": "prompt", "prompt": "Done?"}, {"type": "novel"}]}]}`,
		".mcp.json":                     `{"mcpServers": {"db": {"command": "db"}}}`,
		"monitors/monitors.json":        `[{"name": "log", "command": "tail -F log"}]`,
	})
	want := plugin.Contents{
		Name: "kit", Version: "1.2",
		Skills:   []plugin.Part{{Name: "sort", Description: "Sorts"}},
		Commands: []plugin.Part{{Name: "go", Description: "Goes"}, {Name: "hi", Description: "Greets"}},
		Agents:   []plugin.Part{{Name: "checker", Description: "Checks"}},
		Hooks: []manifest.Hook{
			{Event: "Stop", Action: "tidy", Outside: true},
			{Event: "SessionStart", Action: "setup", Outside: true},
			{Event: "Stop", Action: "Done?"},
			{Event: "Stop", Action: "novel", Outside: true},
		},
		Servers: []server.Config{
			{Name: "web", Transport: server.HTTP, URL: "https://kit.example/mcp"},
			{Name: "db", Transport: server.Stdio, Command: "db"},
		},
		Programs: []string{"./mod.ts", "gopls serve", "tail -F log"},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(plugin.Part{}, "Path")); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestPluginThatCannotBeListedIsRefused(t *testing.T) {
	for want, files := range map[error]map[string]string{
		plugin.ErrNone:          {"README.md": "", "LICENSE": ""},
		plugin.ErrBadName:       {plugin.ManifestPath: `{"name": "../up"}`},
		plugin.ErrBroken:        {plugin.ManifestPath: `{"hooks": {}, "hooks": "./more.json"}`},
		unpack.ErrEscapes:       {plugin.ManifestPath: `{"hooks": "../../elsewhere.json"}`},
		manifest.ErrBadJSONFile: {"hooks/hooks.json": "{"},
	} {
		if _, err := receive(t, files); !errors.Is(err, want) {
			t.Errorf("%v: %v; want %v", files, err, want)
		}
	}
}
