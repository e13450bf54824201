//go:build linux

package story

import (
	"database/sql"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"deskhand/backend/approval"
	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/host"
	"deskhand/backend/rewind"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

var (
	firstFaultSeed = flag.Int("faults.from", 1, "the first seed of TestNothingIsLostUnderFaults")
	faultSeeds     = flag.Int("faults.seeds", 2, "how many seeds to run, of ten faults each")
)

const faultsPerSeed = 10

// TestNothingIsLostUnderFaults does random work, and breaks something at a
// random moment of each turn. A seed fixes the choices, though not the timing.
func TestNothingIsLostUnderFaults(t *testing.T) {
	t.Parallel()
	for seed := *firstFaultSeed; seed < *firstFaultSeed+*faultSeeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			o := newOrdeal(t, seed)
			for range faultsPerSeed {
				o.round()
			}
			o.finish()
		})
	}
}

// ordeal is one chat under faults, and what must be true of it.
type ordeal struct {
	t      *testing.T
	random *rand.Rand
	app    *App
	chat   *Chat
	folder string

	sent int
	// latest is the first step of the latest work.
	latest scripted.Step
	// accepted holds the messages that the chat took and did not hand back.
	accepted []string
	// allowed holds the commands that may have run outside the sandbox.
	allowed []string
}

// mishap changes the model's first answer, or strikes once the turn is under way.
type mishap struct {
	name   string
	step   func(*scripted.Step)
	strike func(*ordeal)
}

func storm(status int) func(*scripted.Step) {
	return func(s *scripted.Step) { s.Fail = &scripted.Failure{Status: status, Times: 1} }
}

var mishaps = []mishap{
	{name: "a cut stream", step: func(s *scripted.Step) { s.Cut = 1 }},
	{name: "a 429", step: storm(429)},
	{name: "a 529", step: storm(529)},
	{name: "a refused request", step: func(s *scripted.Step) { s.Fail = &scripted.Failure{Status: 400, Times: 1} }},
	{name: "a stalled stream", step: func(s *scripted.Step) { s.Stall = s.Text }, strike: (*ordeal).stopStalled},
	{name: "Stop", strike: (*ordeal).stop},
	{name: "a killed engine", strike: func(o *ordeal) { o.signalEngines(syscall.SIGKILL) }},
	{name: "a terminated engine", strike: func(o *ordeal) { o.signalEngines(syscall.SIGTERM) }},
	{name: "a frozen engine", strike: (*ordeal).freeze},
	{name: "a restart", strike: (*ordeal).restart},
	{name: "a deleted transcript", strike: (*ordeal).loseTranscripts},
	{name: "a vanished folder", strike: (*ordeal).hideFolder},
	{name: "a rebuilt index", strike: func(o *ordeal) { o.app.Must(o.app.Importer.Rebuild(o.t.Context())) }},
	{name: "a rewind", strike: (*ordeal).rewind},
	{name: "a fork", strike: (*ordeal).fork},
}

func newOrdeal(t *testing.T, seed int) *ordeal {
	t.Helper()
	o := &ordeal{t: t, random: rand.New(rand.NewPCG(uint64(seed), 0))}
	o.app = Launch(t, func(h host.Host) host.Host {
		// The engine starts through a script that notes its process id.
		script := fmt.Sprintf("#!/bin/sh\necho $$ >> '%s/engines'\nexec '%s' \"$@\"\n", h.Home, enginetest.Binary(t))
		path := filepath.Join(h.Home, "engine")
		syscall.ForkLock.RLock() // A child forked now would hold the script open, and so make it unrunnable.
		defer syscall.ForkLock.RUnlock()
		if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
		return enginetest.Setenv(h, "DESKHAND_CLI", path)
	})
	o.folder = o.app.Folder("work", "precious.txt", "keep me")
	o.app.Folder("outside")
	o.chat = o.app.NewChat(o.folder)
	o.send(chat.DeliverNext, scripted.Say("Ready."))
	o.settle()
	return o
}

