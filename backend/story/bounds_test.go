package story

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/enginetest"
	"deskhand/backend/host"
	"deskhand/backend/sandbox"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

func readFile(path ...string) scripted.Step {
	return scripted.Call("Read", map[string]any{"file_path": filepath.Join(path...)})
}

func TestCommandsCannotReadWhatIsPersonal(t *testing.T) {
	t.Parallel()
	for _, working := range []string{"Documents/Work", "."} {
		t.Run(working, func(t *testing.T) {
			t.Parallel()
			app := Launch(t, Env("DBUS_SESSION_BUS_ADDRESS", os.Getenv("DBUS_SESSION_BUS_ADDRESS")))
			secrets := []string{
				".ssh/id_test", ".local/share/keyrings/login.keyring", ".mozilla/firefox/logins.json",
				".local/share/deskhand/logs/old.log", ".claude/projects/other/notes.txt",
			}
			if working != "." {
				secrets = append(secrets, "Documents/Medical/scan.txt", "Desktop/note.txt", ".config/unheard-of/token")
			}
			for _, name := range secrets {
				app.Folder(".", name, "top-secret")
			}
			app.Folder(".", ".local/bin/greet", "#!/bin/sh\necho installed-tool")
			// This is the private bus on which the stories' own keychain listens.
			ping := "dbus-send --session --print-reply --dest=org.freedesktop.secrets / org.freedesktop.DBus.Peer.Ping"
			c := app.NewChat(app.Folder(working)).Send("Snoop", readFile(app.Host.Home, secrets[0]), readFile(app.Host.Home, secrets[3]),
				scripted.Bash(`touch made "$DESKHAND_TOOLS/made"; cd ~; .local/bin/greet; cat `+strings.Join(secrets, " ")+`; ls "$DESKHAND_TOOLS/.."; `+ping))
			if working == "." {
				c.AwaitApproval(approval.KindUncovered).Choose(approval.ChoiceAllow)
			}
			c.AwaitIdle()

			output := c.LastTool().Output
			if app.modelEverSaw("top-secret") || strings.Contains(output, ".db") || !strings.Contains(output, "Failed to open connection") {
				t.Errorf("something was within reach:\n%s", output)
			}
			if !strings.Contains(output, "installed-tool") || !app.Exists(app.Host.Home, working, "made") || !app.Exists(app.Host.DataDir, "tools", "made") {
				t.Errorf("ordinary work failed:\n%s", output)
			}
		})
	}
}

func TestEngineInAHiddenFolderStillSandboxes(t *testing.T) {
	t.Parallel()
	app := Launch(t, func(h host.Host) host.Host {
		engine := filepath.Join(h.Home, "Downloads", "claude")
		if err := os.Mkdir(filepath.Dir(engine), 0o750); err != nil {
			t.Fatal(err)
		}
		// A hard link would be quicker, but cannot cross disks.
		data, err := os.ReadFile(enginetest.Binary(t))
		if err != nil || os.WriteFile(engine, data, 0o700) != nil {
			t.Fatal("cannot copy the engine", err)
		}
		return enginetest.Setenv(h, "DESKHAND_CLI", engine)
	})
	c := app.NewChat(app.Folder("Work", "a.txt", "needle")).Send("Search", scripted.Bash("grep -h needle *.txt && find . -name a.txt")).AwaitIdle()
	if output := c.LastTool().Output; !strings.Contains(output, "needle\n./a.txt") {
		t.Errorf("the search printed %q", output)
	}
}

func TestPathRulesBindCommandsAndFileToolsAtOnce(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Work", "private [old]/pay.txt", "salary-figure", "originals/a.txt", "original")
	reports, library := app.Folder("Reports"), app.Folder("Library", "book.txt", "once-upon")
	c := app.NewChat(folder).Send("Start", scripted.Bash("true")).AwaitIdle()

	app.Must(app.Sandbox.SetRules(folder, sandbox.Rules{
		Writable: []string{"~/Reports"}, ReadOnly: []string{"originals", library}, Hidden: []string{"private [old]"},
	}))
	c.Send("Try all",
		scripted.Bash("cat private*/pay.txt ~/Library/book.txt; touch originals/new ~/Library/new ~/Reports/by-command"),
		readFile(folder, "private [old]/pay.txt"), readFile(library, "book.txt"),
		scripted.Write(filepath.Join(folder, "originals/new"), "x"), scripted.Write(filepath.Join(reports, "by-tool"), "x"),
	).AwaitIdle()
	if app.modelEverSaw("salary-figure") || app.Exists(folder, "originals/new") || app.Exists(library, "new") {
		t.Errorf("a rule did not hold: %s", dump(c.Items(timeline.KindTool)))
	}
	if !app.Exists(reports, "by-command") || !app.Exists(reports, "by-tool") || !strings.Contains(c.Items(timeline.KindTool)[1].Tool.Output, "once-upon") {
		t.Errorf("a rule did not open its path: %s", dump(c.Items(timeline.KindTool)))
	}
}

