// Deskhand runs Claude Code in a window, for people who never open a terminal.
package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/options/windows"

	"deskhand/backend/alert"
	"deskhand/backend/extension/launcher"
	"deskhand/backend/extension/view"
	"deskhand/backend/host"
	"deskhand/backend/instance"
	"deskhand/backend/phrase"
	"deskhand/backend/window"
)

// version is set by the build.
var version = "dev"

var (
	//go:embed all:frontend/dist
	assets embed.FS
	//go:embed frontend/src/*/locales/*.json
	locales embed.FS
)

// contentPolicy lets the page load only its own files, so that text from a
// model, a file or a server can run nothing and fetch nothing.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
	"media-src data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'"

func main() {
	if len(os.Args) > 1 && os.Args[1] == launcher.Flag {
		os.Exit(launcher.Run(os.Args[2:]))
	}
	arguments, err := window.ParseArguments(os.Args[1:])
	switch {
	case errors.Is(err, window.ErrHelp):
		fmt.Println(window.Usage)
		return
	case err != nil:
		fmt.Fprintf(os.Stderr, "deskhand: %v\n%s\n", err, window.Usage)
		os.Exit(2)
	case arguments.Version:
		fmt.Println("Deskhand", version)
		return
	}
	h, err := host.Current()
	if err == nil {
		err = run(h, arguments.Request)
	}
	if err != nil && !errors.Is(err, instance.ErrHandedOver) {
		texts := phrases(h, "system")
		alert.Fatal("Deskhand", texts.Text("desktop:cannotStart")+"\n\n"+texts.Error(err))
		os.Exit(1)
	}
}

func run(h host.Host, request window.Request) (err error) {
	only, err := instance.Claim(h.DataDir, request)
	if err != nil {
		return err
	}
	defer func() { _ = only.Release() }() // ending the process releases it too

	app := &App{host: h, ready: make(chan struct{}), loaded: make(chan struct{})}
	if err := app.launch(); err != nil {
		return err
	}
	defer func() {
		only.StopServing()
		if cause := recover(); cause != nil { // as Wails does when there is no display
			err = fmt.Errorf("open the window: %v", cause)
		}
		err = errors.Join(err, app.close())
	}()
	app.window().Request(request)
	if err := only.Serve(app.present); err != nil {
		slog.Warn("later launches cannot reach this window", "error", err)
	}
	if err := window.PrepareWebView(h); err != nil {
		return err
	}
	return wails.Run(windowOptions(app))
}

func windowOptions(app *App) *options.App {
	size, state := app.window().Size(), options.Normal
	if size.Maximised {
		state = options.Maximised
	}
	return &options.App{
		Title: "Deskhand", Width: size.Width, Height: size.Height, MinWidth: window.MinWidth, MinHeight: window.MinHeight,
		WindowStartState:         state,
		Menu:                     app.menu(app.window().Preferences().Language),
		EnableDefaultContextMenu: true,
		DragAndDrop:              &options.DragAndDrop{EnableFileDrop: true},
		AssetServer:              &assetserver.Options{Assets: assets, Middleware: withContentPolicy},
		OnStartup:                app.start,
		OnDomReady:               app.quitUnlessLoaded,
		OnBeforeClose:            app.holdsOpen,
		Bind:                     []any{&Bridge{app}},

		Linux:   &linux.Options{ProgramName: "deskhand", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Windows: &windows.Options{WebviewUserDataPath: window.WebViewDir(app.host.DataDir)},
		Mac: &mac.Options{
			About:      &mac.AboutInfo{Title: "Deskhand", Message: version},
			OnFileOpen: func(path string) { app.window().Drop([]string{path}) },
		},
	}
}

func withContentPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == view.Path {
			view.Serve(w, r)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		next.ServeHTTP(w, r)
	})
}

func phrases(h host.Host, language string) phrase.Book {
	files, _ := fs.Sub(locales, "frontend/src") // fails only for a malformed path
	return phrase.Open(files, h, language)
}
