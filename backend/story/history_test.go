package story

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/library"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// transcriptPath returns the file of a chat's current session.
func (c *Chat) transcriptPath() string {
	c.app.t.Helper()
	stored, err := c.app.History.Chat(c.ctx(), c.ID)
	c.app.Must(err)
	cursor, err := c.app.History.Cursor(c.ctx(), history.TranscriptID{Session: stored.Session})
	c.app.Must(err)
	return cursor.File.Path
}

// forkAt opens a fork from just before the message with the given text, or of the whole chat for "".
func (c *Chat) forkAt(text string) *Chat {
	c.app.t.Helper()
	var before timeline.ItemID
	if text != "" {
		prompts := c.Items(timeline.KindPrompt)
		before = prompts[slices.IndexFunc(prompts, func(item timeline.Item) bool { return item.Text == text })].ID
	}
	fork, err := c.app.Library.Fork(c.ctx(), c.ID, before, library.ForkWords{Pattern: "Fork of {{title}}"})
	c.app.Must(err)
	return c.app.OpenChat(fork.ID)
}

// expectContext sends a message, and checks which earlier words the model is given with it.
func (c *Chat) expectContext(given, withheld []string) {
	c.app.t.Helper()
	c.Send("go on "+uuid.NewString(), scripted.Say("Going on.")).AwaitIdle()
	for _, text := range slices.Concat(given, withheld) {
		if want := slices.Contains(given, text); c.app.ModelSaw(text) != want {
			c.app.t.Errorf("the model was given %q: got %v, want %v", text, !want, want)
		}
	}
	if texts := c.Texts(timeline.KindPrompt, timeline.KindAnswer); len(texts) < 2 || !strings.HasPrefix(texts[len(texts)-2], "go on ") {
		c.app.t.Errorf("the chat shows %q", texts)
	}
}

func TestAChatGoesOnWhateverHappenedToItsTranscript(t *testing.T) {
	t.Parallel()
	for name, harm := range map[string]func(path string) error{
		"deleted": func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"cut off": func(path string) error { return os.Truncate(path, 2000) },
		"left with half a line": func(path string) error {
			content, err := os.ReadFile(path)
			return errors.Join(err, os.WriteFile(path, append(content, `{"type":"assis`...), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := Launch(t)
			c := app.NewChat(app.Folder("work")).Send("remember quince", scripted.Say("Quince is noted.")).AwaitIdle()
			path := c.transcriptPath()
			app.Quit()
			app.Must(harm(path))
			app.Restart()
			c.expectContext([]string{"remember quince", "Quince is noted."}, nil)
		})
	}
}

func TestAnOutputTooLongForTheTranscriptIsShownWhole(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("work")).Send("count", scripted.Bash("seq 100000"), scripted.Say("Counted.")).AwaitIdle()
	call := c.Items(timeline.KindTool)[0]
	whole, err := app.History.WholeItem(t.Context(), c.ID, call.ID)
	app.Must(err)
	if !call.Truncated || !strings.HasPrefix(call.Tool.Output, "1\n2\n") || !strings.Contains(whole.Tool.Output, "99999\n100000") {
		t.Errorf("shown: %.200s; the whole has %d bytes", dump(call.Tool), len(whole.Tool.Output))
	}
}

func TestOldTranscriptsAreArchivedAndNotSwept(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	session := uuid.NewString()
	path := filepath.Join(app.Host.ClaudeDir, "projects", "-old", session+".jsonl")
	line := `{"type":"user","uuid":"` + uuid.NewString() + `","cwd":"/old","message":{"role":"user","content":"long ago"}}` + "\n"
	app.Quit()
	app.WriteFile(path, line)
	app.Must(os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -60)))
	app.Restart()
	app.NewChat(app.Folder("work")).Send("hello", scripted.Say("Hi.")).AwaitIdle()
	app.Until("the archive", func() bool {
		var archived strings.Builder
		app.Must(app.History.WriteTranscript(t.Context(), history.TranscriptID{Session: session}, &archived))
		return archived.String() == line
	})
	app.Quit()
	if app.ReadFile(path) != line {
		t.Error("the old transcript was swept or changed")
	}
}