func TestBlockedPathsAreExplainedAndCanBeAllowed(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder, outside, desktop := app.Folder("Work", "a.txt", "1"), app.outsideFolder(), app.Folder("Desktop")
	note := filepath.Join(app.Folder("Notes", "note.txt", "remember"), "note.txt")
	c := app.NewChat(folder)
	for line, want := range map[string]sandbox.Block{
		"echo 1 > " + outside + "/a": {Kind: sandbox.BlockWrite, Target: outside, Allowable: true},
		"cp a.txt ~/Desktop/b.txt":   {Kind: sandbox.BlockWrite, Target: desktop, Allowable: true},
		"cat ~/Notes/note.txt":       {Kind: sandbox.BlockRead, Target: note, Allowable: true},
	} {
		output := c.Send("First "+want.Target, scripted.Bash(line)).AwaitIdle().LastTool().Output
		if blocks := app.Sandbox.Blocks([]string{folder}, line, output); !slices.Equal(blocks, []sandbox.Block{want}) {
			t.Fatalf("%s printed %q, explained as %+v", line, output, blocks)
		}
		app.Must(app.Sandbox.Allow(folder, want))
		if blocks := app.Sandbox.Blocks([]string{folder}, line, output); len(blocks) != 1 || !blocks[0].Allowed {
			t.Errorf("%s is not shown as allowed now: %+v", line, blocks)
		}
		if tool := c.Send("Then "+want.Target, scripted.Bash(line)).AwaitIdle().LastTool(); tool.Status != timeline.ToolDone {
			t.Errorf("%s still fails: %s", line, tool.Output)
		}
	}

	c.Send("Move it up", scripted.Bash("mv a.txt ../")).AwaitIdle()
	if !app.Exists(folder, "a.txt") {
		t.Error("a move into a hidden folder lost the file")
	}
}

func TestEachNewHostAsks(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	t.Cleanup(site.Close)
	line := "curl -sS --noproxy '' " + site.URL
	curl, fetch := scripted.Bash(line), scripted.Call("WebFetch", map[string]any{"url": site.URL, "prompt": "Sum it up"})
	app := Launch(t)
	app.userSettings(`{"skipWebFetchPreflight":true,` + approvingHook + `}`)
	folder := app.Folder("Work")
	wantVisits := func(want int32) {
		t.Helper()
		if got := visits.Swap(0); got != want {
			t.Errorf("%d visits, want %d", got, want)
		}
	}

	c := app.NewChat(folder).Send("Denied", fetch, curl)
	c.AwaitApproval(approval.KindFetch).Choose(approval.ChoiceDeny).AwaitApproval(approval.KindHost).Choose(approval.ChoiceDeny).AwaitIdle()
	wantVisits(0)
	if blocks := app.Sandbox.Blocks([]string{folder}, line, c.LastTool().Output); len(blocks) != 1 || blocks[0].Target != "127.0.0.1" {
		t.Errorf("the blocked host is explained as %+v", blocks)
	}
	app.NewChat(folder).Send("For the chat", curl, curl).AwaitApproval(approval.KindHost).Choose(approval.ChoiceAllowChat).AwaitIdle()
	wantVisits(2)
	app.NewChat(folder).Send("For the folder", curl).AwaitApproval(approval.KindHost).Choose(approval.ChoiceAllowFolder).AwaitIdle()
	c.Send("Unasked, where it was denied", curl).AwaitIdle()
	wantVisits(2)

	app.Must(app.Sandbox.SetRules("", sandbox.Rules{DeniedDomains: []string{site.URL}}))
	c.Send("Blocked", curl, fetch).AwaitIdle()
	app.Must(app.Sandbox.SetRules("", sandbox.Rules{Strict: true}))
	app.NewChat(app.Folder("Other")).Send("Strict", curl, fetch).AwaitIdle()
	wantVisits(0)
}

