// Deskhand runs Claude Code in a window, for people who never open a terminal.
package main

import (
	"embed"
	"fmt"
	"net/http"
	"os"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"deskhand/backend/core"
	"deskhand/backend/host"
	"deskhand/backend/logs"
)

//go:embed all:frontend/dist
var assets embed.FS

// contentPolicy lets the page load only its own files, so that text from a
// model, a file or a server can run nothing and fetch nothing.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
	"media-src data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "deskhand:", err)
		os.Exit(1)
	}
}

func run() error {
	h, err := host.Current()
	if err != nil {
		return err
	}
	defer logs.Start(h.DataDir).Close()

	app := &App{}
	if app.core, err = core.Open(h, app); err != nil {
		return err
	}
	defer app.core.Close()

	return wails.Run(&options.App{
		Title: "Deskhand", Width: 1200, Height: 800, MinWidth: 800, MinHeight: 600,
		AssetServer: &assetserver.Options{Assets: assets, Middleware: withContentPolicy},
		OnStartup:   app.start,
		Bind:        []any{&Bridge{app}},
		Linux:       &linux.Options{ProgramName: "deskhand", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
	})
}

func withContentPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		next.ServeHTTP(w, r)
	})
}
