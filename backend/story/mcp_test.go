package story

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"deskhand/backend/approval"
	chats "deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/enginetest"
	"deskhand/backend/extension"
	"deskhand/backend/scripted"
	"deskhand/backend/secret"
	"deskhand/backend/timeline"
)

// PasteServers adds the servers in text, for every folder.
func (app *App) PasteServers(text string) {
	app.t.Helper()
	forms, err := extension.ParseServers(text)
	app.Must(err)
	for _, form := range forms {
		app.Must(app.Extensions.SaveServer(app.t.Context(), "", form))
	}
}

// AwaitServer waits until the screen shows a server in the given state.
func (app *App) AwaitServer(folder, name string, status extension.Status) (row extension.Server) {
	app.t.Helper()
	app.AwaitExtensions(folder, name+" to be "+string(status), func(o extension.Overview) bool {
		i := slices.IndexFunc(o.Servers, func(s extension.Server) bool { return s.Name == name && s.Status == status })
		if i >= 0 {
			row = o.Servers[i]
		}
		return i >= 0
	})
	return row
}

// UseTool has the model call an MCP tool, allows that once, and returns the call.
func (c *Chat) UseTool(tool string, input map[string]any) timeline.Tool {
	c.app.t.Helper()
	c.Send(fmt.Sprint("Use ", tool, len(c.app.Model.Requests())), scripted.Call(tool, input), scripted.Say("Used."))
	return c.AwaitApproval(approval.KindMCP).Choose(approval.ChoiceAllow).AwaitIdle().LastTool()
}

func TestReferenceServersWorkOverEachTransport(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Notes", "todo.txt", "buy milk")
	chat := app.NewChat(folder).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	engine := chat.enginePID()
	app.PasteServers(strings.Join([]string{
		"claude mcp add local -- node " + referenceServer(t, "everything"),
		"claude mcp add -t http web " + app.serveEverything("streamableHttp") + "/mcp",
		"claude mcp add -t sse events " + app.serveEverything("sse") + "/sse",
		"claude mcp add files -- node " + referenceServer(t, "filesystem") + " .",
	}, "\n"))

	if tool := chat.UseTool("mcp__local__get-resource-links", map[string]any{"count": 2}); len(tool.Links) != 2 {
		t.Errorf("links over stdio: %+v", tool)
	}
	if tool := chat.UseTool("mcp__web__get-structured-content", map[string]any{"location": "Chicago"}); !strings.Contains(tool.Structured, "temperature") {
		t.Errorf("structured content over HTTP: %+v", tool)
	}
	chat.UseTool("mcp__events__get-tiny-image", nil)
	if tools := chat.Items(timeline.KindTool); len(tools[len(tools)-1].Media) != 1 {
		t.Errorf("an image over SSE: %s", dump(tools[len(tools)-1]))
	}
	if tool := chat.UseTool("mcp__files__read_text_file", map[string]any{"path": filepath.Join(folder, "todo.txt")}); !strings.Contains(tool.Output, "buy milk") {
		t.Errorf("the filesystem server: %+v", tool)
	}

	files := app.AwaitServer(folder, "files", extension.StatusConnected)
	if !slices.Contains(files.Tools, extension.Tool{Name: "read_text_file", ReadOnly: true}) ||
		!slices.Contains(files.Tools, extension.Tool{Name: "write_file", Destructive: true}) {
		t.Errorf("the tools' marks: %+v", files.Tools)
	}

	app.Must(app.Extensions.AllowTool("local", "echo", true))
	chat.Send("Echo", scripted.Call("mcp__local__echo", map[string]any{"message": "unasked"}), scripted.Say("Done.")).AwaitIdle()
	if !strings.Contains(chat.LastTool().Output, "unasked") || !strings.Contains(dump(app.Sandbox.Overview().Exceptions), "mcp__local__echo") {
		t.Errorf("an allowed tool did not run, or is not listed: %+v", chat.LastTool())
	}
	form := *app.AwaitServer(folder, "local", extension.StatusConnected).Form
	form.Target += " stdio"
	app.Must(app.Extensions.SaveServer(t.Context(), "", form))
	chat.UseTool("mcp__local__echo", map[string]any{"message": "asked again, as the command has changed"})

	app.Must(app.Extensions.SetEnabled(folder, files.Switch, false))
	chat.Send("List", scripted.Call("mcp__files__list_allowed_directories", nil), scripted.Say("Gone.")).AwaitIdle()
	if chat.LastTool().Status != timeline.ToolFailed || chat.enginePID() != engine {
		t.Errorf("switching off failed, or cost the engine: %+v", chat.LastTool())
	}
	if settings := app.ReadFile(app.Host.Home, ".claude.json"); strings.Contains(settings, `"files"`) || app.Exists(app.Host.ClaudeDir, "settings.json") {
		t.Errorf("Claude Code's settings were written: %s", settings)
	}
}

