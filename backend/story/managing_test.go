package story

import (
	"archive/zip"
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/extension/agent"
	"deskhand/backend/extension/plugin"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/scripted"
)

// Zip makes a zip in the user's home, with files given as name, content, name, content…
func (app *App) Zip(name string, files ...string) string {
	app.t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: pair[0]}
		header.SetMode(0o755)
		file, err := archive.CreateHeader(header)
		app.Must(err)
		_, err = file.Write([]byte(pair[1]))
		app.Must(err)
	}
	app.Must(archive.Close())
	path := filepath.Join(app.Host.Home, name)
	app.WriteFile(path, data.String())
	return path
}

func TestAZippedPluginWorksHoweverItWasPacked(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	for want, source := range map[error]string{
		unpack.ErrEscapes: app.Zip("climbs.zip", "skills/a/SKILL.md", skillFile("a"), "../../outside", ""),
		plugin.ErrNone:    app.Zip("photos.zip", "a.jpg", "", "b.jpg", ""),
		unpack.ErrNotZip:  filepath.Join(app.Folder("Downloads", "cut.zip", "PK\x03\x04"), "cut.zip"),
	} {
		if _, err := app.Extensions.ReviewPlugin(source); !errors.Is(err, want) || app.Extensions.InstallPlugin("") == nil {
			t.Errorf("%s: got %v, want %v and nothing to install", source, err, want)
		}
	}
	const hooks = `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/start.sh\""}]}]}}`
	for _, source := range []string{
		app.Zip("Bare (1).zip", "skills/a/SKILL.md", skillFile("Packed bare")),
		app.Zip("windows.zip", `w\.claude-plugin\plugin.json`, "{\"name\": \"windows\"}\r\n", `w\skills\b\SKILL.md`, skillFile("Packed by Windows")),
		app.Zip("finder.zip", "kit-main/.claude-plugin/plugin.json", `{"name": "kit"}`, "__MACOSX/kit-main/._start.sh", "\x00",
			"kit-main/hooks/hooks.json", hooks, "kit-main/start.sh", "#!/bin/sh\necho Packed by Finder"),
	} {
		_, err := app.Extensions.ReviewPlugin(source)
		app.Must(errors.Join(err, app.Extensions.InstallPlugin("")))
	}
	app.NewChat(app.Folder("work")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	for _, sign := range []string{"Packed bare", "Packed by Windows", "Packed by Finder"} {
		if !app.ModelSaw(sign) {
			t.Errorf("the model did not see %q", sign)
		}
	}
}

func TestEditingAndRemovingAnAgentReachARunningChat(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.Must(app.Extensions.SaveAgent("", "", agent.Form{Name: "Checker", Description: "Checks", Instructions: "Add it up twice."}))
	app.Must(app.Extensions.SaveAgent("", "", agent.Form{Name: "Other", Description: "Other", Instructions: "Other."}))
	c := app.NewChat(app.Folder("work")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	listed := func() (names []string) {
		for _, row := range app.Extensions.List("").Agents {
			if row.Form != nil {
				names = append(names, row.Name)
			}
		}
		return names
	}
	runs := func(text, name string) bool {
		before := len(app.Model.Requests(scripted.KindSubagent))
		step := scripted.Agent(text, scripted.Say("Checked."))
		step.Tools[0].Input["subagent_type"] = name
		c.Send("Delegate "+text, step, scripted.Say("Done.")).AwaitIdle()
		requests := app.Model.Requests(scripted.KindSubagent)
		return len(requests) > before && strings.Contains(string(requests[before].Body), "Add it up three times.")
	}
	old := listed()[0]

	edited := agent.Form{Name: "Other", Description: "Audits", Instructions: "Add it up three times."}
	if err := app.Extensions.SaveAgent("", "checker", edited); !errors.Is(err, skill.ErrNameTaken) {
		t.Errorf("renaming onto another agent: %v", err)
	}
	edited.Name = "Auditor"
	app.Must(app.Extensions.SaveAgent("", "checker", edited))
	names := listed()
	if len(names) != 2 || slices.Contains(names, old) || !runs("after the edit", names[0]) {
		t.Errorf("after the edit: %q, %+v", names, c.LastTool())
	}
	app.Must(app.Extensions.RemoveAgent("", "auditor"))
	if len(listed()) != 1 || runs("after the removal", names[0]) {
		t.Errorf("after the removal: %q, %+v", listed(), c.LastTool())
	}
}
