package story

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"deskhand/backend/core"
	"deskhand/backend/enginetest"
	"deskhand/backend/event"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
	"deskhand/backend/secret/secrettest"
)

const patience = enginetest.Patience(time.Minute)

func TestMain(m *testing.M) {
	if os.Getenv("STORY_LOG") == "" {
		slog.SetDefault(slog.New(slog.DiscardHandler))
	}
	stop, err := secrettest.Start()
	if err != nil {
		fmt.Fprintln(os.Stderr, "start a keychain:", err)
		os.Exit(1)
	}
	defer stop()
	m.Run()
}

// App is Deskhand on a machine of its own.
type App struct {
	*core.Core

	Model   *scripted.Server
	Desktop *Desktop

	t      *testing.T
	mu     sync.Mutex
	events []event.Event
}

// Launch starts the app, after each of the given functions has set up its machine.
func Launch(t *testing.T, setUp ...func(host.Host) host.Host) *App {
	t.Helper()
	app := &App{t: t, Model: enginetest.Model(t), Desktop: &Desktop{}}
	h := enginetest.Host(t, app.Model.URL)
	for _, change := range setUp {
		h = change(h)
	}
	app.open(h)
	t.Cleanup(app.Quit)
	return app
}

// Env sets a variable on the app's machine, or removes it if value is "".
func Env(name, value string) func(host.Host) host.Host {
	return func(h host.Host) host.Host { return enginetest.Setenv(h, name, value) }
}

func (app *App) open(h host.Host) {
	app.t.Helper()
	var err error
	if app.Core, err = core.Open(h, app.Desktop); err != nil {
		app.t.Fatal(err)
	}
	app.Bus.Subscribe(func(e event.Event) {
		app.mu.Lock()
		defer app.mu.Unlock()
		app.events = append(app.events, e)
	})
}

// Quit closes the app. It is safe to call twice.
func (app *App) Quit() {
	if err := app.Close(); err != nil {
		app.t.Errorf("quit: %v", err)
	}
}

// Restart quits and opens the app again. Its chats can still be driven.
func (app *App) Restart() {
	app.t.Helper()
	app.Quit()
	app.open(app.Host)
}

// Folder makes a folder in the user's home, with files given as name, content, name, content…
func (app *App) Folder(name string, files ...string) string {
	app.t.Helper()
	folder := filepath.Join(app.Host.Home, name)
	app.Must(os.MkdirAll(folder, 0o750))
	for pair := range slices.Chunk(files, 2) {
		app.WriteFile(filepath.Join(folder, pair[0]), pair[1])
	}
	return folder
}

// WriteFile writes a file, and makes the folders that lead to it.
func (app *App) WriteFile(path, content string) {
	app.t.Helper()
	app.Must(os.MkdirAll(filepath.Dir(path), 0o750))
	app.Must(os.WriteFile(path, []byte(content), 0o700))
}

// ReadFile returns a file's content, or "" if there is no such file.
func (*App) ReadFile(path ...string) string {
	content, _ := os.ReadFile(filepath.Join(path...))
	return string(content)
}

// Exists reports whether there is anything at path.
func (*App) Exists(path ...string) bool {
	_, err := os.Lstat(filepath.Join(path...))
	return err == nil
}

// Must ends the story if err is not nil.
func (app *App) Must(err error) {
	app.t.Helper()
	if err != nil {
		app.t.Fatal(err)
	}
}

// Until waits for a condition.
func (app *App) Until(what string, holds func() bool) {
	app.t.Helper()
	patience.Until(app.t, what, holds)
}

// Events returns the events of type T that the app has published so far.
func Events[T event.Event](app *App) []T {
	app.mu.Lock()
	defer app.mu.Unlock()
	var found []T
	for _, e := range app.events {
		if e, ok := e.(T); ok {
			found = append(found, e)
		}
	}
	return found
}

// Desktop stands in for the window system: pickers give Picked, and the rest is noted.
type Desktop struct {
	mu     sync.Mutex
	picked []string
	calls  []string
}

// Pick sets what the next pickers answer.
func (d *Desktop) Pick(paths ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.picked = paths
}

// Calls lists what the app has asked for, such as "OpenURL https://example.com".
func (d *Desktop) Calls() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.calls)
}

func (d *Desktop) note(call string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls = append(d.calls, call)
	return nil
}

func (d *Desktop) PickFiles(string, ...string) ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.picked, nil
}

func (d *Desktop) PickFolder(title string) (string, error) {
	paths, err := d.PickFiles(title)
	if len(paths) == 0 {
		return "", err
	}
	return paths[0], err
}

func (d *Desktop) PickSavePath(title, _ string) (string, error) { return d.PickFolder(title) }
func (d *Desktop) OpenURL(url string) error                     { return d.note("OpenURL " + url) }
func (d *Desktop) OpenPath(path string) error                   { return d.note("OpenPath " + path) }
func (d *Desktop) Reveal(path string) error                     { return d.note("Reveal " + path) }
func (d *Desktop) Copy(text string) error                       { return d.note("Copy " + text) }
