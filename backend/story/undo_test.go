package story

import (
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/foldertest"
	"deskhand/backend/history"
	"deskhand/backend/rewind"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// before is the target that leads to just before one of the user's messages.
func (c *Chat) before(text string) rewind.Target {
	c.app.t.Helper()
	for _, prompt := range c.Items(timeline.KindPrompt) {
		if prompt.Text == text {
			return rewind.Target{Prompt: prompt.ID}
		}
	}
	c.app.t.Fatalf("no message says %q: %s", text, dump(c.Items()))
	return rewind.Target{}
}

func (c *Chat) previewRewind(target rewind.Target) rewind.Preview {
	c.app.t.Helper()
	preview, err := c.app.Rewind.Preview(c.ctx(), c.ID, target)
	c.app.Must(err)
	return preview
}

// rewindTo takes the files back, and returns the target that undoes it.
func (c *Chat) rewindTo(target rewind.Target, conversation bool) rewind.Target {
	c.app.t.Helper()
	decision := rewind.Decision{Token: c.previewRewind(target).Token, Files: true, Conversation: conversation}
	done, err := c.app.Rewind.Apply(c.ctx(), c.ID, target, decision)
	c.app.Must(err)
	return rewind.Target{Rewind: done.ID}
}

func (c *Chat) expectPreview(target rewind.Target, want ...string) {
	c.app.t.Helper()
	var got []string
	for _, group := range c.previewRewind(target).Groups {
		for _, change := range group.Changes {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", change.Standing, change.Kind, change.Path, change.Reason)))
		}
	}
	if !slices.Equal(got, want) {
		c.app.t.Fatalf("the preview lists\n%q, want\n%q\nitems: %s", got, want, dump(c.Items()))
	}
}

// userFiles is a snapshot without the empty things that the sandbox leaves behind.
func userFiles(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := foldertest.Snapshot(t, folder)
	maps.DeleteFunc(files, func(name, description string) bool {
		empty := description[0] == 'd' || strings.Contains(description, `""`)
		return empty && (strings.HasPrefix(name, ".claude") || strings.HasPrefix(name, ".git/"))
	})
	return files
}

func expectFiles(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	if difference := cmp.Diff(want, userFiles(t, folder)); difference != "" {
		t.Fatalf("the folder differs (-want +got):\n%s", difference)
	}
}

func TestRewindUndoesCommandsAndSubagentsAndKeepsHandEdits(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Trip",
		"photo.png", "\x89PNG\r\n\x1a\n\x00\xff", "a", "moved", "data.bin", "\x00\x01\x02\x03", "notes.txt", "start", "plan.txt", "start",
		".git/HEAD", "ref: refs/heads/main", ".git/objects/ab/cd", "\x00object", ".gitignore", ".env", ".env", "KEY=1")
	want := userFiles(t, folder)
	c := app.NewChat(folder).Send("Tidy up",
		scripted.Bash(`rm photo.png; mv a b; printf '\377' | dd of=data.bin bs=1 seek=1 conv=notrunc`),
		scripted.Bash("rm -r .git/objects/ab .env"),
		scripted.Agent("Write a report", scripted.Write(filepath.Join(folder, "report.txt"), "by a subagent")),
		scripted.Escape("touch outside-made.txt", "It needs the network"), scripted.Say("Tidied."))
	waiting := c.AwaitApproval(approval.KindEscape)
	app.WriteFile(filepath.Join(folder, "notes.txt"), "while the approval waited")
	waiting.Choose(approval.ChoiceAllow).AwaitIdle()
	other := app.NewChat(folder).Send("Add a list", scripted.Bash("echo milk > list.txt")).AwaitIdle()
	other.previewRewind(other.before("Add a list"))
	app.WriteFile(filepath.Join(folder, "plan.txt"), "afterwards")
	tidied := userFiles(t, folder)

	target := c.before("Tidy up")
	c.expectPreview(target, "own deleted .env", "own history .git", "own edited data.bin", "own created outside-made.txt",
		"own deleted photo.png", "own created report.txt", "own moved b", "other created list.txt", "other edited notes.txt", "other edited plan.txt")
	undo := c.rewindTo(target, true)
	for _, kept := range []string{"list.txt", "notes.txt", "plan.txt"} {
		want[kept] = tidied[kept]
	}
	expectFiles(t, folder, want)
	if items := c.Items(); len(items) > 0 {
		t.Errorf("the conversation still holds %s", dump(items))
	}

	app.Restart()
	c.rewindTo(undo, true)
	expectFiles(t, folder, tidied)
	if app.OpenChat(c.ID).Send("Go on", scripted.Say("Going.")).AwaitIdle(); !app.ModelSaw("Tidied.") {
		t.Error("undoing the rewind did not bring the conversation back to the model")
	}
}

