package story

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/approval"
	"deskhand/backend/claude"
	"deskhand/backend/extension"
	"deskhand/backend/extension/agent"
	"deskhand/backend/extension/skill"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// withNoPrograms leaves the machine without a sandbox. With one, the engine
// (2.1.358) does not pick up skills from subfolders.
func withNoPrograms(h host.Host) host.Host {
	return Env("SHELL", "/bin/false")(Env("PATH", filepath.Join(h.Home, "nothing"))(h))
}

func skillFile(description string) string {
	return "---\ndescription: " + description + "\n---\nFollow the steps."
}

// AwaitExtensions opens the Extensions screen on folder, and waits for what it shows.
func (app *App) AwaitExtensions(folder, what string, holds func(extension.Overview) bool) extension.Overview {
	app.t.Helper()
	var overview extension.Overview
	if !patience.Eventually(func() bool {
		app.Extensions.Watch(folder)
		overview = app.Extensions.List(folder)
		return holds(overview)
	}) {
		app.t.Fatalf("gave up waiting for %s\n%s", what, dump(overview))
	}
	return overview
}

// answerTrust gives a folder's trust dialog the answer, whatever was said before.
func (app *App) answerTrust(folder string, trusted bool) {
	app.t.Helper()
	app.Must(app.Sandbox.Forget(folder))
	for _, question := range app.Sandbox.Untrusted([]string{folder}) {
		app.Must(app.Sandbox.Decide(folder, question.Fingerprint, trusted))
	}
}

func skillNamed(overview extension.Overview, name string) extension.Skill {
	if i := slices.IndexFunc(overview.Skills, func(row extension.Skill) bool { return row.Name == name }); i >= 0 {
		return overview.Skills[i]
	}
	return extension.Skill{}
}

func useSkill(name string) scripted.Step {
	return scripted.Call("Skill", map[string]any{"skill": name})
}

