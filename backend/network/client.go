package network

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"

	"deskhand/backend/fault"
	"deskhand/backend/host"
)

// Why a server was not reached.
var (
	ErrOffline     = fault.New("setup:offline")
	ErrProxy       = fault.New("setup:proxy")
	ErrCertificate = fault.New("setup:certificate")
)

const connectLimit = 15 * time.Second

// Client returns a client that reaches servers as an engine with environ would.
func Client(environ []string) (*http.Client, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if path := getenv(environ, certificatesVariable); path != "" {
		certificates, err := readCertificates(path)
		if err != nil {
			return nil, err
		}
		if config.RootCAs, err = x509.SystemCertPool(); err != nil {
			return nil, fmt.Errorf("read the system's certificates: %w", err)
		}
		for _, certificate := range certificates {
			config.RootCAs.AddCert(certificate)
		}
	}
	// The engine uses either proxy variable for either scheme, and takes spaces between exceptions.
	proxy := cmp.Or(getenv(environ, "HTTPS_PROXY"), getenv(environ, "HTTP_PROXY"))
	bypass := strings.Join(strings.Fields(getenv(environ, "NO_PROXY")), ",")
	choose := (&httpproxy.Config{HTTPProxy: proxy, HTTPSProxy: proxy, NoProxy: bypass}).ProxyFunc()
	return &http.Client{Transport: &http.Transport{
		Proxy:                  func(r *http.Request) (*url.URL, error) { return choose(r.URL) },
		OnProxyConnectResponse: refusedByProxy,
		DialContext:            (&net.Dialer{Timeout: connectLimit}).DialContext,
		TLSClientConfig:        config,
		TLSHandshakeTimeout:    connectLimit,
		DisableKeepAlives:      true,
	}}, nil
}

func refusedByProxy(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
	if response.StatusCode != http.StatusOK {
		return ErrProxy.Wrap(errors.New(response.Status))
	}
	return nil
}

// Explain names the cause of a request that got no answer from server.
func Explain(server string, err error) error {
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "proxyconnect" || errors.Is(err, ErrProxy) {
		return ErrProxy.Wrap(err)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return ErrCertificate.With("host", server).Wrap(err)
	}
	return ErrOffline.With("host", server).Wrap(err)
}

// getenv reads a variable that may be spelled in either case.
func getenv(environ []string, name string) string {
	h := host.Host{Environ: environ}
	return cmp.Or(h.Getenv(strings.ToLower(name)), h.Getenv(name))
}
