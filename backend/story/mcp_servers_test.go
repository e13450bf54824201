package story

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"deskhand/backend/enginetest"
)

// referenceServer returns the script of one of the protocol's own servers.
func referenceServer(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(enginetest.Root(t), "frontend/node_modules/@modelcontextprotocol/server-"+name, "dist/index.js")
}

// loopbackOnly keeps a reference server, which names no host, off the network.
const loopbackOnly = `data:text/javascript,import net from "node:net";
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, done) { return listen.call(this, Number(port), "127.0.0.1", done) }`

// serveEverything runs the reference server over HTTP or SSE, and returns its origin.
func (app *App) serveEverything(transport string) string {
	app.t.Helper()
	listener, err := new(net.ListenConfig).Listen(app.t.Context(), "tcp", "127.0.0.1:0")
	app.Must(err)
	address := listener.Addr().String()
	app.Must(listener.Close())
	_, port, _ := net.SplitHostPort(address)
	cmd := exec.CommandContext(app.t.Context(), "node", "--import", loopbackOnly, referenceServer(app.t, "everything"), transport)
	cmd.Env = []string{"PORT=" + port}
	app.Must(cmd.Start())
	app.t.Cleanup(func() { _ = cmd.Wait() }) // ended with the test's context
	app.Until("the server to listen", func() bool {
		conn, err := new(net.Dialer).DialContext(app.t.Context(), "tcp", address)
		return err == nil && conn.Close() == nil
	})
	return "http://" + address
}

// oneTool is an MCP server with a single tool.
func oneTool(name string, run func() []mcp.Content) http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "story", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: run()}, nil, nil
	})
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
}

func serveSite(t *testing.T, handler http.Handler) *httptest.Server {
	t.Helper()
	site := httptest.NewServer(handler)
	t.Cleanup(func() {
		site.CloseClientConnections()
		site.Close()
	})
	return site
}

// serveSlow runs a server whose tool "export" answers once finish is closed.
func serveSlow(t *testing.T, finish <-chan struct{}) string {
	t.Helper()
	return serveSite(t, oneTool("export", func() []mcp.Content {
		select {
		case <-finish:
		case <-t.Context().Done():
		}
		return []mcp.Content{&mcp.TextContent{Text: "Exported 12 rows"}, &mcp.ResourceLink{Name: "rows.csv", URI: "file:///exports/rows.csv"}}
	})).URL
}

// serveProtected runs a server that wants the bearer token given, and is also the
// OAuth server that hands it to whoever signs in. It returns the MCP address.
func serveProtected(t *testing.T, token string) string {
	t.Helper()
	handler := oneTool("greet", func() []mcp.Content {
		return []mcp.Content{&mcp.TextContent{Text: "Welcome back"}, &mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("RIFF")}}
	})
	mux := http.NewServeMux()
	site := serveSite(t, mux)
	answer := func(pattern string, body map[string]any) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.MarshalWrite(w, body)
		})
	}
	answer("/.well-known/oauth-protected-resource", map[string]any{"resource": site.URL + "/mcp", "authorization_servers": []string{site.URL}})
	answer("/.well-known/oauth-authorization-server", map[string]any{
		"issuer": site.URL, "authorization_endpoint": site.URL + "/authorize", "token_endpoint": site.URL + "/token",
		"registration_endpoint": site.URL + "/register", "response_types_supported": []string{"code"},
		"code_challenge_methods_supported": []string{"S256"},
	})
	answer("/register", map[string]any{"client_id": "story", "redirect_uris": []string{}})
	answer("/token", map[string]any{"access_token": token, "token_type": "Bearer", "expires_in": 3600})
	mux.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		back := url.Values{"code": {"granted"}, "state": {r.FormValue("state")}}
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+back.Encode(), http.StatusFound)
	})
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer "+token {
			handler.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", "Bearer resource_metadata="+strconv.Quote(site.URL+"/.well-known/oauth-protected-resource"))
		w.WriteHeader(http.StatusUnauthorized)
	})
	return site.URL + "/mcp"
}

// commandLines returns the argument lists of a process and all below it.
func commandLines(pid string) string {
	arguments, _ := os.ReadFile(filepath.Join("/proc", pid, "cmdline"))
	lines := []string{string(arguments)}
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task/*/children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			lines = append(lines, commandLines(child))
		}
	}
	return strings.Join(lines, "\n")
}