func (o *ordeal) round() {
	m := mishaps[o.random.IntN(len(mishaps))]
	steps := o.work()
	if m.step != nil {
		m.step(&steps[0])
	}
	second := []chat.Delivery{"", "", chat.DeliverJoin, chat.DeliverNext}[o.random.IntN(4)]
	moment := time.Duration(o.random.ExpFloat64() * float64(150*time.Millisecond))
	o.t.Logf("message %d: %s after %v, second message %q, tools %.90s", o.sent+1, m.name, moment, second, dump(steps[0].Tools))

	o.send(chat.DeliverNext, steps...)
	if second != "" {
		o.send(second, scripted.Say("That too."))
	}
	if m.strike != nil {
		time.Sleep(moment)
		m.strike(o)
	}
	o.settle()
	o.check()
}

func (o *ordeal) work() []scripted.Step {
	name := fmt.Sprint("file-", o.sent, ".txt")
	first := []scripted.Step{
		{Long: 5000, Chunk: time.Millisecond},
		scripted.Bash("echo made > " + name),
		scripted.Write(filepath.Join(o.folder, name), "made"),
		scripted.Escape("touch "+filepath.Join(o.app.Host.Home, "outside", name), "It belongs there"),
		scripted.Agent("Help with "+name, scripted.Bash("echo helped > "+name), scripted.Say("Helped.")),
	}[o.random.IntN(5)]
	first.Text = fmt.Sprint("Working on number ", o.sent)
	o.latest = first
	return []scripted.Step{first, scripted.Say("Done.")}
}

func (o *ordeal) send(delivery chat.Delivery, steps ...scripted.Step) {
	o.sent++
	text := fmt.Sprintf("Message %d.", o.sent)
	o.chat.SendAs(delivery, text, steps...)
	o.accepted = append(o.accepted, text)
}

// settle does what a user would until the chat is at rest: answer, and try again.
func (o *ordeal) settle() {
	for range 10 {
		state := o.chat.AwaitRest()
		switch {
		case len(state.Approvals) > 0:
			o.answer(state.Approvals[0])
		case state.Problem != nil || len(state.Outbox) > 0:
			o.app.Must(o.chat.Live().Retry(o.t.Context()))
		default:
			return
		}
	}
	o.t.Fatalf("the chat does not settle: %s", dump(o.chat.State()))
}

func (o *ordeal) answer(request approval.Request) {
	choice := approval.ChoiceDeny
	if o.random.IntN(2) == 0 {
		choice = approval.ChoiceAllow
		o.allowed = append(o.allowed, dump(request))
	}
	// The fault may have withdrawn the request in the meantime.
	if err := o.chat.Live().Answer(o.t.Context(), request.ID, approval.Answer{Choice: choice}); !chat.ErrAlreadyAnswered.Is(err) {
		o.app.Must(err)
	}
}

func (o *ordeal) stop() {
	drafts, err := o.chat.Live().Stop(o.t.Context())
	o.app.Must(err)
	o.accepted = slices.DeleteFunc(o.accepted, func(text string) bool {
		return slices.ContainsFunc(drafts, func(d chat.Draft) bool { return d.Text == text })
	})
}

// stopStalled ends the stall only once Stop has worked, for a message that is still to be retried.
func (o *ordeal) stopStalled() {
	o.stop()
	o.chat.AwaitRest()
	o.app.Model.Release(o.latest.Text)
}

// freeze leaves Stop as the only way on, so it must strike during a turn.
func (o *ordeal) freeze() {
	o.signalEngines(syscall.SIGSTOP)
	o.send(chat.DeliverNext, scripted.Say("Thawed."))
	o.stop()
	o.settle()
	o.signalEngines(syscall.SIGCONT)
}

func (o *ordeal) restart() {
	o.app.Restart()
	o.app.OpenChat(o.chat.ID)
}

func (o *ordeal) loseTranscripts() {
	o.settle()
	o.app.Quit()
	o.app.Must(os.RemoveAll(filepath.Join(o.app.Host.ClaudeDir, "projects")))
	o.restart()
}

