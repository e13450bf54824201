package network

import (
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACertificateFileIsReadUpToItsLimit(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	path := filepath.Join(t.TempDir(), "company.pem")
	for size, want := range map[int]error{maxCertificateBytes: nil, maxCertificateBytes + 1: ErrBadCertificate} {
		if err := os.WriteFile(path, append(text, strings.Repeat("\n", size-len(text))...), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readCertificates(path); !errors.Is(err, want) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
