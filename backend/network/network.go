// Package network owns the way out of a company's network: the proxy and the
// extra certificates. Both are expressed as the environment variables that the
// engine reads, and Deskhand's own requests are configured from those same
// variables, so the two cannot disagree.
package network

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	atomicfile "github.com/natefinch/atomic"

	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/secret"
	"deskhand/backend/settings"
)

// Settings that cannot be used.
var (
	ErrBadProxy       = fault.New("setup:badProxy")
	ErrBadCertificate = fault.New("setup:badCertificate")
)

const (
	certificatesVariable = "NODE_EXTRA_CA_CERTS"
	passwordSecret       = "proxy-password"
	maxCertificateBytes  = 4 << 20
)

// Variables are those that decide how the network is reached.
var Variables = []string{
	"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy", certificatesVariable,
}

// Preferences are the user's own choices. Empty ones leave the environment's in force.
type Preferences struct {
	// Proxy is a URL with no password in it; that is kept in the keychain.
	Proxy       string `json:"proxy"`
	HasPassword bool   `json:"hasPassword"`
	// Certificate is the name of the file that the extra certificates came from.
	Certificate string `json:"certificate"`
}

// Changed reports new preferences.
type Changed struct{}

// EventName implements event.Event.
func (Changed) EventName() string { return "network.changed" }

// Settings keeps the preferences. It is safe for concurrent use.
type Settings struct {
	file             *settings.File[Preferences]
	publish          event.Publisher
	certificatesPath string
	password         atomic.Pointer[string]
}

// Open reads the preferences, and leaves the keychain alone.
func Open(h host.Host, publish event.Publisher) (*Settings, error) {
	file, err := settings.Open(h.DataDir, "network", Preferences{})
	return &Settings{file: file, publish: publish, certificatesPath: filepath.Join(h.DataDir, "certificates.pem")}, err
}

// Get returns the current preferences.
func (s *Settings) Get() Preferences { return s.file.Get() }

func (s *Settings) update(change func(*Preferences)) error {
	defer s.publish(Changed{})
	return s.file.Update(change)
}

// SetProxy takes an address as people write it, such as "proxy:8080" or
// "http://name:password@proxy:8080". An empty one removes the proxy.
func (s *Settings) SetProxy(ctx context.Context, address string) error {
	address = strings.TrimSpace(address)
	if address == s.Get().Proxy {
		return nil
	}
	address, password, err := splitProxy(address)
	if err != nil {
		return err
	}
	switch {
	case password != "":
		err = secret.Set(ctx, passwordSecret, password)
	case s.Get().HasPassword:
		err = secret.Delete(ctx, passwordSecret)
	}
	if err != nil {
		return err
	}
	s.password.Store(&password)
	return s.update(func(p *Preferences) { p.Proxy, p.HasPassword = address, password != "" })
}

func splitProxy(text string) (address, password string, err error) {
	if text == "" {
		return "", "", nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	// The engine speaks to no SOCKS proxy. The parser's error would quote the password.
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || strings.Trim(u.Path, "/") != "" {
		return "", "", ErrBadProxy
	}
	clean := url.URL{Scheme: u.Scheme, Host: u.Host}
	if u.User != nil {
		clean.User = url.User(u.User.Username())
		password, _ = u.User.Password()
	}
	return clean.String(), password, nil
}

// SetCertificate trusts the certificates in a PEM or DER file, which is copied
// so that it can be moved afterwards. An empty path removes them.
func (s *Settings) SetCertificate(path string) error {
	if path == "" {
		return s.update(func(p *Preferences) { p.Certificate = "" })
	}
	certificates, err := readCertificates(path)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, certificate := range certificates {
		text.Write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw}))
	}
	if err := atomicfile.WriteFile(s.certificatesPath, &text); err != nil {
		return fmt.Errorf("keep the certificate: %w", err)
	}
	return s.update(func(p *Preferences) { p.Certificate = filepath.Base(path) })
}

func readCertificates(path string) ([]*x509.Certificate, error) {
	bad := ErrBadCertificate.With("name", filepath.Base(path))
	if info, err := os.Stat(path); err != nil || info.Size() > maxCertificateBytes {
		return nil, bad.Wrap(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, bad.Wrap(err)
	}
	var der []byte
	for block, rest := pem.Decode(bytes.TrimPrefix(data, []byte("\uFEFF"))); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		der = data
	}
	certificates, err := x509.ParseCertificates(der)
	if len(certificates) == 0 {
		return nil, bad.Wrap(err)
	}
	return certificates, nil
}

// Apply returns environ with the preferences in force. The first call reads the
// keychain if the proxy has a password.
func (s *Settings) Apply(ctx context.Context, environ []string) ([]string, error) {
	preferences := s.Get()
	if preferences.Certificate != "" {
		environ = append(host.Without(environ, certificatesVariable), certificatesVariable+"="+s.certificatesPath)
	}
	if preferences.Proxy == "" {
		return environ, nil
	}
	proxy, err := url.Parse(preferences.Proxy)
	if err != nil {
		return nil, ErrBadProxy
	}
	if preferences.HasPassword {
		password, err := s.readPassword(ctx)
		if err != nil {
			return nil, err
		}
		proxy.User = url.UserPassword(proxy.User.Username(), password)
	}
	names := []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"}
	bypass := strings.Trim(getenv(environ, "NO_PROXY")+",localhost,127.0.0.1,::1", ",")
	environ = append(host.Without(environ, append(names, "NO_PROXY", "no_proxy")...), "NO_PROXY="+bypass, "no_proxy="+bypass)
	for _, name := range names {
		environ = append(environ, name+"="+proxy.String())
	}
	return environ, nil
}

func (s *Settings) readPassword(ctx context.Context) (string, error) {
	if known := s.password.Load(); known != nil {
		return *known, nil
	}
	password, err := secret.Get(ctx, passwordSecret)
	if err == nil {
		s.password.CompareAndSwap(nil, &password)
	}
	return password, err
}