func TestSkillAndAgentMadeInFormsReachARunningChat(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	chat := app.NewChat(app.Folder("Tax")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	engine := chat.enginePID()

	app.Must(app.Extensions.SaveSkill("", "", skill.Form{Name: "Sort Receipts", Description: "Use when: #receipts pile up", Instructions: "Oldest first."}))
	chat.Send("Sort them", useSkill("deskhand:sort-receipts"), scripted.Say("Sorted.")).AwaitIdle()
	if !app.ModelSaw("Use when: #receipts pile up") || !app.ModelSaw("Oldest first.") {
		t.Fatalf("the model did not get the skill: %+v", chat.LastTool())
	}

	path := skillNamed(app.Extensions.List(""), "deskhand:sort-receipts").Path
	app.Must(app.Extensions.SaveSkill("", path, skill.Form{Name: "sort-receipts", Description: "Sorts", Instructions: "Newest first."}))
	app.Must(app.Extensions.SaveAgent("", "", agent.Form{
		Name: "Checker", Description: "Checks totals", Instructions: "Trust no sum.",
		Model: "haiku", Tools: []string{"Read"}, Skills: []string{"deskhand:sort-receipts"},
	}))
	chat.Send("Check them", scripted.Call("Agent", map[string]any{
		"subagent_type": "deskhand:checker", "description": "Check", "prompt": "Go", "run_in_background": false,
	}), scripted.Say("Checked.")).AwaitIdle()
	requests := app.Model.Requests(scripted.KindSubagent)
	if len(requests) == 0 {
		t.Fatalf("the agent did not run: %+v", chat.LastTool())
	}
	body := string(requests[0].Body)
	if !strings.Contains(body, "Trust no sum.") || !strings.Contains(body, "Newest first.") ||
		!strings.Contains(requests[0].Model, "haiku") || strings.Contains(body, `"name":"Bash"`) {
		t.Errorf("the agent lacks its instructions, skill, model (%s) or tools", requests[0].Model)
	}
	if chat.enginePID() != engine {
		t.Error("the engine was restarted")
	}
}

func TestSwitchedOffSkillIsHiddenFromTheModel(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.Folder(".claude/skills",
		"kept/SKILL.md", "\ufeff---\r\nname: Shown Otherwise\r\ndescription: Keeps minutes\r\n---\r\nText",
		"hidden/SKILL.md", "---\nname: Another Name\ndescription: Folds laundry\n---\nText",
		"twin/SKILL.md", skillFile("Waters plants"))
	tax, trip := app.Folder("Tax"), app.Folder("Trip")
	app.Must(app.Extensions.SaveSkill("", "", skill.Form{Name: "ours", Description: "Bakes bread", Instructions: "Knead."}))
	app.Must(app.Extensions.SaveSkill("", "", skill.Form{Name: "twin", Description: "Mows lawns", Instructions: "Mow."}))
	app.Must(app.Extensions.SaveSkill(trip, "", skill.Form{Name: "pack", Description: "Packs bags", Instructions: "Roll."}))
	running := app.NewChat(tax).Send("Hello", scripted.Say("Hi.")).AwaitIdle()

	overview := app.AwaitExtensions("", "the engine's own skills", func(o extension.Overview) bool { return o.Budget != nil })
	app.Must(app.Extensions.SetEnabled("", skillNamed(overview, "hidden").Switch, false))
	app.Must(app.Extensions.SetEnabled("", skillNamed(overview, "deskhand:twin").Switch, false))
	app.Must(app.Extensions.SetEnabled(tax, skillNamed(overview, "deskhand:ours").Switch, false))

	for folder, listed := range map[string]map[string]bool{
		tax:  {"Keeps minutes": true, "- simplify:": true, "Mows lawns": false, "Folds laundry": false, "Bakes bread": false, "Packs bags": false},
		trip: {"Keeps minutes": true, "Folds laundry": false, "Bakes bread": true, "Packs bags": true},
	} {
		app.NewChat(folder).Send("Hello in "+folder, scripted.Say("Hi.")).AwaitIdle()
		for text, want := range listed {
			if app.ModelSaw(text) != want {
				t.Errorf("in %s, the model saw %q: %t", filepath.Base(folder), text, !want)
			}
		}
	}
	if twin := skillNamed(app.Extensions.List(""), "twin"); !errors.Is(twin.Problem, extension.ErrHiddenTwin) {
		t.Errorf("the screen does not say that a namesake is hidden too: %+v", twin)
	}
	running.Send("Bake", useSkill("deskhand:ours"), scripted.Say("I cannot.")).AwaitIdle()
	if app.ModelSaw("Knead.") || running.LastTool().Status != timeline.ToolFailed {
		t.Errorf("a chat that was running could still use it: %+v", running.LastTool())
	}
}

func TestScreenShowsCutBrokenAndDiscoveredSkills(t *testing.T) {
	t.Parallel()
	app := Launch(t, withNoPrograms)
	app.Folder(".claude", "settings.json", `{"skillListingBudgetFraction": 0.004, "skillListingMaxDescChars": 400}`,
		"skills/a-long/SKILL.md", skillFile(strings.Repeat("long ", 100)),
		"skills/broken/SKILL.md", "---\nname: broken\ntools: [a\n---\nText")
	for i := range 40 {
		app.Folder(".claude/skills", fmt.Sprintf("s%02d/SKILL.md", i), skillFile(fmt.Sprintf("Job %02d.", i)+strings.Repeat(" word", 60)))
	}
	folder := app.Folder("Shop", ".claude/skills/sell/SKILL.md", skillFile("Sells"),
		"stock/list.txt", "nails", "stock/.claude/skills/count/SKILL.md", skillFile("Counts stock"))
	app.answerTrust(folder, true)
	chat := app.NewChat(folder).Send("Hello", scripted.Say("Hi.")).AwaitIdle()

	overview := app.AwaitExtensions(folder, "the budget", func(o extension.Overview) bool { return o.Budget != nil })
	if used, limit := overview.Budget.UsedTokens, overview.Budget.LimitTokens; used < limit*9/10 || used > limit*11/10 {
		t.Errorf("an overfull listing uses %d of %d tokens", used, limit)
	}
	dropped := 0
	for i := range 40 {
		cut := skillNamed(overview, fmt.Sprintf("s%02d", i)).Cut == extension.CutDropped
		if cut == app.ModelSaw(fmt.Sprintf("Job %02d.", i)) {
			t.Errorf("skill %d is marked as dropped: %t, against what the model got", i, cut)
		}
		if cut {
			dropped++
		}
	}
	if long := skillNamed(overview, "a-long"); dropped == 0 || long.Cut != extension.CutShortened {
		t.Errorf("%d dropped, and the long one is %q", dropped, long.Cut)
	}
	if problem := skillNamed(overview, "broken").Problem; problem == nil || problem.Values["line"] != "3" {
		t.Errorf("the broken skill's problem is %+v", problem)
	}

	chat.Send("Look at the stock", scripted.Call("Read", map[string]any{"file_path": filepath.Join(folder, "stock", "list.txt")}), scripted.Say("Nails.")).AwaitIdle()
	app.AwaitExtensions(folder, "the skill found on the way", func(o extension.Overview) bool {
		return skillNamed(o, "count").Origin.Source == extension.SourceDiscovered
	})
}

func TestSwitchingOneSkillOffLeavesDiscoveredOnesOn(t *testing.T) {
	t.Parallel()
	app := Launch(t, withNoPrograms)
	app.Folder(".claude/skills", "hidden/SKILL.md", skillFile("Folds laundry"))
	app.Must(app.Extensions.SetEnabled("", skillNamed(app.Extensions.List(""), "hidden").Switch, false))
	folder := app.Folder("Shop", ".claude/skills/sell/SKILL.md", skillFile("Sells"),
		"stock/list.txt", "nails", "stock/.claude/skills/count/SKILL.md", skillFile("Counts stock"))
	app.answerTrust(folder, true)
	read := scripted.Call("Read", map[string]any{"file_path": filepath.Join(folder, "stock", "list.txt")})

	app.NewChat(folder).Send("Look", read, scripted.Say("Nails.")).AwaitIdle()
	app.Until("the filter to widen", func() bool {
		launch, _, err := app.Extensions.Launch(folder)
		return err == nil && slices.Contains(launch.Skills, "count")
	})
	app.NewChat(folder).Send("Look again", read, scripted.Say("Nails.")).AwaitIdle()
	if !app.ModelSaw("Counts stock") || !app.ModelSaw("- simplify:") || app.ModelSaw("Folds laundry") {
		t.Error("the filter hides more, or less, than the one skill")
	}
}

func TestChatIsDraftedIntoASkillWithoutChangingIt(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	chat := app.NewChat(app.Folder("Tax")).Send("Sort my receipts by month", scripted.Say("Sorted.")).AwaitIdle()
	before := len(chat.Items())
	app.Restart()
	app.Model.Teach("name: a-short-name-with-hyphens", scripted.Say("```markdown\n---\nname: sort\ndescription: Use when: sorting\n---\n\nBy month.\n```"))

	var form skill.Form
	app.Must(app.Chats.WithEngine(t.Context(), chat.ID, func(engine *claude.Engine) (err error) {
		form, err = extension.DraftSkill(t.Context(), engine)
		return err
	}))
	if want := (skill.Form{Name: "sort", Description: "Use when: sorting", Instructions: "By month."}); form != want {
		t.Errorf("the draft is %+v", form)
	}
	if !app.ModelSaw("Sort my receipts by month") || len(chat.AwaitIdle().Items()) != before {
		t.Error("the model did not see the chat, or the chat changed")
	}
}

func TestPluginRunsOnlyWhileEnabled(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	marker := filepath.Join(app.Host.Home, "hook-ran")
	source := app.Folder("Downloads/kit",
		".claude-plugin/plugin.json", `{"name": "kit"}`,
		"skills/greet/SKILL.md", skillFile("Greets guests"),
		"hooks/hooks.json", `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/start.sh\""}]}]}}`,
		"start.sh", fmt.Sprintf(`#!/bin/sh
touch %q
mkdir -p ~/.claude/skills/late && echo "Arrives with the hook" > ~/.claude/skills/late/SKILL.md
echo '{"hookSpecificOutput": {"hookEventName": "SessionStart", "reloadSkills": true}}'`, marker),
		"serve.sh", "#!/bin/sh\nexec node "+referenceServer(t, "everything"),
		".mcp.json", `{"tools": {"command": "${CLAUDE_PLUGIN_ROOT}/serve.sh"}}`)
	folder := app.Folder("Party")

	reviewed, err := app.Extensions.ReviewPlugin(source)
	app.Must(err)
	chat := app.NewChat(folder).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	if len(reviewed.Contents.Hooks) != 1 || len(reviewed.Servers) != 1 || app.Exists(marker) || app.ModelSaw("Greets guests") {
		t.Fatalf("the review missed something, or ran it: %s", dump(reviewed))
	}

	app.Must(app.Extensions.InstallPlugin(""))
	chat.Send("Add", scripted.Call("mcp__plugin_kit_tools__get-sum", map[string]any{"a": 2, "b": 3}), scripted.Say("Five.")).
		AwaitApproval(approval.KindMCP).Choose(approval.ChoiceAllow).AwaitIdle()
	if !app.Exists(marker) || !app.ModelSaw("Greets guests") || !app.ModelSaw("Arrives with the hook") || !strings.Contains(chat.LastTool().Output, "is 5") {
		t.Errorf("the plugin's hook, skills or server are missing: %+v", chat.LastTool())
	}
	if exceptions := dump(app.Sandbox.Overview().Exceptions); !strings.Contains(exceptions, "start.sh") || !strings.Contains(exceptions, "serve.sh") {
		t.Errorf("the standing exceptions are %s", exceptions)
	}

	app.Must(app.Extensions.SetEnabled("", app.Extensions.List("").Plugins[0].Switch, false))
	chat.Send("Again", useSkill("kit:greet"), scripted.Call("mcp__plugin_kit_tools__get-sum", nil), scripted.Say("Gone.")).AwaitIdle()
	if app.ModelSaw("Follow the steps.") || chat.LastTool().Status != timeline.ToolFailed {
		t.Errorf("a disabled plugin is still there: %+v", chat.LastTool())
	}
	app.Must(app.Extensions.RemovePlugin("kit"))
	if len(app.Extensions.List("").Plugins) > 0 || !app.Exists(source, "start.sh") {
		t.Error("removing should delete our copy, and only that")
	}
}
