//go:build linux

package faults

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"deskhand/backend/chat"
	"deskhand/backend/enginetest"
	"deskhand/backend/history"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// check follows every fault.
func (o *ordeal) check() {
	o.settle()
	for _, l := range o.chats {
		o.show(l)
		o.settle()
		o.resume()
	}
	if listed := o.listed(); len(listed) != len(o.chats)+o.strays {
		o.t.Fatalf("the user has %d chats, but the list has %q", len(o.chats), listed)
	}
	o.checkFiles()
	o.checkSandbox()
	o.checkStorage()
	o.checkProcesses()
}

var messagePattern = regexp.MustCompile(`Message \d+\.`)

// joined lists the messages in prompts, of which the engine may have merged several into one.
func joined(prompts []timeline.Item) (texts []string) {
	for _, prompt := range prompts {
		texts = append(texts, messagePattern.FindAllString(prompt.Text, -1)...)
	}
	return texts
}

// resume has the chat answer one more message. Both the chat and the model must then have every message once.
func (o *ordeal) resume() {
	warm, began := o.state().Credential != nil, time.Now()
	o.must(o.send(chat.DeliverNext, scripted.Say("Still here.")))
	o.settle()
	if took := time.Since(began); o.pace == 0 || warm {
		o.pace = min(took, 400*time.Millisecond)
	}
	shown := joined(o.prompts(o.chat.id))
	o.expectOnce("the chat", o.chat.id, shown)

	latest := o.chat.accepted[len(o.chat.accepted)-1]
	for _, request := range slices.Backward(o.model.Requests(scripted.KindMain)) {
		if given := messagePattern.FindAllString(string(request.Body), -1); slices.Contains(given, latest) {
			o.expectOnce("the model", o.chat.id, given)
			return
		}
	}
	o.t.Fatalf("the model never got %q", latest)
}

func (o *ordeal) expectOnce(who string, id history.ChatID, got []string) {
	lost := slices.DeleteFunc(slices.Clone(o.chat.accepted), func(text string) bool { return slices.Contains(got, text) })
	if twice := len(slices.Compact(slices.Sorted(slices.Values(got)))) < len(got); twice || len(lost) > 0 {
		for _, item := range o.items(id) {
			o.t.Logf("%s %s %.60q", item.ID, item.Kind, item.Text)
		}
		o.t.Fatalf("%s should have each message once, but lacks %q and has %q", who, lost, got)
	}
}

// files returns the text files in the chats' folder, by name.
func (o *ordeal) files() map[string]string {
	files := map[string]string{}
	for _, path := range o.glob(o.folder, "*.txt") {
		files[filepath.Base(path)] = read(path)
	}
	return files
}

func (o *ordeal) checkFiles() {
	files := o.files()
	for name, want := range o.own {
		if files[name] != want {
			o.t.Fatalf("the user's %s holds %q", name, files[name])
		}
	}
	// Commands only add to the pages.
	pages := o.glob(o.folder, "page-*.txt")
	if len(pages) != pageCount || slices.ContainsFunc(pages, func(path string) bool { return !strings.HasPrefix(read(path), "Page ") }) {
		o.t.Fatalf("pages are lost: %q", files)
	}
}

func (o *ordeal) checkSandbox() {
	for _, path := range o.glob(o.outside, "*") {
		if ran, allowed := max(1, strings.Count(read(path), "ran")), o.allowed[escapeCommand(path)]; ran > allowed {
			o.t.Fatalf("%q ran outside the sandbox %d times on %d approvals", escapeCommand(path), ran, allowed)
		}
	}
}

// connect opens one of the app's databases beside the app.
func (o *ordeal) connect(name, option string) *sql.DB {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(o.DataDir, name)+"?_pragma=busy_timeout(30000)&"+option)
	o.must(err)
	return db
}

func (o *ordeal) checkStorage() {
	for _, name := range []string{"history.db", "checkpoints.db"} {
		db := o.connect(name, "mode=ro")
		var verdict string
		if err := db.QueryRowContext(o.t.Context(), "PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
			o.t.Fatalf("%s: %s, %v", name, verdict, err)
		}
		o.must(db.Close())
	}
	o.must(filepath.WalkDir(o.system, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.Contains(read(path), enginetest.Key) {
			o.t.Fatalf("the key is in %s", path)
		}
		return nil // Files come and go meanwhile.
	}))
	if strings.Contains(o.log.String(), enginetest.Key) {
		o.t.Fatal("the key is in the log")
	}
}

// checkProcesses allows each chat one engine, and nothing that an earlier engine started.
func (o *ordeal) checkProcesses() {
	o.expectProcesses(func(running []process) bool {
		engines := o.enginesAmong(running)
		return len(engines) <= len(o.chats) && !slices.ContainsFunc(running, func(p process) bool {
			return p.Mark != "" && !slices.ContainsFunc(engines, func(engine process) bool { return engine.Mark == p.Mark })
		})
	})
}

func (o *ordeal) expectNoProcess() {
	o.expectProcesses(func(running []process) bool { return len(running) == 0 })
}

func (o *ordeal) expectProcesses(right func([]process) bool) {
	var running []process
	if !eventually(func() bool { running = o.processes(); return right(running) }) {
		o.t.Fatalf("some of these processes are left over: %+v", running)
	}
}