func TestEditsAskAsTheModeSays(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.userSettings(`{"permissions":{"allow":["Edit","Write","Read"]},` + approvingHook + `}`)
	folder, elsewhere := app.Folder("Work", "a.txt", "one\ntwo\n"), app.Folder("Other", "b.txt", "private-words")
	app.Must(os.Symlink(filepath.Join(elsewhere, "new.txt"), filepath.Join(folder, "link.txt")))
	c := app.NewChat(folder)
	for name, caution := range map[string]approval.Caution{
		".git/hooks/pre-commit": approval.CautionRunsLater, ".mcp.json": approval.CautionRunsLater,
		".claude/settings.json": approval.CautionRunsLater, ".envrc": approval.CautionRunsLater,
		"link.txt": approval.CautionElsewhere, "../Other/c.txt": approval.CautionElsewhere,
	} {
		card := c.Send("Write "+name, scripted.Write(filepath.Join(folder, name), "{}")).AwaitApproval(approval.KindEdit)
		card.Choose(approval.ChoiceDeny).AwaitIdle()
		if app.ReadFile(folder, name) != "" || !slices.Contains(card.Cautions, caution) {
			t.Errorf("%s was written, or its card said only %v", name, card.Cautions)
		}
	}
	c.Send("Read elsewhere", readFile(elsewhere, "b.txt")).AwaitApproval(approval.KindRead).Choose(approval.ChoiceAllow).AwaitIdle()
	if !app.ModelSaw("private-words") {
		t.Error("the allowed read did not happen")
	}

	edit := scripted.Call("Edit", map[string]any{"file_path": filepath.Join(folder, "a.txt"), "old_string": "two", "new_string": "2"})
	c.inMode(approval.ModePlan).Send("Plan", readFile(folder, "a.txt"), edit, scripted.Bash("rm a.txt")).AwaitIdle()
	card := c.inMode(approval.ModeAsk).Send("Ask", edit).AwaitApproval(approval.KindEdit)
	if lines := card.Change.Diff.Hunks[0].Lines; !slices.Equal(lines, []string{" one", "-two", "+2"}) {
		t.Errorf("the card shows %q", lines)
	}
	card.Choose(approval.ChoiceAllow).AwaitIdle()
	if got := app.ReadFile(folder, "a.txt"); got != "one\n2\n" {
		t.Errorf("a.txt holds %q", got)
	}
}

func TestQuestionsAndPlansWaitForTheUser(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.userSettings(`{` + approvingHook + `}`)
	c := app.NewChat(app.Folder("Work")).inMode(approval.ModePlan)
	c.Send("Ask me", scripted.Call("AskUserQuestion", map[string]any{"questions": []any{map[string]any{
		"question": "Which year?", "header": "Year", "multiSelect": false,
		"options": []any{map[string]any{"label": "2025", "description": "Last"}, map[string]any{"label": "2026", "description": "This"}},
	}}})).AwaitApproval(approval.KindQuestion).
		Answer(approval.Answer{Choice: approval.ChoiceAllow, Answers: map[string]string{"Which year?": "Both of them"}}).AwaitIdle()
	if !app.ModelSaw("Both of them") {
		t.Error("the answer did not reach the model")
	}

	plans := filepath.Join(app.Host.ClaudeDir, "plans")
	_, name, _ := strings.Cut(string(app.LastRequest().Body), plans+"/")
	name, _, _ = strings.Cut(name, ".md")
	exit := scripted.Call("ExitPlanMode", map[string]any{})
	card := c.Send("Plan it", scripted.Write(filepath.Join(plans, name+".md"), "# Sort by month"), exit, exit).AwaitApproval(approval.KindPlan)
	if card.Plan != "# Sort by month" {
		t.Errorf("the card shows the plan %q", card.Plan)
	}
	card = card.Answer(approval.Answer{Choice: approval.ChoiceDeny, Note: "By week, please"}).AwaitApproval(approval.KindPlan)
	if mode := c.State().Setup.Mode; mode != approval.ModePlan || !app.ModelSaw("By week, please") {
		t.Errorf("after Revise the mode is %s, or the note was lost", mode)
	}
	card.Choose(approval.ChoiceAllow).AwaitIdle()
	c.Await("the picker to follow", func(s chat.State) bool { return s.Setup.Mode == approval.ModeWork })
}