func TestForksGiveTheModelExactlyWhatCameBefore(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	original := app.NewChat(app.Folder("work")).Send("plant apples", scripted.Bash("echo seedling"), scripted.Say("Apples planted.")).AwaitIdle()
	// The engine notes a message as it is queued, ahead of the answer to the one before.
	original.Send("plant birches", scripted.Step{Text: "Birches planted.", Hold: "birches"})
	_, err := app.Model.Await(t.Context(), func(r scripted.Request) bool { return strings.Contains(string(r.Body), "plant birches") })
	app.Must(err)
	original.Send("plant cedars", scripted.Say("Cedars planted."))
	app.Model.Release("birches")
	original.AwaitIdle().Send("/compact").AwaitIdle().Send("plant daisies", scripted.Say("Daisies planted.")).AwaitIdle()
	shown := original.Texts()

	fork := original.forkAt("plant cedars")
	app.Restart()
	untouched := app.ReadFile(original.transcriptPath())
	if draft, err := app.Drafts.Load(t.Context(), fork.ID, ""); err != nil || draft.Text != "plant cedars" {
		t.Errorf("the fork's draft is %q (%v)", draft.Text, err)
	}
	fork.expectContext([]string{"plant apples", "seedling", "Birches planted."}, []string{"edars", "aisies"})
	fork.forkAt("plant birches").expectContext([]string{"Apples planted."}, []string{"irches"})
	original.forkAt("plant apples").expectContext(nil, []string{"plant apples"})
	original.forkAt("").expectContext([]string{"Daisies planted."}, []string{"plant apples"})

	if !slices.Equal(original.Texts(), shown) || app.ReadFile(original.transcriptPath()) != untouched {
		t.Error("the original changed")
	}
}

func TestEachForkGetsATitleOfItsOwn(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("Taxes")).Send("Hello", scripted.Say("Hello.")).AwaitIdle()
	app.Must(app.History.Rename(t.Context(), c.ID, "Taxes"))
	first := c.forkAt("")
	second := first.forkAt("")
	third := second.forkAt("")
	app.Must(app.Library.Delete(t.Context(), []history.ChatID{second.ID}))

	var titles []string
	for _, fork := range []*Chat{first, third, c.forkAt(""), c.forkAt("")} {
		stored, err := app.History.Chat(t.Context(), fork.ID)
		app.Must(err)
		titles = append(titles, stored.Title)
	}
	if want := []string{"Fork of Taxes", "Fork of Taxes (3)", "Fork of Taxes (2)", "Fork of Taxes (4)"}; !slices.Equal(titles, want) {
		t.Errorf("the forks are called %q, want %q", titles, want)
	}
}

func TestAForkKeepsEarlierAttachments(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	original := app.NewChat(app.Folder("work"))
	list, err := app.Attachments.Add(string(original.ID), "list.txt", strings.NewReader("quince"))
	app.Must(err)
	app.Model.Teach("keep this", scripted.Say("Kept."))
	app.Must(original.Live().Send(t.Context(), chat.Draft{Text: "keep this", Attachments: []files.Attachment{list}}, chat.DeliverNext))
	redo, fork := original.AwaitIdle().forkAt("keep this"), original.forkAt("")
	ids := []history.ChatID{original.ID}
	app.Must(errors.Join(app.Library.Delete(t.Context(), ids), app.Importer.Purge(t.Context(), ids)))
	app.Until("the original's attachment to go", func() bool { return !app.Exists(list.Path) })
	app.Restart()

	if draft, err := app.Drafts.Load(t.Context(), redo.ID, ""); err != nil || len(draft.Attachments) != 1 || app.ReadFile(draft.Attachments[0].Path) != "quince" {
		t.Errorf("the fork's draft is %v (%v)", draft, err)
	}
	folder := app.Attachments.Folder(string(fork.ID))
	fork.Send("read it", scripted.Bash("cat '"+folder+"'/*/list.txt"), scripted.Say("Read.")).AwaitIdle()
	if output := fork.LastTool().Output; output != "quince" || !app.ModelSaw("are now under "+folder) {
		t.Errorf("the fork read %q, or was not told where to look", output)
	}
}

