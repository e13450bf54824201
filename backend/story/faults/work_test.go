//go:build linux

package faults

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/history"
	"deskhand/backend/library"
	"deskhand/backend/rewind"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// work is something that a user does. It has either turn or other.
type work struct {
	name string
	// length is about how long it takes, in paces.
	length float64
	// turn plans work that begins with a message, which the model answers with steps.
	turn  func(o *ordeal, steps []scripted.Step) job
	other func(*ordeal) job
}

// job is work that is ready to be done.
type job struct {
	// act runs beside the fault, so it neither ends the test nor draws a random number.
	act func() error
	// review, if set, finds out what came of act once the fault is over.
	review func(error)
}

var (
	sending   = work{name: "send", length: 2, turn: (*ordeal).planSend}
	queueing  = work{name: "queue", length: 2, turn: (*ordeal).planQueue}
	stopping  = work{name: "stop", length: 1, turn: (*ordeal).planStop}
	approving = work{name: "approve", length: 0.5, other: (*ordeal).planApproval}
	forking   = work{name: "fork", length: 0.05, other: (*ordeal).planFork}
	rewinding = work{name: "rewind", length: 0.7, other: (*ordeal).planRewind}
	importing = work{name: "import", length: 1, other: (*ordeal).planImport}

	works = []work{sending, sending, queueing, queueing, stopping, approving, forking, rewinding, rewinding, importing}
)

// plan has spoil, if it is set, change the model's first answer.
func (w work) plan(o *ordeal, spoil func(*scripted.Step)) job {
	if w.turn == nil {
		return w.other(o)
	}
	name := fmt.Sprint("made-", o.sent, ".txt")
	first := pick(o,
		scripted.Step{Long: 3000, Chunk: time.Millisecond},
		scripted.Bash("echo "+name+" | tee -a page-*.txt "+name),
		scripted.Write(filepath.Join(o.folder, name), "made"),
		o.escape(),
		scripted.Agent("Help with "+name, scripted.Bash("echo helped > "+name), scripted.Say("Helped.")),
	)
	first.Text = o.opening()
	if spoil != nil {
		spoil(&first)
	}
	o.t.Logf("the model calls %.100s", dump(first.Tools))
	return w.turn(o, []scripted.Step{first, scripted.Say("Done.")})
}

// opening is how the model begins this round's work.
func (o *ordeal) opening() string { return fmt.Sprint("Working on round ", o.rounds) }

// escape leaves a line outside the sandbox each time that it runs there.
func (o *ordeal) escape() scripted.Step {
	return scripted.Escape(escapeCommand(filepath.Join(o.outside, fmt.Sprint(o.sent))), "It belongs there")
}

func escapeCommand(path string) string { return "echo ran >> " + path }

func (o *ordeal) planSend(steps []scripted.Step) job {
	return job{act: func() error { return o.send(chat.DeliverNext, steps...) }}
}

func (o *ordeal) planQueue(steps []scripted.Step) job {
	delivery := pick(o, chat.DeliverJoin, chat.DeliverNext, chat.DeliverInterrupt)
	pause := time.Duration(o.random.Float64() * float64(o.pace))
	return job{act: func() error {
		if err := o.send(chat.DeliverNext, steps...); err != nil {
			return err
		}
		time.Sleep(pause)
		return o.send(delivery, scripted.Say("That too."))
	}}
}

func (o *ordeal) planStop(steps []scripted.Step) job {
	queue, before := o.planQueue(steps), len(o.chat.accepted)
	return job{act: func() error {
		if err := queue.act(); err != nil {
			return err
		}
		err := o.stop()
		if errors.Is(err, errGone) { // The messages that the user was taking back may be gone with it.
			o.chat.accepted = o.chat.accepted[:before]
		}
		return err
	}}
}

func (o *ordeal) planApproval() job {
	o.must(o.send(chat.DeliverNext, o.escape(), scripted.Say("Done.")))
	request := o.await("an approval", func(s chat.State) bool { return len(s.Approvals) > 0 }).Approvals[0]
	choice := pick(o, approval.ChoiceAllow, approval.ChoiceAllow, approval.ChoiceDeny, approval.ChoiceSandbox)
	return job{act: func() error { return o.answer(request, choice) }}
}

// cut picks one of the chat's prompts, and returns the accepted messages that come before it.
func (o *ordeal) cut() (at timeline.ItemID, kept []string) {
	prompts := o.prompts(o.chat.id)
	i := o.random.IntN(len(prompts))
	earlier := joined(prompts[:i])
	return prompts[i].ID, slices.DeleteFunc(slices.Clone(o.chat.accepted), func(text string) bool { return !slices.Contains(earlier, text) })
}

