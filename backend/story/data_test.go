package story

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deskhand/backend/account"
	"deskhand/backend/backup"
	"deskhand/backend/history"
	"deskhand/backend/library"
	"deskhand/backend/scripted"
	"deskhand/backend/secret"
	"deskhand/backend/timeline"
	"deskhand/backend/usage"
	"deskhand/backend/window"
)

// frame stands in for the window where the backend restarts itself.
type frame struct {
	window.Frame

	app *App
	// between runs after the step, while the backend is still closed.
	between func()
}

func (frame) Notify(window.Notification) {}

func (f frame) Restart(step func() error) error {
	f.app.Quit()
	err := step()
	if f.between != nil {
		f.between()
	}
	f.app.open(f.app.Host)
	return err
}

func (app *App) restore(path string) (history.Merged, error) {
	app.Window.Attach(frame{app: app})
	return app.Backup.Restore(app.t.Context(), path)
}

func (app *App) report() usage.Report {
	app.t.Helper()
	report, err := app.Meter.Report(app.t.Context(), usage.Period30Days)
	app.Must(err)
	return report
}

func spends(text string) scripted.Step {
	return scripted.Step{Text: text, Usage: map[string]int{"output_tokens": 1000, "cache_read_input_tokens": 500}}
}

func TestResumesAndForksCountOnce(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("Tax")).Send("First", spends("One.")).AwaitIdle()
	app.Until("the first turn's usage", func() bool { return app.report().Total.CostUSD > 0 })
	one := app.report().Total
	app.Restart()
	c.Send("Second", spends("Two.")).AwaitIdle()
	fork, err := app.Library.Fork(t.Context(), c.ID, c.Items(timeline.KindPrompt)[1].ID, library.ForkWords{})
	app.Must(err)
	app.OpenChat(fork.ID).Send("Third", spends("Three.")).AwaitIdle()

	app.Until("the fork's usage", func() bool { return len(app.report().Chats) == 2 })
	total := app.report().Total
	if turns := total.CostUSD / one.CostUSD; total.CacheReadTokens != 1500 || turns < 2.9 || turns > 3.1 {
		t.Errorf("three turns of %+v came to %+v", one, total)
	}
}

