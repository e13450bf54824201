package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"deskhand/backend/api"
	"deskhand/backend/core"
	"deskhand/backend/event"
)

// App is the seam to Wails. It implements desktop.Shell.
type App struct {
	ctx  context.Context
	core *core.Core
}

// Bridge is all that Wails binds: the page's one way into the backend.
type Bridge struct{ app *App }

// Call runs a method of backend/api.
func (b *Bridge) Call(name, args string) json.RawMessage {
	return b.app.core.Router.Call(context.Background(), name, []byte(args))
}

func (a *App) start(ctx context.Context) {
	a.ctx = ctx
	a.core.Bus.SubscribeBatches(func(batch []event.Numbered) {
		data, err := api.Encode(batch)
		if err != nil {
			slog.Error("encode events", "error", err) // the page sees the gap and reloads its state
			return
		}
		runtime.EventsEmit(ctx, "events", json.RawMessage(data))
	})
}

// PickFolder implements desktop.Shell.
func (a *App) PickFolder(title string) (string, error) {
	return runtime.OpenDirectoryDialog(a.ctx, runtime.OpenDialogOptions{Title: title, CanCreateDirectories: true})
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

// OpenURL implements desktop.Shell.
func (a *App) OpenURL(url string) error {
	runtime.BrowserOpenURL(a.ctx, url)
	return nil
}

// OpenPath implements desktop.Shell.
func (*App) OpenPath(path string) error { return browser.OpenFile(path) }

// Reveal implements desktop.Shell.
func (a *App) Reveal(path string) error { return a.OpenPath(filepath.Dir(path)) }

// Copy implements desktop.Shell.
func (a *App) Copy(text string) error { return runtime.ClipboardSetText(a.ctx, text) }

// Notify implements desktop.Shell.
func (a *App) Notify(chatID, title, body string) error {
	return runtime.SendNotification(a.ctx, runtime.NotificationOptions{ID: chatID, Title: title, Body: body})
}
