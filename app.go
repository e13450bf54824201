package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"deskhand/backend/api"
	"deskhand/backend/core"
	"deskhand/backend/event"
	"deskhand/backend/host"
	"deskhand/backend/idle"
	"deskhand/backend/logs"
	"deskhand/backend/menubar"
	"deskhand/backend/process"
	"deskhand/backend/window"
)

// App is the seam to Wails. It implements desktop.Shell and window.Frame.
type App struct {
	host host.Host
	// ctx is Wails' own, and is set before ready is closed.
	ctx   context.Context
	ready chan struct{}
	// loaded is closed once the first core has loaded, or failed to.
	loaded chan struct{}
	// listening is set by the page's first call.
	listening atomic.Bool

	// core is replaced by Restart.
	core atomic.Pointer[core.Core]
	// lifecycle guards the fields below.
	lifecycle sync.Mutex
	log       io.Closer
	failure   error

	notifications sync.Once
	memory        idle.Releaser
}

// Bridge is all that Wails binds: the page's one way into the backend.
type Bridge struct{ app *App }

// Call runs a method of backend/api.
func (b *Bridge) Call(name, args string) json.RawMessage {
	<-b.app.ready
	b.app.listening.Store(true)
	defer b.app.memory.Postpone()
	return b.app.core.Load().Call(context.Background(), name, []byte(args))
}

func (a *App) window() *window.Service { return a.core.Load().Window }

// launchPatience is how long the window waits for the backend. One that has a
// database to repair goes on loading behind the window, which says so.
const launchPatience = 500 * time.Millisecond

func (a *App) launch() error {
	c, err := a.newCore()
	if err != nil {
		return logFailure(err)
	}
	a.core.Store(c)
	go func() {
		defer close(a.loaded)
		a.lifecycle.Lock()
		defer a.lifecycle.Unlock()
		a.failure = logFailure(c.Load())
	}()
	select {
	case <-a.loaded:
		return a.failed()
	case <-time.After(launchPatience):
		return nil
	}
}

// quitUnlessLoaded closes the window of a backend that fails to load, so that main can say why.
func (a *App) quitUnlessLoaded(context.Context) {
	go func() {
		if <-a.loaded; a.failed() != nil {
			a.window().Quit()
		}
	}()
}

func (a *App) failed() error {
	a.lifecycle.Lock()
	defer a.lifecycle.Unlock()
	return a.failure
}

func (a *App) newCore() (*core.Core, error) {
	a.log = logs.Start(a.host.DataDir)
	c, err := core.New(a.host, a)
	if err != nil {
		return nil, err
	}
	c.Version = version
	c.Window.Attach(a)
	c.Bus.SubscribeBatches(a.emit)
	return c, nil
}

func (a *App) reopen() error {
	c, err := a.newCore()
	if err == nil {
		err = c.Load()
	}
	if err == nil {
		a.core.Store(c)
	}
	return logFailure(err)
}

func logFailure(err error) error {
	if err != nil {
		slog.Error("start", "error", err)
	}
	return err
}

// close returns what made the app quit by itself, if anything did.
func (a *App) close() error {
	select {
	case <-a.loaded:
	default:
		return nil // A repair can be cut off anywhere, and the next launch takes it up.
	}
	a.lifecycle.Lock()
	defer a.lifecycle.Unlock()
	a.closeCore()
	return a.failure
}

func (a *App) closeCore() {
	if err := a.core.Load().Close(); err != nil {
		slog.Error("close", "error", err)
	}
	_ = a.log.Close() // there is nowhere left to report this
}

func (a *App) start(ctx context.Context) {
	a.ctx = ctx
	close(a.ready)

	// Logging out must not wait for an answer to a question.
	ended, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ended, func() {
		stop()
		a.window().Quit()
	})
}

func (a *App) emit(batch []event.Numbered) {
	a.memory.Postpone()
	if !a.listening.Load() {
		return // the page begins by asking for everything
	}
	data, err := api.Encode(batch)
	if err != nil {
		slog.Error("encode events", "error", err) // the page sees the gap and reloads its state
		return
	}
	runtime.EventsEmit(a.ctx, "events", json.RawMessage(data))
}

// present brings the window to the front with what was asked of it.
func (a *App) present(request window.Request) {
	a.window().Request(request)
	select {
	case <-a.ready:
		// On Windows, showing restores by itself, and this would also shrink a maximised window.
		if goruntime.GOOS != "windows" {
			runtime.WindowUnminimise(a.ctx)
		}
		runtime.WindowShow(a.ctx)
	default: // it is about to appear anyway
	}
}

func (a *App) holdsOpen(ctx context.Context) bool {
	if !runtime.WindowIsMinimised(ctx) && !runtime.WindowIsFullscreen(ctx) {
		size := window.Size{Maximised: runtime.WindowIsMaximised(ctx)}
		size.Width, size.Height = runtime.WindowGetSize(ctx)
		if err := a.window().RememberSize(size); err != nil {
			slog.Warn("remember the window's size", "error", err)
		}
	}
	if a.window().MayClose() {
		return false
	}
	a.present(window.Request{})
	return true
}