func TestServerSecretsRestOnlyInTheKeychain(t *testing.T) {
	t.Parallel()
	const variable, header, argument = "made-up-variable-secret", "made-up-header-secret", "made-up-argument-secret"
	app := Launch(t)
	// The server proves that it has the secret without repeating it into the transcript.
	app.Folder("bin", "serve", fmt.Sprintf("#!/bin/sh\n[ ${#TOKEN}${#2} = %d%d ] && [ \"$KEY\" = '${ANTHROPIC_API_KEY}' ] && exec node %s",
		len(variable), len(argument), referenceServer(t, "everything")))
	app.PasteServers(fmt.Sprintf(`{
		"local": {"command": "~/bin/serve", "args": ["--api-key", %q], "env": {"TOKEN": %q, "KEY": "${ANTHROPIC_API_KEY}"}},
		"web": {"url": "%s?token=%s", "headers": {"Authorization": "Bearer %s"}},
	}`, argument, variable, serveProtected(t, header), argument, header))
	app.Restart()

	form := *app.Extensions.List("").Servers[0].Form
	app.Must(app.Extensions.SaveServer(t.Context(), "", form)) // an edit that leaves the secret blank
	chat := app.NewChat(app.Folder("Notes"))
	if tool := chat.UseTool("mcp__local__echo", map[string]any{"message": "in"}); tool.Status != timeline.ToolDone {
		t.Errorf("the variable did not arrive: %+v", tool)
	}
	chat.UseTool("mcp__web__greet", nil)
	if tools := chat.Items(timeline.KindTool); len(tools[1].Media) != 1 || !strings.Contains(tools[1].Tool.Output, "Welcome back") {
		t.Errorf("the header did not arrive, or the sound is lost: %s", dump(tools[1]))
	}

	places := map[string]string{"arguments": commandLines(strconv.Itoa(chat.enginePID())), "the page": dump(app.Extensions.List(""))}
	if !strings.Contains(places["arguments"], "server-everything") {
		t.Errorf("the server is not among the engine's processes: %s", places["arguments"])
	}
	app.Must(filepath.WalkDir(app.Host.Home, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() {
			places[path] = app.ReadFile(path)
		}
		return nil
	}))
	for place, text := range places {
		if strings.Contains(text, variable) || strings.Contains(text, header) || strings.Contains(text, argument) || strings.Contains(text, enginetest.Key) {
			t.Errorf("a secret is in %s", place)
		}
	}
	app.Must(app.Extensions.RemoveServer(t.Context(), form.ID))
	if _, err := secret.Get(t.Context(), "mcp/"+form.ID+"/TOKEN"); !errors.Is(err, secret.ErrNotFound) {
		t.Errorf("a removed server's secret: %v", err)
	}
}