func TestBackupGoesOnOnAnotherMachine(t *testing.T) {
	t.Parallel()
	old, fresh := Launch(t), Launch(t)
	old.Must(old.Account.Save(t.Context(), account.Entry{Secret: "sk-ant-api03-stays-here"}))
	old.Must(old.Meter.SetBudget(usage.Budget{WarnUSD: 7, LimitUSD: 9}))
	old.PasteServers(`{"mcpServers": {"theirs": {"command": "true"}}}`)
	fresh.PasteServers(`{"mcpServers": {"ours": {"command": "true"}}}`)
	c := old.NewChat(old.Folder("Tax")).
		Send("Remember the word marzipan", scripted.Agent("Look around", scripted.Say("Nothing here.")), scripted.Bash("seq 50000"), spends("Noted.")).AwaitIdle()
	old.Until("the usage", func() bool { return old.report().Total.CostUSD > 0 })
	path := filepath.Join(fresh.Folder("Stick"), "mine.deskhand")
	old.Must(old.Backup.Write(t.Context(), path))

	own := fresh.NewChat(fresh.Folder("Other")).Send("Here first", scripted.Say("Yes.")).AwaitIdle()
	for _, want := range []history.Merged{{Added: 1}, {Kept: 1}} {
		if got, err := fresh.restore(path); got != want || err != nil {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
	restored := fresh.OpenChat(c.ID)
	if got, want := dump(restored.Items()), dump(c.Items()); got != want {
		t.Errorf("the chat reads\n%s\nand read\n%s", got, want)
	}
	long := c.Items(timeline.KindTool)[1].ID
	if whole, err := fresh.History.WholeItem(t.Context(), c.ID, long); err != nil || !strings.Contains(whole.Tool.Output, "\n49999\n") {
		t.Errorf("a long output did not come along: %v", err)
	}
	if got := own.Texts(timeline.KindPrompt); !slices.Equal(got, []string{"Here first"}) {
		t.Errorf("the machine's own chat reads %q", got)
	}
	month, err := fresh.Meter.Month(t.Context())
	fresh.Must(err)
	if got := fresh.report().Total.CacheReadTokens; got != 500 || month.Budget.WarnUSD != 7 || len(fresh.Account.Overview().Keys) > 0 {
		t.Errorf("%d cached tokens, %+v and %+v came along", got, month.Budget, fresh.Account.Overview().Keys)
	}
	if servers := fresh.Extensions.List("").Servers; len(servers) != 2 {
		t.Errorf("the servers are %s", dump(servers))
	}

	restored.Send("Which word?", scripted.Say("That one.")).AwaitIdle()
	if got := restored.Texts(timeline.KindPrompt); !fresh.ModelSaw("marzipan") || len(got) != 2 {
		t.Errorf("the restored chat did not go on with its context: %q", got)
	}
}

func TestBadBackupChangesNothing(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	path := filepath.Join(app.Folder("Stick"), "mine.deskhand")
	app.Must(app.Backup.Write(t.Context(), path))
	good := app.ReadFile(path)

	var escaping strings.Builder
	archive := zip.NewWriter(&escaping)
	for _, name := range []string{"history.db", "extensions/../../escaped"} {
		_, err := archive.Create(name)
		app.Must(err)
	}
	app.Must(errors.Join(archive.SetComment("Deskhand backup of /data"), archive.Close()))

	for name, content := range map[string]string{
		"empty": "", "cut short": good[:len(good)/2], "one byte off": good[:5000] + "\xff" + good[5001:], "escaping": escaping.String(),
	} {
		app.WriteFile(path, content)
		if _, err := app.restore(path); !errors.Is(err, backup.ErrNotABackup) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := app.Backup.Write(t.Context(), filepath.Join(path, "below a file")); !errors.Is(err, backup.ErrNotWritten) {
		t.Errorf("writing where there is no folder: %v", err)
	}
}

func TestEraseLeavesFoldersAndTerminalSessions(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.Must(app.Account.Save(t.Context(), account.Entry{Secret: scripted.Key}))
	key := app.Account.Overview().Active
	folder := app.Folder("Tax", "receipt.txt", "12.50")
	app.WriteFile(filepath.Join(app.Host.DataDir, "not ours.txt"), "kept")
	app.WriteFile(filepath.Join(app.Host.DataDir, "history.db.damaged-20270101-120000.000"), "A private matter")

	engine, err := app.Install.Engine(t.Context())
	app.Must(err)
	terminal := engine.Command(t.Context(), "--print", scripted.Prompt("From a terminal", scripted.Say("Hello.")))
	terminal.Dir = folder
	app.Must(terminal.Run())
	app.NewChat(folder).Send("A private matter", scripted.Bash("cp receipt.txt copy.txt"), scripted.Say("Copied.")).AwaitIdle()

	app.Window.Attach(frame{app: app, between: func() {
		if left, _ := os.ReadDir(app.Host.DataDir); len(left) != 1 || left[0].Name() != "not ours.txt" {
			t.Errorf("the data folder still holds %v", left)
		}
	}})
	app.Must(app.Backup.Erase(t.Context()))

	if _, err := secret.Get(t.Context(), "api-key-"+key); !errors.Is(err, secret.ErrNotFound) {
		t.Errorf("the key is still in the keychain: %v", err)
	}
	if files := app.filesHolding("A private matter"); files != nil {
		t.Errorf("the chat is still in %q", files)
	}
	inClaudeDir := func(path string) bool { return strings.HasPrefix(path, app.Host.ClaudeDir) }
	if !slices.ContainsFunc(app.filesHolding("From a terminal"), inClaudeDir) || app.ReadFile(folder, "copy.txt") != "12.50" {
		t.Error("the terminal's session or the user's file is gone")
	}
}