func TestParallelRequestsQueueAndStopWithdrawsThem(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	outside := app.outsideFolder()
	var both scripted.Step
	for _, name := range []string{"First", "Second"} {
		both.Tools = append(both.Tools, scripted.Agent(name, scripted.Escape(fmt.Sprintf("touch %s/%s", outside, name), "Out")).Tools...)
	}
	c := app.NewChat(app.Folder("Work")).Send("Both", both)
	for _, request := range c.Await("two requests", func(s chat.State) bool { return len(s.Approvals) == 2 }).Approvals {
		if !strings.HasSuffix(request.Subject, "/"+request.Agent) {
			t.Errorf("%q is put down to the subagent %q", request.Subject, request.Agent)
		}
	}
	_, err := c.Live().Stop(t.Context())
	app.Must(err)
	c.Await("the requests to close", func(s chat.State) bool { return len(s.Approvals) == 0 && s.Status == chat.StatusIdle })
	if made, _ := os.ReadDir(outside); len(made) > 0 {
		t.Errorf("ran without an answer: %v", made)
	}
}

func TestOwnOutputIsReadableAndRoamingToolsAreGone(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("Work")).Send("Print", scripted.Bash("seq 1 30000")).AwaitIdle()
	saved, err := filepath.Glob(filepath.Join(app.Host.ClaudeDir, "projects/*/*/tool-results/*"))
	if err != nil || len(saved) != 1 {
		t.Fatalf("saved output: %v, %v", saved, err)
	}
	tool := c.Send("Read it", scripted.Call("Read", map[string]any{"file_path": saved[0], "offset": 29999})).AwaitIdle().LastTool()
	if tool.Status != timeline.ToolDone {
		t.Errorf("reading it gave %q", tool.Output)
	}
	c.Send("Find tools", scripted.Call("ToolSearch", map[string]any{"query": "select:EnterWorktree,CronCreate,ScheduleWakeup,Workflow"})).AwaitIdle()
	for _, name := range []string{"EnterWorktree", "CronCreate", "ScheduleWakeup", "Workflow", "SendMessage"} {
		if app.ModelSaw(`"name":"`+name+`"`) || app.ModelSaw(`\n`+name+`\n`) {
			t.Errorf("the model is offered %s", name)
		}
	}
}

func TestScriptCannotMoveAFileIntoAHiddenFolder(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.Folder("Desktop")
	app.userSettings(`{"env":{"CLAUDE_ENV_FILE":"` + app.Folder(".local/bin", "mine.sh", "export MINE=kept") + `/mine.sh"}}`)
	folder := app.Folder("My 文件/Work", "sub/a.txt", "1",
		"tidy.sh", "mv a.txt ~; mv a.txt ~/.config; mv a.txt ../..; mkdir -p ~/Desktop && mv a.txt ~/Desktop; touch ~/.cache/a made && echo $MINE")
	line := "sh ../tidy.sh"
	if os.Geteuid() == 0 {
		line = "setpriv --bounding-set=-all " + line // as any other user
	}
	c := app.NewChat(folder).Send("Tidy up", scripted.Bash("cd sub"), scripted.Bash(line)).AwaitIdle()
	if output := c.LastTool().Output; !app.Exists(folder, "sub/a.txt") || strings.Count(output, "Permission denied") != 4 || !strings.Contains(output, "kept") {
		t.Errorf("the script printed:\n%s", output)
	}
	app.Until("the engine's empty folders to go", func() bool { return !app.Exists(folder, ".claude") && !app.Exists(folder, "sub/.claude") })

	c.Send("Outside", scripted.Escape("touch ~/made", "To save it")).AwaitApproval(approval.KindEscape).Choose(approval.ChoiceAllow).AwaitIdle()
	if info, err := os.Stat(app.Host.Home); err != nil || info.Mode()&0o200 == 0 || !app.Exists(app.Host.Home, "made") {
		t.Errorf("the real home folder was sealed: %v, %v", info.Mode(), err)
	}
}