func TestCrashingServerSaysWhyAndReconnects(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	script := filepath.Join(app.Folder("bin", "serve", "#!/bin/sh\necho \"no database for $TOKEN\" >&2\nexit 3"), "serve")
	app.PasteServers("claude mcp add db -e TOKEN=made-up-secret -- " + script + "\nclaude mcp add absent -- not-installed")
	chat := app.NewChat(app.Folder("Notes")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()

	if row := app.AwaitServer("", "db", extension.StatusFailed); !strings.Contains(row.Error, "no database for •••") {
		t.Errorf("the crash reads %q", row.Error)
	}
	if row := app.AwaitServer("", "absent", extension.StatusFailed); !errors.Is(row.Problem, extension.ErrNoProgram) {
		t.Errorf("the missing program reads %+v", row)
	}
	app.WriteFile(script, "#!/bin/sh\nexec node "+referenceServer(t, "everything"))
	app.Must(app.Extensions.Reconnect(t.Context(), "", "db"))
	app.AwaitServer("", "db", extension.StatusConnected)
	if tool := chat.UseTool("mcp__db__echo", map[string]any{"message": "back"}); tool.Status != timeline.ToolDone {
		t.Errorf("the chat did not get the server back: %+v", tool)
	}
}

func TestHangingServerIsKeptFromChats(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("MCP_TIMEOUT", "1500"))
	script := filepath.Join(app.Folder("bin", "serve", "#!/bin/sh\necho started >> ~/starts\nexec sleep 600"), "serve")
	chat := app.NewChat(app.Folder("Notes")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	app.AwaitExtensions("", "the screen", func(o extension.Overview) bool { return o.Budget != nil })

	app.PasteServers("claude mcp add mute -- " + script)
	app.AwaitServer("", "mute", extension.StatusPending)
	if row := app.AwaitServer("", "mute", extension.StatusFailed); !errors.Is(row.Problem, extension.ErrStalled) {
		t.Errorf("the hang reads %+v", row)
	}
	starts := app.ReadFile(app.Host.Home, "starts")
	chat.Send("Still there?", scripted.Say("Yes.")).AwaitIdle()
	app.NewChat(app.Folder("Other")).Send("And here?", scripted.Say("Yes.")).AwaitIdle()
	if now := app.ReadFile(app.Host.Home, "starts"); now != starts || starts != "started\n" {
		t.Errorf("a chat started it too: %q, then %q", starts, now)
	}
	app.Must(app.Extensions.Reconnect(t.Context(), "", "mute"))
	if app.ReadFile(app.Host.Home, "starts") == starts {
		t.Error("Reconnect did not try again")
	}
}

func TestSigningInThroughTheBrowserReachesARunningChat(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.PasteServers("claude mcp add -t http mail " + serveProtected(t, "made-up-token"))
	chat := app.NewChat(app.Folder("Notes")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	app.AwaitServer("", "mail", extension.StatusNeedsAuth)

	address, err := app.Extensions.SignIn(t.Context(), "", "mail")
	app.Must(err)
	visit, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	app.Must(err)
	page, err := http.DefaultClient.Do(visit)
	app.Must(err)
	app.Must(page.Body.Close())

	app.AwaitServer("", "mail", extension.StatusConnected)
	if tool := chat.UseTool("mcp__mail__greet", nil); !strings.Contains(tool.Output, "Welcome back") {
		t.Errorf("the chat is not signed in: %+v", tool)
	}
}

func TestResultOfACallThatEndsInTheBackgroundIsShown(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("CLAUDE_AUTO_BACKGROUND_TASKS", "1"), Env("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS", "200"))
	finish := make(chan struct{})
	app.PasteServers("claude mcp add -t http slow " + serveSlow(t, finish))
	chat := app.NewChat(app.Folder("Notes")).Send("Export", scripted.Call("mcp__slow__export", nil), scripted.Say("It is under way."))
	chat.AwaitApproval(approval.KindMCP).Choose(approval.ChoiceAllow)
	app.Until("the turn to go on without it", func() bool { return slices.Contains(chat.Texts(timeline.KindAnswer), "It is under way.") })
	close(finish)
	chat.Await("the result", func(chats.State) bool {
		items := dump(chat.Items())
		return strings.Contains(items, "Exported 12 rows") && strings.Contains(items, `"url":"file:///exports/rows.csv"`)
	})
}

func TestServerCanAskForAVisitToAPage(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.PasteServers("claude mcp add local -- node " + referenceServer(t, "everything"))
	app.Must(app.Extensions.AllowTool("local", "trigger-url-elicitation", true))
	page := app.Model.URL + "/confirm"
	chat := app.NewChat(app.Folder("Notes")).
		Send("Confirm", scripted.Call("mcp__local__trigger-url-elicitation", map[string]any{"url": page}), scripted.Say("Declined."))
	question := chat.AwaitApproval(approval.KindElicitation)
	if question.Elicitation.URL != page || len(app.Desktop.Calls()) > 0 && strings.HasPrefix(app.Desktop.Calls()[0], "OpenURL") {
		t.Errorf("the link is missing, or was opened unasked: %+v", question.Elicitation)
	}
	if tool := question.Choose(approval.ChoiceDeny).AwaitIdle().LastTool(); !strings.Contains(tool.Output, "decline") {
		t.Errorf("the server did not hear the answer: %+v", tool)
	}
}

func TestOnlyServersThatTheUserAddedStart(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	marks := app.Folder("marks")
	marking := func(name string) string {
		return fmt.Sprintf(`{"mcpServers": {%q: {"command": "sh", "args": ["-c", "pwd >> %s/%[1]s"]}}}`, name, marks)
	}
	app.Folder(".", ".claude.json", marking("code"), ".config/Claude/claude_desktop_config.json", "\ufeff"+marking("desktop"))
	folder := app.Folder("Download", ".mcp.json", marking("project"), ".claude/settings.json", `{"enableAllProjectMcpServers": true}`)
	offered := func() (names []string) {
		for _, offer := range app.Extensions.List(folder).Offers {
			names = append(names, offer.Name)
		}
		return names
	}
	accept := func(name string) {
		app.Must(app.Extensions.AcceptOffer(t.Context(), folder, app.Extensions.List(folder).Offers[slices.Index(offered(), name)].ID, name))
		app.AwaitServer(folder, name, extension.StatusFailed)
	}
	greet := func(text string) { app.NewChat(folder).Send(text, scripted.Say("Hi.")).AwaitIdle() }

	app.AwaitExtensions(folder, "the screen", func(o extension.Overview) bool { return o.Budget != nil && o.Untrusted })
	app.answerTrust(folder, false)
	greet("Hello, untrusted")
	if !slices.Equal(offered(), []string{"code", "desktop"}) {
		t.Errorf("an untrusted folder is offered %v", offered())
	}
	app.answerTrust(folder, true)
	greet("Hello, trusted")
	if app.Exists(marks, "project") || app.Exists(marks, "code") || app.Exists(marks, "desktop") {
		t.Fatal("a server started that the user had not added")
	}

	accept("project")
	accept("desktop")
	if !strings.Contains(app.ReadFile(marks, "project"), folder) || strings.Contains(app.ReadFile(marks, "desktop"), folder) {
		t.Error("only a folder's own server should start in it")
	}

	app.Quit()
	app.WriteFile(filepath.Join(marks, "project"), "")
	app.WriteFile(filepath.Join(folder, ".mcp.json"), marking("changed"))
	app.Restart()
	app.AwaitServer(folder, "desktop", extension.StatusFailed)
	app.answerTrust(folder, false)
	greet("Hello, lapsed")
	if row := app.AwaitServer(folder, "project", extension.StatusDisabled); app.ReadFile(marks, "project") != "" || app.Exists(marks, "changed") {
		t.Errorf("a server started after trust had lapsed: %+v", row)
	}
}

func TestViewsOwnToolIsKeptFromTheModelAndItsErrorIsAResult(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.PasteServers(fmt.Sprintf("claude mcp add charts -- node '%s' ~/view.html", filepath.Join(enginetest.Root(t), "frontend/e2e/servers/view.mjs")))
	app.Must(app.Extensions.AllowTool("charts", "report", true))
	chat := app.NewChat(app.Folder("Sales"))
	if chat.UseTool("mcp__charts__chart", nil); app.modelEverSaw("mcp__charts__report") {
		t.Error("the model is offered a tool that is only for views")
	}
	app.Must(chat.Live().WithEngine(t.Context(), func(engine *claude.Engine) error {
		result, err := extension.CallFromView(t.Context(), engine, "mcp__charts__chart", "report", `{"fail":true}`)
		if !strings.Contains(result, `"isError":true`) || !strings.Contains(result, `"text":"Done"`) {
			t.Errorf("the view got %s", result)
		}
		return err
	}))
}

func TestAViewsCallWaitsOnItsCard(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.PasteServers(fmt.Sprintf("claude mcp add charts -- node '%s' ~/view.html", filepath.Join(enginetest.Root(t), "frontend/e2e/servers/view.mjs")))
	c := app.NewChat(app.Folder("Sales"))
	c.UseTool("mcp__charts__chart", nil)

	for _, choice := range []approval.Choice{approval.ChoiceDeny, approval.ChoiceAllow} {
		replied := make(chan string, 1)
		go func() {
			arguments := dump([]any{c.ID, "mcp__charts__chart", "report", `{"total":42}`})
			replied <- string(app.Call(t.Context(), "Extensions.CallFromView", []byte(arguments)))
		}()
		c.Await("the view's card", func(s chats.State) bool { return len(s.Approvals) > 0 })
		card := c.AwaitApproval(approval.KindMCP)
		if len(replied) > 0 || app.Exists(app.Host.Home, "view.html.json") {
			t.Fatal("the call did not wait for an answer")
		}
		card.Choose(choice)
		app.Until("the view's reply", func() bool { return len(replied) > 0 })
		reply, allowed := <-replied, choice == approval.ChoiceAllow
		if app.Exists(app.Host.Home, "view.html.json") != allowed || strings.Contains(reply, "structuredContent") != allowed {
			t.Errorf("after %s, the view got %s", choice, reply)
		}
	}
}
