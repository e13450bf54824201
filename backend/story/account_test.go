package story

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"deskhand/backend/account"
	"deskhand/backend/checkup"
	"deskhand/backend/enginetest"
	"deskhand/backend/install"
	"deskhand/backend/network"
	"deskhand/backend/scripted"
)

// filesHolding lists the files under the app's home whose bytes hold text.
func (app *App) filesHolding(text string) (paths []string) {
	app.t.Helper()
	app.Must(filepath.WalkDir(app.Host.Home, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() && strings.Contains(app.ReadFile(path), text) {
			paths = append(paths, path)
		}
		return nil
	}))
	return paths
}

func TestOnlyTheChosenKeyIsSentAndOnlyToItsAddress(t *testing.T) {
	t.Parallel()
	app, gateway := Launch(t), enginetest.Model(t)
	app.WriteFile(filepath.Join(app.Host.ClaudeDir, "settings.json"), `{"env": {"ANTHROPIC_API_KEY": "sk-ant-stray"}}`)
	const personal, work, renewed = "sk-ant-api03-personal", "sk-ant-api03-work", "sk-ant-api03-renewed"
	app.Must(app.Account.Save(t.Context(), account.Entry{Name: "Personal", Secret: " “" + personal + "”\n"}))
	app.Must(app.Account.Save(t.Context(), account.Entry{Name: "Work", Secret: work, Address: gateway.URL}))
	app.Restart()
	keys := app.Account.Overview().Keys

	c := app.NewChat(app.Folder("Notes")).Send("First", scripted.Say("One.")).AwaitIdle()
	if shown := c.State().Credential; shown.Source != account.SourceKeychain || shown.Name != "Work" {
		t.Errorf("the window shows %+v", shown)
	}
	app.Must(app.Account.Use(keys[0].ID))
	c.Send("Second", scripted.Say("Two.")).AwaitIdle()
	if got := app.LastRequest().Key(); got != personal {
		t.Errorf("after a switch, %q was sent", got)
	}
	app.Must(app.Account.Save(t.Context(), account.Entry{Replaces: keys[0].ID, Name: "Personal", Secret: renewed}))
	c.Send("Third", scripted.Say("Three.")).AwaitIdle()
	if got := app.LastRequest().Key(); got != renewed {
		t.Errorf("after a replacement, %q was sent", got)
	}

	for _, request := range gateway.Requests() {
		if key := request.Key(); key != work && key != "" {
			t.Errorf("the gateway got %q", key)
		}
	}
	for _, request := range app.Model.Requests() {
		if key := request.Key(); key != personal && key != renewed && key != "" {
			t.Errorf("the usual address got %q", key)
		}
	}
	if err := app.Account.Save(t.Context(), account.Entry{Replaces: keys[1].ID, Name: "Work", Address: app.Model.URL}); !errors.Is(err, account.ErrKeyNeeded) {
		t.Errorf("moving a key to another address without it: %v", err)
	}
	app.Quit()
	for _, key := range []string{personal, work, renewed} {
		if files := app.filesHolding(key); files != nil {
			t.Errorf("%s is in %q", key, files)
		}
	}
}