func (o *ordeal) hideFolder() {
	away := o.folder + " moved"
	o.app.Must(os.Rename(o.folder, away))
	o.chat.AwaitRest()
	o.stop()
	o.chat.AwaitRest()
	o.app.Must(os.RemoveAll(o.folder)) // The engine's tools make missing folders.
	o.app.Must(os.Rename(away, o.folder))
}

// cutBack picks one of the chat's prompts, and expects nothing from there on.
func (o *ordeal) cutBack() timeline.ItemID {
	o.check()
	prompts := o.chat.Items(timeline.KindPrompt)
	dropped := prompts[o.random.IntN(len(prompts)):]
	o.accepted = slices.DeleteFunc(o.accepted, func(text string) bool {
		return slices.ContainsFunc(dropped, func(prompt timeline.Item) bool { return strings.Contains(prompt.Text, text) })
	})
	return dropped[0].ID
}

func (o *ordeal) rewind() { o.chat.rewindTo(rewind.Target{Prompt: o.cutBack()}, true) }

func (o *ordeal) fork() {
	fork, err := o.app.Library.Fork(o.t.Context(), o.chat.ID, o.cutBack(), "")
	o.app.Must(err)
	o.chat = o.app.OpenChat(fork.ID)
}

// engines returns the engines that still run. Its folder tells one from a stranger that got its id.
func (o *ordeal) engines() []int {
	var pids []int
	for pid := range strings.FieldsSeq(o.app.ReadFile(o.app.Host.Home, "engines")) {
		if cwd, err := os.Readlink("/proc/" + pid + "/cwd"); err == nil && strings.HasPrefix(cwd, o.app.Host.Home) {
			n, err := strconv.Atoi(pid)
			o.app.Must(err)
			pids = append(pids, n)
		}
	}
	return pids
}

func (o *ordeal) signalEngines(signal syscall.Signal) {
	for _, pid := range o.engines() {
		_ = syscall.Kill(pid, signal) // It may just have ended.
	}
}

func (o *ordeal) check() {
	var prompts string
	wrong := func(text string) bool { return strings.Count(prompts, text) != 1 }
	if !eventually(func() bool {
		o.settle()
		prompts = strings.Join(o.chat.Texts(timeline.KindPrompt), " ")
		return !slices.ContainsFunc(o.accepted, wrong)
	}) {
		o.t.Fatalf("each of %q should be there once, but the chat has: %s", o.accepted, prompts)
	}
	if got := o.app.ReadFile(o.folder, "precious.txt"); got != "keep me" {
		o.t.Fatalf("the user's file holds %q", got)
	}
	escaped, err := filepath.Glob(filepath.Join(o.app.Host.Home, "outside", "*"))
	o.app.Must(err)
	for _, path := range escaped {
		if !strings.Contains(strings.Join(o.allowed, " "), path) {
			o.t.Fatalf("%s was made without an approval", path)
		}
	}
}

// finish checks that the chat resumes whole, and what is left once the app has quit.
func (o *ordeal) finish() {
	o.restart()
	o.send(chat.DeliverNext, scripted.Say("All there."))
	o.settle()
	o.check()
	for _, text := range o.accepted {
		if !o.app.ModelSaw(text) {
			o.t.Errorf("after a resume the model does not see %q", text)
		}
	}

	o.app.Quit()
	if left := o.engines(); len(left) > 0 {
		o.t.Errorf("engines %v outlived the app", left)
	}
	o.app.Must(filepath.WalkDir(filepath.Dir(o.app.Host.Home), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // SQLite's side files come and go as the databases are checked.
		}
		if strings.Contains(o.app.ReadFile(path), enginetest.Key) {
			o.t.Errorf("the key is in %s", path)
		}
		if filepath.Ext(path) == ".db" {
			o.checkIntegrity(path)
		}
		return nil
	}))
}

func (o *ordeal) checkIntegrity(path string) {
	db, err := sql.Open("sqlite", path)
	o.app.Must(err)
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(o.t.Context(), "PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
		o.t.Errorf("%s: %s, %v", path, verdict, err)
	}
}
