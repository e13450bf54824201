package install

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"deskhand/backend/enginetest"
	"deskhand/backend/host"
	"deskhand/backend/network"
)

const someBytes = 1 << 20

// mirror is a release server whose behaviour a test changes as it goes.
type mirror struct {
	engine string
	serve  atomic.Pointer[http.HandlerFunc]
}

func newMirror(t *testing.T) (*mirror, host.Host) {
	t.Helper()
	m := &mirror{engine: enginetest.Binary(t)}
	m.use(m.whole)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*m.serve.Load())(w, r) }))
	t.Cleanup(server.Close)
	return m, enginetest.Setenv(bareHost(t), "DESKHAND_RELEASES_URL", server.URL)
}

func (m *mirror) use(serve http.HandlerFunc) { m.serve.Store(&serve) }

func (m *mirror) whole(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, m.engine) }

// beginning promises the whole engine and sends its first bytes, whatever range was asked for.
func (m *mirror) beginning(w http.ResponseWriter, count int64) {
	file, _ := os.Open(m.engine)
	defer func() { _ = file.Close() }()
	info, _ := file.Stat()
	w.Header().Set("Content-Length", strconv.FormatInt(info.Size(), 10))
	_, _ = io.CopyN(w, file, count)
}

const patience = enginetest.Patience(2 * time.Minute)

func download(t *testing.T, s *Service) Download {
	t.Helper()
	s.StartDownload()
	patience.Until(t, "the download to end", func() bool { return !s.Status().Download.Running })
	return s.Status().Download
}

func fails(t *testing.T, got Download, want error, keptBytes int64) {
	t.Helper()
	if got.Problem == nil || !errors.Is(got.Problem, want) || got.ReceivedBytes != keptBytes {
		t.Fatalf("got %v with %d bytes, want %v with %d", got.Problem, got.ReceivedBytes, want, keptBytes)
	}
}

func TestDownloadSurvivesCutsCancelAndRestart(t *testing.T) {
	t.Parallel()
	m, h := newMirror(t)
	s := open(t, h)

	m.use(http.NotFound)
	fails(t, download(t, s), ErrRefused, 0)
	m.use(func(w http.ResponseWriter, _ *http.Request) { m.beginning(w, someBytes) })
	fails(t, download(t, s), ErrCutOff, someBytes)

	m.use(func(w http.ResponseWriter, r *http.Request) {
		m.beginning(w, 2*someBytes)
		<-r.Context().Done()
	})
	s.StartDownload()
	patience.Until(t, "more to arrive", func() bool { return s.restingDownload(nil).ReceivedBytes == 2*someBytes })
	s.CancelDownload()
	patience.Until(t, "the download to stop", func() bool { return !s.Status().Download.Running })
	if problem := s.Status().Download.Problem; problem != nil {
		t.Errorf("cancelling is reported as %v", problem)
	}

	s = open(t, h)
	m.use(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") != "bytes=2097152-" || r.URL.Path != "/"+Pinned+"/"+s.release.platform+"/claude" {
			t.Errorf("asked for %s, %s", r.URL.Path, r.Header.Get("Range"))
		}
		m.whole(w, r)
	})
	if got := download(t, s); got.Problem != nil {
		t.Fatal(got.Problem)
	}
	if status := s.Status(); !status.Ready || status.Origin != OriginDownloaded || status.Version != Pinned {
		t.Errorf("got %+v", status)
	}
}

func TestCorruptDownloadIsNeverRun(t *testing.T) {
	t.Parallel()
	m, h := newMirror(t)
	s := open(t, h)
	ran := filepath.Join(h.Home, "ran")
	m.use(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "#!/bin/sh\n: > "+ran+"\n") })
	fails(t, download(t, s), ErrCorrupt, 0)

	// The real engine with its first byte wrong.
	must(t, os.WriteFile(s.partPath(), []byte{0}, 0o600))
	m.use(m.whole)
	fails(t, download(t, s), ErrCorrupt, 0)
	if _, err := s.Engine(t.Context()); !errors.Is(err, ErrMissing) || exists(ran) {
		t.Errorf("the engine is %v, and the script ran: %v", err, exists(ran))
	}
}

func TestFullDiskAndMissingNetworkAreNamed(t *testing.T) {
	t.Parallel()
	_, h := newMirror(t)
	s := open(t, h)
	must(t, os.MkdirAll(filepath.Dir(s.partPath()), 0o700))
	must(t, os.Symlink("/dev/full", s.partPath()))
	fails(t, download(t, s), ErrDiskFull, 0)

	gone := httptest.NewServer(nil)
	gone.Close()
	fails(t, download(t, open(t, enginetest.Setenv(bareHost(t), "DESKHAND_RELEASES_URL", gone.URL))), network.ErrOffline, 0)
}

func TestOwnOlderCopyIsReplaced(t *testing.T) {
	t.Parallel()
	_, h := newMirror(t)
	old := standIn(t, filepath.Join(Dir(h.DataDir), Oldest, "claude"), Oldest)
	s := open(t, h)
	patience.Until(t, "the pinned engine", func() bool { return s.Status().Version == Pinned })
	must(t, s.Close())
	if !exists(old) {
		t.Error("the old copy went while a chat could be running it")
	}
	open(t, h)
	patience.Until(t, "the old copy to go", func() bool { return !exists(old) })
}