func (a *App) menu(language string) *menu.Menu {
	texts := phrases(a.host, language)
	bar := menu.NewMenu()
	for _, each := range window.Menus(goruntime.GOOS) {
		items := bar.AddSubmenu(texts.Text("desktop:menu." + each.Name))
		for _, item := range each.Items {
			if item.Action == "" {
				items.AddSeparator()
				continue
			}
			label := texts.Text("desktop:menu." + item.Name)
			var shortcut *keys.Accelerator
			switch {
			case item.Key == "":
			case goruntime.GOOS == "windows":
				// There Wails gives a key to the menu and to the page, and both would act on it.
				label += "\tCtrl+" + strings.ToUpper(item.Key)
			default:
				shortcut = keys.CmdOrCtrl(item.Key)
			}
			items.AddText(label, shortcut, func(*menu.CallbackData) {
				a.core.Load().Bus.Publish(window.MenuChosen{Action: item.Action})
			})
		}
	}
	if goruntime.GOOS == "darwin" {
		// Without the Edit menu, a Mac has no copy and paste.
		file, view, help := bar.Items[0], bar.Items[1], bar.Items[2]
		return menu.NewMenuFromItems(menu.AppMenu(), file, menu.EditMenu(), view, menu.WindowMenu(), help)
	}
	return bar
}

// SetLanguage implements window.Frame.
func (a *App) SetLanguage(language string) {
	bar := a.menu(language)
	if goruntime.GOOS != "linux" {
		runtime.MenuSetApplicationMenu(a.ctx, bar)
		return
	}
	var labels []string // Wails 2.17 cannot replace a GTK menu bar.
	for _, each := range bar.Items {
		labels = append(labels, each.Label)
		for _, item := range each.SubMenu.Items {
			labels = append(labels, item.Label)
		}
	}
	menubar.Relabel(labels)
}

// SetTheme implements window.Frame.
func (a *App) SetTheme(theme window.Theme) {
	menubar.PreferDark(theme == window.ThemeDark)
	switch theme { // these act on Windows alone
	case window.ThemeDark:
		runtime.WindowSetDarkTheme(a.ctx)
	case window.ThemeLight:
		runtime.WindowSetLightTheme(a.ctx)
	case window.ThemeSystem:
		runtime.WindowSetSystemDefaultTheme(a.ctx)
	}
}

// Quit implements window.Frame.
func (a *App) Quit() { runtime.Quit(a.ctx) }

// Restart implements window.Frame.
func (a *App) Restart(step func() error) error {
	a.lifecycle.Lock()
	defer a.lifecycle.Unlock()
	a.closeCore()
	err := step()
	if a.failure = a.reopen(); a.failure != nil {
		go a.window().Quit()
	}
	return errors.Join(err, a.failure)
}

// PickFolder implements desktop.Shell.
func (a *App) PickFolder(title string) (string, error) {
	options := runtime.OpenDialogOptions{Title: title, CanCreateDirectories: true}
	// GTK would open on its list of recent places, which can be empty.
	if goruntime.GOOS == "linux" {
		options.DefaultDirectory = a.host.Home
	}
	return runtime.OpenDirectoryDialog(a.ctx, options)
}

// PickFiles implements desktop.Shell.
func (a *App) PickFiles(title string, patterns ...string) ([]string, error) {
	options := runtime.OpenDialogOptions{Title: title}
	if len(patterns) > 0 {
		options.Filters = []runtime.FileFilter{{DisplayName: strings.Join(patterns, ", "), Pattern: strings.Join(patterns, ";")}}
	}
	return runtime.OpenMultipleFilesDialog(a.ctx, options)
}

// PickSavePath implements desktop.Shell.
func (a *App) PickSavePath(title, suggestedName string) (string, error) {
	return runtime.SaveFileDialog(a.ctx, runtime.SaveDialogOptions{Title: title, DefaultFilename: suggestedName})
}

// OpenURL implements desktop.Shell. It does not wait: on Linux, a call that has to
// start the browser can last until the browser is closed.
func (a *App) OpenURL(url string) error {
	go runtime.BrowserOpenURL(a.ctx, url)
	return nil
}

// OpenPath implements desktop.Shell. For the same reason, it waits only long
// enough to report a quick failure.
func (*App) OpenPath(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() && goruntime.GOOS == "windows" {
		path = strings.TrimSuffix(path, `\`) + `\` // a bare name could also stand for a program beside the folder
	}
	opened := make(chan error, 1)
	go func() { opened <- browser.OpenFile(path) }()
	select {
	case err := <-opened:
		return err
	case <-time.After(time.Second):
		return nil
	}
}

// Reveal implements desktop.Shell.
func (a *App) Reveal(path string) error {
	if goruntime.GOOS == "darwin" {
		// To open the folder would be to run it, if its name ends in ".app".
		return process.Command(context.Background(), "/usr/bin/open", "-R", path).Run()
	}
	return a.OpenPath(filepath.Dir(path))
}

// Copy implements desktop.Shell.
func (a *App) Copy(text string) error { return runtime.ClipboardSetText(a.ctx, text) }

// Notify implements window.Frame. Some desktops show no notifications; the sidebar marks the chat all the same.
func (a *App) Notify(n window.Notification) {
	body := phrases(a.host, a.window().Language()).Text("desktop:notify." + string(n.News))
	go func() {
		a.allowNotifications()
		if err := runtime.SendNotification(a.ctx, runtime.NotificationOptions{ID: n.Chat, Title: n.Title, Body: body}); err != nil {
			slog.Info("show a notification", "error", err)
		}
	}()
}

// allowNotifications asks the system, and may wait for the user, the first time that there is something to say.
func (a *App) allowNotifications() {
	a.notifications.Do(func() {
		runtime.OnNotificationResponse(a.ctx, func(result runtime.NotificationResult) {
			if result.Error == nil {
				a.present(window.Request{Chat: result.Response.ID})
			}
		})
		err := runtime.InitializeNotifications(a.ctx)
		if err == nil {
			_, err = runtime.RequestNotificationAuthorization(a.ctx)
		}
		if err != nil {
			slog.Warn("set up notifications", "error", err)
		}
	})
}