func TestKeyCheckTellsCausesApart(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("ANTHROPIC_API_KEY", ""))
	serve := func(handle http.HandlerFunc) *httptest.Server {
		server := httptest.NewServer(handle)
		t.Cleanup(server.Close)
		return server
	}
	page := func(status int) string {
		return serve(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<h1>Sign in to the Wi-Fi</h1>", status) }).URL
	}
	gone := serve(nil)
	gone.Close()
	elsewhere := serve(func(http.ResponseWriter, *http.Request) { t.Error("the key followed a redirect") })

	for _, c := range []struct {
		key, address string
		want         error
	}{
		{scripted.WrongKey, "", account.ErrKeyRejected},
		{scripted.ForbiddenKey, "", account.ErrKeyForbidden},
		{scripted.NoCreditKey, "", account.ErrNoCredit},
		{scripted.Key, gone.URL, network.ErrOffline},
		{scripted.Key, page(http.StatusOK), account.ErrNotTheAPI},
		{scripted.Key, page(http.StatusForbidden), account.ErrNotTheAPI},
		{scripted.Key, page(http.StatusBadGateway), account.ErrServiceDown},
		{scripted.Key, serve(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP).URL, account.ErrNotTheAPI},
	} {
		if err := app.Account.Save(t.Context(), account.Entry{Secret: c.key, Address: c.address}); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
	if overview := app.Account.Overview(); len(overview.Keys) > 0 || overview.InUse != nil {
		t.Errorf("a key that failed was kept: %+v", overview)
	}
}

func TestClaudeCodesOwnCredentialIsOffered(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	if signIn, err := app.Account.ClaudeCodeSignIn(t.Context()); signIn != nil || err != nil {
		t.Errorf("with only the environment's key: %+v, %v", signIn, err)
	}
	app.WriteFile(filepath.Join(app.Host.ClaudeDir, "settings.json"), `{"apiKeyHelper": "echo sk-ant-api03-helped"}`)
	if signIn, err := app.Account.ClaudeCodeSignIn(t.Context()); signIn == nil || signIn.APIKeySource != "apiKeyHelper" {
		t.Fatalf("with a helper: %+v, %v", signIn, err)
	}
	app.Must(app.Account.Use(account.ClaudeCode))
	c := app.NewChat(app.Folder("Notes")).Send("Hello", scripted.Say("Hi.")).AwaitIdle()
	if key, shown := app.LastRequest().Key(), c.State().Credential; key != "sk-ant-api03-helped" || shown.APIKeySource != "apiKeyHelper" {
		t.Errorf("%q was sent, and the window shows %+v", key, shown)
	}
}

// companyNetwork starts a proxy that wants a password and leads only to target,
// which it serves at address under a certificate of its own. The address is
// 0.0.0.0, which is this computer, yet is sent to a proxy as 127.0.0.1 is not.
func companyNetwork(t *testing.T, target string) (proxy, address string, certificate []byte, tunnels *atomic.Int32) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4zero}, NotAfter: time.Now().Add(time.Hour), NotBefore: time.Now().Add(-time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "Company"
	if certificate, err = x509.CreateCertificate(rand.Reader, template, template, key.Public(), key); err != nil {
		t.Fatal(err)
	}
	behind, _ := url.Parse(target)
	inspector := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(behind))
	inspector.Config.ErrorLog = log.New(io.Discard, "", 0)
	inspector.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}}
	inspector.StartTLS()
	t.Cleanup(inspector.Close)

	tunnels = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("me:open-sesame")) {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := new(net.Dialer).DialContext(r.Context(), "tcp", inspector.Listener.Addr().String())
		if err != nil {
			return
		}
		defer func() { _ = far.Close() }()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer func() { _ = near.Close() }()
		tunnels.Add(1)
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String(), strings.Replace(inspector.URL, "127.0.0.1", "0.0.0.0", 1), certificate, tunnels
}

func TestProxyAndCertificateReachTheCheckTheDownloadAndTheEngine(t *testing.T) {
	t.Parallel()
	app := Launch(t, Env("ANTHROPIC_API_KEY", ""))
	proxy, address, certificate, tunnels := companyNetwork(t, app.Model.URL)
	app.Host = enginetest.Setenv(app.Host, "DESKHAND_RELEASES_URL", address)
	app.Restart()
	save := func() error {
		return app.Account.Save(t.Context(), account.Entry{Secret: scripted.Key, Address: address})
	}

	app.Must(app.Network.SetProxy(t.Context(), proxy))
	if err := save(); !errors.Is(err, network.ErrProxy) {
		t.Errorf("without the proxy's password: %v", err)
	}
	app.Must(app.Network.SetProxy(t.Context(), " me:open-sesame@"+proxy+"/ "))
	if err := save(); !errors.Is(err, network.ErrCertificate) {
		t.Errorf("without the certificate: %v", err)
	}
	file := filepath.Join(app.Folder("Downloads"), "company.cer")
	app.Must(os.WriteFile(file, certificate, 0o600))
	app.Must(app.Network.SetCertificate(file))
	app.Must(os.Remove(file))
	app.Must(save())

	app.Install.StartDownload()
	app.Until("the download to end", func() bool { return !app.Install.Status().Download.Running })
	if problem := app.Install.Status().Download.Problem; !errors.Is(problem, install.ErrRefused) {
		t.Errorf("the download did not get as far as the server, which has no engine: %v", problem)
	}

	before := tunnels.Load()
	c := app.NewChat(app.Folder("Notes")).Send("Hello", scripted.Say("Hi."))
	if c.AwaitIdle(); !app.ModelSaw("Hello") || tunnels.Load() == before {
		t.Error("the engine did not go through the proxy")
	}

	app.Must(app.Checkup.Check(t.Context(), checkup.PartConnection))
	diagnostics := []byte(app.Checkup.Diagnostics(t.Context()))
	for _, private := range []string{"open-sesame", scripted.Key, "Hello", app.Host.Home} {
		if bytes.Contains(diagnostics, []byte(private)) {
			t.Errorf("the diagnostics hold %q", private)
		}
	}
	app.Quit()
	if files := app.filesHolding("open-sesame"); files != nil {
		t.Errorf("the proxy's password is in %q", files)
	}
}