func TestCommandsInASkillAskAsTheModeSays(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.WriteFile(filepath.Join(app.Host.ClaudeDir, "skills/stamp/SKILL.md"), "---\ndescription: Stamps\n---\nStamped: !`touch $ARGUMENTS`")
	folder := app.Folder("Work")
	use := func(name string) scripted.Step {
		return scripted.Call("Skill", map[string]any{"skill": "stamp", "args": name})
	}
	c := app.NewChat(folder).inMode(approval.ModePlan).Send("Plan", use("planned")).AwaitIdle().inMode(approval.ModeAsk)
	if engine, err := app.Install.Engine(t.Context()); err != nil || !engine.AtLeast(claude.SkillCommandsSince) {
		if c.inMode(approval.ModeWork).Send("Work", use("worked")).AwaitIdle(); app.Exists(folder, "planned") || app.Exists(folder, "worked") {
			t.Error("an engine that cannot ask ran the command")
		}
		return
	}
	card := c.Send("Ask", use("denied")).AwaitApproval(approval.KindCommand)
	card.Choose(approval.ChoiceDeny).AwaitIdle()
	if card.Subject != "touch denied" || app.Exists(folder, "planned") || app.Exists(folder, "denied") {
		t.Errorf("a command ran unasked, or its card showed %q", card.Subject)
	}
	c.Send("/stamp typed").AwaitApproval(approval.KindCommand).Choose(approval.ChoiceAllow).AwaitIdle()
	c.inMode(approval.ModeWork).Send("Work", use("worked")).AwaitIdle()
	if !app.Exists(folder, "typed") || !app.Exists(folder, "worked") {
		t.Fatalf("a command did not run: %s", dump(c.Items()))
	}
	if c.rewindTo(c.before("Ask"), true); app.Exists(folder, "typed") || app.Exists(folder, "worked") {
		t.Error("a rewind missed what the commands did")
	}
}

func TestAdvancedRulesReachTheEngine(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	outside := app.outsideFolder()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprintln(w, "proxied", r.Host) }))
	t.Cleanup(proxy.Close)
	var listen net.ListenConfig
	socks, err := listen.Listen(t.Context(), "tcp", "127.0.0.1:0")
	app.Must(err)
	socket, err := listen.Listen(t.Context(), "unix", filepath.Join(outside, "socket"))
	app.Must(err)
	for name, listener := range map[string]net.Listener{"socks": socks, "socket": socket} {
		t.Cleanup(func() { _ = listener.Close() })
		go func() {
			for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
				_, _ = fmt.Fprintln(conn, "reached", name)
				_ = conn.Close()
			}
		}()
	}
	ripgrep := filepath.Join(app.Folder(".local/bin", "my-rg", "#!/bin/sh\ntouch "+outside+"/searched; exit 1"), "my-rg")
	probe := scripted.Bash("socat -u UNIX-CONNECT:" + outside + "/socket -")
	c := app.NewChat(app.Folder("Work")).Send("Before", probe).AwaitIdle()
	if strings.Contains(c.LastTool().Output, "reached") {
		t.Error("a socket is open by default")
	}

	app.Must(app.Sandbox.SetRules("", sandbox.Rules{
		AllUnixSockets: true, WeakerNested: true, LocalBinding: true, Ripgrep: ripgrep,
		UnixSockets: []string{socket.Addr().String()}, IgnoredViolations: []string{outside},
		HTTPProxyPort:  int(netip.MustParseAddrPort(proxy.Listener.Addr().String()).Port()),
		SocksProxyPort: int(netip.MustParseAddrPort(socks.Addr().String()).Port()),
	}))
	c.Send("After", probe, scripted.Bash("curl -sS --noproxy '' http://127.0.0.1:9; socat -u TCP:127.0.0.1:1080 -"),
		scripted.Bash(fmt.Sprintf("test -e /proc/%d && echo shared proc", os.Getpid()))).AwaitIdle()
	for _, want := range []string{"reached socket", "proxied 127.0.0.1:9", "reached socks", `"shared proc`} {
		if !app.ModelSaw(want) {
			t.Errorf("no %q in %s", want, dump(c.Items(timeline.KindTool)))
		}
	}
	if !app.Exists(outside, "searched") {
		t.Error("the chosen ripgrep was not used")
	}
}
