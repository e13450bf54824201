//go:build linux

package faults

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"deskhand/backend/chat"
	"deskhand/backend/scripted"
	"deskhand/backend/secret"
)

// mishap is a kind of fault. It has one or more of its functions.
type mishap struct {
	name string
	// refuses means that the user's own calls may fail while it lasts.
	refuses bool
	// answer spoils the model's first answer.
	answer func(*scripted.Step)
	// strike runs beside the work, and so leaves the ledgers and o.app as they are.
	// What it returns runs once the user's calls are over, and ends the fault.
	strike func(*ordeal) (outlast func())
	// atRest runs after the work has been checked.
	atRest func(*ordeal)
}

func (m mishap) begin(o *ordeal) (outlast func()) {
	if m.strike == nil {
		return nil
	}
	return m.strike(o)
}

var (
	killedApp      = mishap{name: "a killed app", refuses: true, strike: (*ordeal).killApp}
	killedEngine   = mishap{name: "a killed engine", strike: func(o *ordeal) func() { o.signalEngines(syscall.SIGKILL); return nil }}
	fullDisk       = mishap{name: "a full system disk", refuses: true, strike: func(o *ordeal) func() { return o.fillDisk(o.system) }}
	readOnlyFolder = mishap{name: "a read-only folder", refuses: true, strike: (*ordeal).protectFolder}
	vanishedFolder = mishap{name: "a vanished folder", refuses: true, strike: (*ordeal).hideFolder}
	clockJump      = mishap{name: "a clock jump", refuses: true, strike: (*ordeal).jumpClock}

	mishaps = []mishap{
		killedApp, killedApp, killedEngine, fullDisk, readOnlyFolder, vanishedFolder, clockJump,
		{name: "a quit", refuses: true, strike: func(o *ordeal) func() { o.quit(); return o.relaunch }},
		{name: "every process killed", refuses: true, strike: (*ordeal).killEverything},
		{name: "a terminated engine", strike: func(o *ordeal) func() { o.signalEngines(syscall.SIGTERM); return nil }},
		{name: "a frozen engine", strike: (*ordeal).freezeEngines},
		{name: "a cut stream", answer: func(s *scripted.Step) { s.Cut = 1 }},
		{name: "a stalled stream", answer: func(s *scripted.Step) { s.Stall = s.Text }, strike: func(o *ordeal) func() { return o.stopStall }},
		{name: "a 429 storm", answer: failing(429, 3)},
		{name: "a 529 storm", answer: failing(529, 3)},
		{name: "a refused request", answer: failing(400, 1)},
		{name: "a full folder disk", refuses: true, strike: func(o *ordeal) func() { return o.fillDisk(o.drive) }},
		{name: "a locked keychain", strike: (*ordeal).lockKey},
		{name: "a reloaded page", strike: (*ordeal).reloadPage},
		{name: "a second instance", strike: (*ordeal).launchAgain},
		{name: "a rebuilt index", strike: func(o *ordeal) func() { o.must(o.app.do("Library.Rebuild")); return nil }},
		{name: "a damaged database", atRest: (*ordeal).damageDatabase},
		{name: "deleted transcripts", atRest: (*ordeal).deleteTranscripts},
	}
)

func failing(status, times int) func(*scripted.Step) {
	return func(s *scripted.Step) { s.Fail = &scripted.Failure{Status: status, Times: times} }
}

func (o *ordeal) killApp() func() {
	o.must(o.app.cmd.Process.Kill())
	return o.relaunch
}

// killEverything leaves no process the time to clear up. What was written stays, as the disks are memory.
func (o *ordeal) killEverything() func() {
	o.until("every process to end", func() bool {
		running := o.processes()
		signal(syscall.SIGSTOP, running)
		signal(syscall.SIGKILL, running)
		return len(running) == 0
	})
	return o.relaunch
}

func signal(s syscall.Signal, processes []process) {
	for _, p := range processes {
		_ = syscall.Kill(p.ID, s) // It may just have ended.
	}
}

func (o *ordeal) enginesAmong(running []process) []process {
	return slices.DeleteFunc(slices.Clone(running), func(p process) bool { return p.Mark == "" || p.Parent != o.app.cmd.Process.Pid })
}

func (o *ordeal) signalEngines(s syscall.Signal) { signal(s, o.enginesAmong(o.processes())) }

func (o *ordeal) freezeEngines() func() {
	o.signalEngines(syscall.SIGSTOP)
	return func() {
		o.must(o.stop())
		o.await("Stop to end the turn", func(s chat.State) bool { return s.Status == chat.StatusIdle })
		o.signalEngines(syscall.SIGCONT)
	}
}