func TestForkAndDeleteAcrossAClear(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	original := app.NewChat(app.Folder("work")).Send("plant apples", scripted.Say("Apples planted.")).AwaitIdle()
	first := original.transcriptPath()
	original.Send("/clear").AwaitIdle().Send("plant birches", scripted.Say("Birches planted.")).AwaitIdle()
	second := original.transcriptPath()
	fork := original.forkAt("plant birches")

	ids := []history.ChatID{original.ID}
	app.Must(errors.Join(app.Library.Delete(t.Context(), ids), app.Importer.Purge(t.Context(), ids)))
	fork.expectContext(nil, []string{"plant apples", "irches"})
	if texts := fork.Texts(); texts[1] != "Apples planted." || app.Exists(first) || app.Exists(second) {
		t.Errorf("the fork shows %q; the original's files exist: %v, %v", texts, app.Exists(first), app.Exists(second))
	}
	if chats, err := app.History.Chats(t.Context(), history.Query{}); err != nil || len(chats) != 1 {
		t.Errorf("the list holds %v (%v)", chats, err)
	}
}

func TestAChatFollowsItsMovedFolder(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder, moved := app.Folder("work"), filepath.Join(app.Host.Home, "moved")
	c := app.NewChat(folder).Send("remember quince", scripted.Say("Quince is noted.")).AwaitIdle()
	app.Must(os.Rename(folder, moved))
	if missing, err := app.History.FolderMissing(t.Context(), c.ID); err != nil || !missing {
		t.Fatalf("missing = %v (%v)", missing, err)
	}
	app.Must(app.Library.Relocate(t.Context(), c.ID, moved))
	c.Await("the new folder", func(s chat.State) bool { return s.Folder == moved })
	c.Send("write it down", scripted.Bash("touch quince"), scripted.Say("Written.")).AwaitIdle()
	if !app.Exists(moved, "quince") || !app.ModelSaw("Quince is noted.") || !slices.Contains(c.Texts(), "Written.") {
		t.Errorf("the chat did not go on in the new folder: %q", c.Texts())
	}
}

func TestAChatMovesToATerminalAndBack(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder(`Zoë's $HOME "files" \ 文件`)).Send("remember quince", scripted.Say("Quince is noted.")).AwaitIdle().forkAt("")
	command, err := app.Library.ResumeCommand(t.Context(), c.ID)
	app.Must(err)

	// The copied command runs as it is, with a stand-in for the keyboard.
	bin := app.Folder("bin", "claude", "#!/bin/sh\nexec '"+enginetest.Binary(t)+`' "$@" --input-format stream-json --output-format stream-json --verbose`)
	terminal := exec.CommandContext(t.Context(), "sh", "-c", "PATH="+bin+":$PATH; "+command)
	terminal.Env = app.Host.Environ
	terminal.Stderr = t.Output()
	keyboard, err := terminal.StdinPipe()
	app.Must(err)
	screen, err := terminal.StdoutPipe()
	app.Must(errors.Join(err, terminal.Start()))
	app.Model.Teach("add medlar", scripted.Say("Medlar is noted."))
	message, err := json.Marshal(map[string]any{"type": "user", "message": map[string]string{"role": "user", "content": "add medlar"}})
	app.Must(err)
	_, err = keyboard.Write(append(message, '\n'))
	app.Must(err)
	lines := bufio.NewScanner(screen)
	lines.Buffer(nil, 1<<20)
	var printed string
	for !strings.Contains(printed, `"type":"result"`) && lines.Scan() {
		printed = lines.Text()
	}
	if !strings.Contains(printed, "Medlar is noted.") {
		t.Fatalf("the terminal printed %s", printed)
	}
	app.Until("the terminal's turn to show", func() bool { return slices.Contains(c.Texts(), "Medlar is noted.") })
	if !app.ModelSaw("Quince is noted.") {
		t.Error("the terminal lacked the earlier context")
	}

	if state := c.Send("meanwhile", scripted.Say("Back again.")).AwaitRest(); state.Problem == nil || !errors.Is(state.Problem, importer.ErrInTerminal) {
		t.Fatalf("a chat that is open in a terminal gave %v", state.Problem)
	}
	app.Must(errors.Join(keyboard.Close(), terminal.Wait()))
	app.Restart()
	app.Restart()
	c.expectContext([]string{"Quince is noted.", "Medlar is noted."}, []string{"meanwhile"})
	if chats, err := app.History.Chats(t.Context(), history.Query{}); err != nil || len(chats) != 2 {
		t.Errorf("the list holds %v (%v)", chats, err)
	}
}
