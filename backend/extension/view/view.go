// Package view serves the frame in which an MCP server's own view is drawn.
//
// There are two frames, neither with an origin. The outer one is ours and only
// passes messages on. The inner one holds the server's HTML and inherits the
// outer one's policy, which leaves it no network and nowhere to navigate to.
package view

import (
	_ "embed"
	"io"
	"net/http"
	"sync"
)

// Path is where the page asks for the frame.
const Path = "/mcp-view"

// policy ignores whatever domains a view asks for.
const policy = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
	"img-src data: blob:; media-src data: blob:; font-src data:; form-action 'none'; base-uri 'none'"

//go:embed frame.html
var frame string

var offline sync.Once

// Serve answers a request for Path.
func Serve(w http.ResponseWriter, _ *http.Request) {
	offline.Do(takeOffline)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-DNS-Prefetch-Control", "off")
	_, _ = io.WriteString(w, frame) // a page that has gone needs no answer
}