func (o *ordeal) stopStall() {
	o.await("the stall", func(s chat.State) bool { return len(s.Streams) > 0 || atRest(s) })
	o.must(o.stop())
	o.awaitRest()
	o.model.Release(o.opening())
}

// lasting keeps a fault up until the chat has done what it can under it.
func (o *ordeal) lasting(end func()) func() {
	return func() {
		o.awaitRest()
		end()
	}
}

func (o *ordeal) fillDisk(disk string) func() {
	o.fill(disk, pick(o, 0, 0, 4, 32))
	return o.lasting(func() { o.mend(disk) })
}

func (o *ordeal) protectFolder() func() {
	o.protect(o.drive)
	return o.lasting(func() { o.mend(o.drive) })
}

func (o *ordeal) hideFolder() func() {
	away := o.folder + " moved"
	o.must(os.Rename(o.folder, away))
	return o.lasting(func() {
		o.must(os.RemoveAll(o.folder)) // The engine's tools make missing folders.
		o.must(os.Rename(away, o.folder))
	})
}

// lockKey goes on to a new run of the app, since a running one has read the key.
func (o *ordeal) lockKey() func() {
	unlock := o.lockKeychain()
	return func() {
		o.quit()
		o.relaunch()
		o.must(o.send(chat.DeliverNext, scripted.Say("Unlocked.")))
		if state := o.awaitRest(); state.Problem == nil || !secret.ErrLocked.Is(state.Problem) {
			o.t.Fatalf("the chat does not say that the keychain is locked: %s", dump(state))
		}
		unlock()
	}
}

// reloadPage forgets what the page was told, and expects it to be told everything again.
func (o *ordeal) reloadPage() func() {
	reload := func() {
		o.app.shown.Store("")
		o.must(o.app.do("Chats.WatchChat", o.chat.id))
	}
	whole := func() {
		o.await("the page to be whole", func(s chat.State) bool { return atRest(s) && o.app.shown.Load() == dump(s) })
	}
	reload()
	return func() {
		whole()
		reload() // now that nothing changes, perhaps with an approval waiting
		whole()
	}
}

func (o *ordeal) launchAgain() func() {
	if status := o.status(o.launch()); status != exitHandedOver {
		o.t.Fatalf("a second launch ended with status %d", status)
	}
	return nil
}

// jumpClock sets the clock of every later engine, through libfaketime, and moves every file's
// and stored row's time the other way. That is how a jump looks to the app, whose own clock nothing can reach.
func (o *ordeal) jumpClock() func() {
	const day = 24 * time.Hour
	jump := pick(o, -400*day, -time.Hour, time.Hour, 400*day)
	o.t.Log("the clock jumps by ", jump)
	library := o.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
	if len(library) == 0 {
		o.t.Fatal("libfaketime is missing; `go run ./build test` installs it")
	}
	o.write(filepath.Join(o.Home, "clock"), fmt.Sprintf(
		"export LD_PRELOAD=%s FAKETIME=%+d FAKETIME_DONT_FAKE_MONOTONIC=1 NO_FAKE_STAT=1 FAKETIME_DISABLE_SHM=1\n", library[0], jump/time.Second))
	o.must(filepath.WalkDir(o.Home, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink == 0 {
			_ = os.Chtimes(path, time.Time{}, info.ModTime().Add(-jump)) // Files come and go meanwhile.
		}
		return nil
	}))
	return o.lasting(func() {
		o.signalEngines(syscall.SIGTERM)
		o.execute("history.db", `UPDATE chats SET updated_at_ms = updated_at_ms - ?1; UPDATE notes SET at_ms = at_ms - ?1;
			UPDATE usage SET at_ms = at_ms - ?1; UPDATE places SET at_ms = at_ms - ?1`, jump.Milliseconds())
		o.execute("checkpoints.db", `UPDATE checkpoints SET at_ns = at_ns - ?1`, jump.Nanoseconds())
	})
}

func (o *ordeal) execute(database, statements string, args ...any) {
	db := o.connect(database, "_txlock=immediate")
	_, err := db.ExecContext(o.t.Context(), statements, args...)
	o.must(errors.Join(err, db.Close()))
}

func (o *ordeal) deleteTranscripts() {
	o.quit()
	o.must(os.RemoveAll(filepath.Join(o.ClaudeDir, "projects")))
	o.relaunch()
}