func (o *ordeal) planFork() job {
	at, kept := o.cut()
	known := o.listed()
	return job{
		act: func() error {
			return o.app.do("Library.ForkChat", o.chat.id, at, library.ForkWords{Pattern: "Copy of {{title}}"})
		},
		review: func(err error) {
			// A fork that was interrupted is there whole, or not at all.
			made := slices.DeleteFunc(o.listed(), func(id history.ChatID) bool { return slices.Contains(known, id) })
			if len(made) > 1 || len(made) == 0 && err == nil {
				o.t.Fatalf("the fork made the chats %q", made)
			}
			for _, id := range made {
				o.adopt(id, kept...)
			}
		},
	}
}

func (o *ordeal) listed() (ids []history.ChatID) {
	for _, c := range ask[[]history.Chat](o, "History.ListChats", history.Query{}) {
		ids = append(ids, c.ID)
	}
	return ids
}

func (o *ordeal) planRewind() job {
	at, kept := o.cut()
	target, before, undo := rewind.Target{Prompt: at}, o.files(), pick(o, true, false)
	preview := ask[rewind.Preview](o, "Undo.PreviewRewind", o.chat.id, target)
	var promised []string
	for _, group := range preview.Groups {
		for _, change := range group.Changes {
			if change.Standing == rewind.StandingOwn && change.Kind != rewind.KindDetails && filepath.Ext(change.Path) == ".txt" {
				promised = append(promised, change.Path)
			}
		}
	}
	slices.Sort(promised)
	var done rewind.Rewound
	return job{
		act: func() (err error) {
			decision := rewind.Decision{Token: preview.Token, Files: len(promised) > 0, Conversation: true}
			done, err = call[rewind.Rewound](o.app, "Undo.ApplyRewind", o.chat.id, target, decision)
			return err
		},
		review: func(err error) {
			rewound := !slices.ContainsFunc(o.prompts(o.chat.id), func(prompt timeline.Item) bool { return prompt.ID == at })
			if rewound != (err == nil) && !errors.Is(err, errGone) {
				o.t.Fatalf("the rewind ended with %v, but whether the conversation went back is %v", err, rewound)
			}
			if !rewound {
				promised = nil
			}
			if changed := differing(before, o.files()); !slices.Equal(changed, promised) {
				o.t.Fatalf("half restored: %q changed, and %q should have", changed, promised)
			}
			if err == nil && undo {
				o.undoRewind(done, before)
			} else if rewound {
				o.chat.accepted = kept
			}
		},
	}
}

func (o *ordeal) undoRewind(done rewind.Rewound, want map[string]string) {
	target := rewind.Target{Rewind: done.ID}
	preview := ask[rewind.Preview](o, "Undo.PreviewRewind", o.chat.id, target)
	o.must(o.app.do("Undo.ApplyRewind", o.chat.id, target, rewind.Decision{Token: preview.Token, Files: done.Files, Conversation: true}))
	if difference := cmp.Diff(want, o.files()); difference != "" {
		o.t.Fatalf("undoing the rewind left the folder different (-want +got):\n%s", difference)
	}
}

func differing(a, b map[string]string) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		was, inA := a[name]
		is, inB := b[name]
		return was == is && inA == inB
	})
}

// planImport holds a chat in a terminal, out of the app's sight, and then moves its transcript into view.
func (o *ordeal) planImport() job {
	session, text := uuid.NewString(), o.compose(scripted.Say("Said in a terminal."))
	elsewhere := filepath.Join(o.Home, "elsewhere")
	terminal := exec.CommandContext(o.t.Context(), enginetest.Binary(o.t), "--session-id", session, "--print", text)
	terminal.Dir = o.folder
	terminal.Env = append([]string{"CLAUDE_CONFIG_DIR=" + elsewhere, "ANTHROPIC_API_KEY=" + enginetest.Key}, o.Environ...)
	if output, err := terminal.CombinedOutput(); err != nil {
		o.t.Fatalf("the terminal: %v\n%s", err, output)
	}
	from := o.glob(elsewhere, "projects", "*", session+".jsonl")[0]
	to := filepath.Join(o.ClaudeDir, from[len(elsewhere):])
	return job{
		act: func() error { return errors.Join(os.MkdirAll(filepath.Dir(to), 0o700), os.Rename(from, to)) },
		review: func(err error) {
			o.must(err)
			o.awaitImport(func() bool { return slices.Contains(o.listed(), history.ChatID(session)) })
			o.adopt(history.ChatID(session), text)
		},
	}
}

// awaitImport allows for an import that failed, which is tried again within a minute.
func (o *ordeal) awaitImport(holds func() bool) {
	enginetest.Patience(*patience+time.Minute).Until(o.t, "the import", holds)
}