func TestAChangeIsTheChatsOwnHoweverItWasAllowed(t *testing.T) {
	t.Parallel()
	for name, asker := range map[string]struct {
		mode     approval.Mode
		settings string
	}{
		"asked before it began, then let through by a hook": {approval.ModeAsk, "{" + approvingHook + "}"},
		"asked by the engine once it was under way":         {approval.ModeWork, `{"permissions":{"ask":["Write"]}}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := Launch(t)
			app.userSettings(asker.settings)
			folder := app.Folder("Trip", "notes.txt", "start")
			c := app.NewChat(folder).inMode(asker.mode).Send("Make a list", scripted.Write(filepath.Join(folder, "list.txt"), "milk"))
			waiting := c.AwaitApproval(approval.KindEdit)
			c.Await("the message to be stored", func(s chat.State) bool { return len(s.Outbox) == 0 })
			c.previewRewind(c.before("Make a list")) // waits for the checkpoints that are due
			app.WriteFile(filepath.Join(folder, "notes.txt"), "while the approval waited")
			waiting.Choose(approval.ChoiceAllow).AwaitIdle()
			c.expectPreview(c.before("Make a list"), "own created list.txt", "other edited notes.txt")
		})
	}
}

func TestRewindSendAndRewindAgainAlsoAfterCompaction(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Notes", "a.txt", "0")
	c := app.NewChat(folder)
	write := func(text, content string) {
		c.Send(text, scripted.Bash("printf "+content+" > a.txt"), scripted.Say("Wrote "+content)).AwaitIdle()
	}
	expect := func(content string, prompts ...string) {
		t.Helper()
		if got := app.ReadFile(folder, "a.txt"); got != content || !slices.Equal(c.Texts(timeline.KindPrompt), prompts) {
			t.Fatalf("a.txt holds %q after %q", got, c.Texts(timeline.KindPrompt))
		}
	}
	write("First", "1")
	write("Second", "2")
	c.rewindTo(c.before("Second"), true)
	expect("1", "First")
	if write("Third", "3"); app.ModelSaw("Wrote 2") || !app.ModelSaw("Wrote 1") {
		t.Error("the model's context is not the rewound conversation")
	}

	c.rewindTo(c.before("Third"), false)
	expect("1", "First", "Third")
	if write("Fourth", "4"); !app.ModelSaw("rewound these files") {
		t.Error("the model was not told that only the files went back")
	}

	c.Send("/compact")
	c.Await("the compaction", func(chat.State) bool {
		return slices.ContainsFunc(c.Items(timeline.KindNotice), func(item timeline.Item) bool { return item.Notice.Code == timeline.NoticeCompacted })
	})
	c.AwaitIdle()
	write("Fifth", "5")
	c.rewindTo(c.before("Third"), true)
	expect("1", "First")
	c.rewindTo(c.before("First"), true)
	expect("0")
	write("Afresh", "6")
	expect("6", "Afresh")
}

func TestRewindStopsTheChatFirst(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Notes", "a.txt", "a")
	want := userFiles(t, folder)
	c := app.NewChat(folder).Send("Work for ever", scripted.Bash("rm a.txt; touch started; sleep 600"))
	app.Until("the command to start", func() bool { return app.Exists(folder, "started") })
	app.Must(c.Live().Flush(t.Context()))
	c.rewindTo(c.before("Work for ever"), true)
	if state := c.State(); state.Status != chat.StatusIdle || len(c.Items()) > 0 {
		t.Errorf("the chat goes on: %s", dump(state))
	}
	expectFiles(t, folder, want)
}

func TestAHugeFileIsNamedAndChangesAskFirst(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Films", "film.mov", "")
	app.Must(os.Truncate(filepath.Join(folder, "film.mov"), 20e9))
	c := app.NewChat(folder).Send("Clear out", scripted.Bash("rm film.mov"), scripted.Say("Kept."))
	question := c.AwaitApproval(approval.KindUncovered)
	if files := question.Uncovered.Files; len(files) != 1 || files[0].Path != "film.mov" {
		t.Errorf("asked about %s", dump(files))
	}
	question.Choose(approval.ChoiceAskEach)
	c.Await("the command's own approval", func(s chat.State) bool {
		return len(s.Approvals) > 0 && s.Approvals[0].Kind == approval.KindCommand
	})
	if c.AwaitApproval(approval.KindCommand).Choose(approval.ChoiceDeny).AwaitIdle(); !app.Exists(folder, "film.mov") {
		t.Error("a file without a checkpoint was deleted unasked")
	}
}

func TestAnImportedChatRewindsFromTheEnginesOwnBackups(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Site", "page.txt", "old\n")
	const session = "0b7e7c52-6a0e-4c3f-9d55-3f1f6f2f8a11"
	page := filepath.Join(folder, "page.txt")
	prompt := app.Model.Teach("Update the page", scripted.Call("Read", map[string]any{"file_path": page}), scripted.Write(page, "new\n"))
	terminal := exec.CommandContext(t.Context(), enginetest.Binary(t), "-p", prompt, "--session-id", session, "--permission-mode", "acceptEdits")
	terminal.Dir, terminal.Env = folder, append(slices.Clone(app.Host.Environ), "CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING=true")
	if output, err := terminal.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	transcripts, err := filepath.Glob(filepath.Join(app.Host.ClaudeDir, "projects", "*", session+".jsonl"))
	app.Must(err)
	app.Must(app.Importer.Sync(t.Context(), transcripts[0]))

	c := app.OpenChat(history.ChatID(session))
	target := c.before(prompt)
	if engine := c.previewRewind(target).Engine; engine == nil || strings.Join(engine.Files, " ") != "page.txt" {
		t.Fatalf("the engine offers %s", dump(engine))
	}
	undo := c.rewindTo(target, true)
	if got := app.ReadFile(page); got != "old\n" || len(c.Items()) > 0 {
		t.Errorf("after the rewind: %q, %s", got, dump(c.Items()))
	}
	if c.rewindTo(undo, true); app.ReadFile(page) != "new\n" || len(c.Items()) == 0 {
		t.Errorf("after undoing it: %q", app.ReadFile(page))
	}

	app.Must(os.RemoveAll(filepath.Join(app.Host.ClaudeDir, "file-history")))
	if preview := c.previewRewind(target); preview.Engine != nil || preview.Coverage != rewind.CoverageNone {
		t.Errorf("without backups: %s", dump(preview))
	}
}

func TestCheckpointsFollowAForkAndAMovedFolder(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Notes", "a.txt", "a")
	c := app.NewChat(folder).Send("Remove it", scripted.Bash("rm a.txt")).AwaitIdle()
	c.Send("Add another", scripted.Bash("echo b > b.txt")).AwaitIdle()
	forked, err := app.History.Fork(t.Context(), c.ID, c.before("Add another").Prompt, "")
	app.Must(err)
	fork := app.OpenChat(forked.ID)
	fork.expectPreview(fork.before("Remove it"), "own deleted a.txt", "other created b.txt")

	moved := folder + " 2026"
	app.Must(os.Rename(folder, moved))
	app.Must(app.Library.Relocate(t.Context(), c.ID, moved))
	if c.rewindTo(c.before("Remove it"), true); app.ReadFile(moved, "a.txt") != "a" || app.Exists(moved, "b.txt") {
		t.Error("the rewind did not reach the folder in its new place")
	}
}

func TestTheSandboxsPlaceholdersAreNotChanges(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	folder := app.Folder("Code", ".git/HEAD", "ref: refs/heads/main", ".git/config", "", ".git/objects/ab/cd", "x", ".git/refs/heads/main", "x")
	c := app.NewChat(folder).Send("Look", scripted.Bash("touch started; sleep 600"))
	app.Until("the command to start", func() bool { return app.Exists(folder, "started") })
	app.Must(c.Live().Flush(t.Context()))
	c.expectPreview(c.before("Look"), "own created started")
	app.Must(app.Chats.Halt(t.Context(), c.ID))
	c.expectPreview(c.before("Look"), "own created started")
}

func TestDeletingAChatFreesItsCheckpoints(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	photo := make([]byte, 4<<20)
	_, _ = rand.Read(photo)
	c := app.NewChat(app.Folder("Photos", "a.jpg", string(photo))).Send("Remove it", scripted.Bash("rm a.jpg")).AwaitIdle()
	c.expectPreview(c.before("Remove it"), "own deleted a.jpg")
	ids := []history.ChatID{c.ID}
	app.Must(app.Library.Delete(t.Context(), ids))
	app.Checkpoints.ForgetDeleted()
	app.Must(app.History.Delete(t.Context(), ids, false))
	c.expectPreview(c.before("Remove it"), "own deleted a.jpg")

	app.Must(app.Library.Delete(t.Context(), ids))
	app.Must(app.Importer.Purge(t.Context(), ids))
	app.Until("the space to be freed", func() bool { return app.Rewind.Space().UsedBytes < 1<<20 })
}
