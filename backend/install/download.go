package install

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"deskhand/backend/fault"
	"deskhand/backend/network"
)

// Why a download failed. All but ErrCorrupt keep what had arrived.
var (
	ErrCutOff      = fault.New("setup:downloadCutOff")
	ErrCorrupt     = fault.New("setup:downloadCorrupt")
	ErrRefused     = fault.New("setup:downloadRefused")
	ErrDiskFull    = fault.New("setup:diskFull")
	ErrUnsupported = fault.New("setup:noDownload")
)

const (
	stallLimit       = time.Minute
	progressInterval = 100 * time.Millisecond
)

// Download is the progress of fetching the pinned engine.
type Download struct {
	Running       bool  `json:"running"`
	ReceivedBytes int64 `json:"receivedBytes"`
	TotalBytes    int64 `json:"totalBytes"`
	// Problem is why the last attempt failed.
	Problem *fault.Error `json:"problem,omitzero"`
}

// Dir returns the folder that holds downloaded engines, one subfolder a version.
func Dir(dataDir string) string { return filepath.Join(dataDir, "engine") }

func (s *Service) ownPath(version string) string {
	return filepath.Join(Dir(s.host.DataDir), version, binaryName(runtime.GOOS))
}

func (s *Service) partPath() string { return s.ownPath(Pinned) + ".part" }

// ownCopies lists where downloaded engines may be, the newest first.
func (s *Service) ownCopies() []string {
	versions, _ := os.ReadDir(Dir(s.host.DataDir)) // absent before the first download
	var paths []string
	for _, version := range slices.Backward(versions) {
		paths = append(paths, s.ownPath(version.Name()))
	}
	return paths
}

// renewOwnCopy replaces an engine that an earlier Deskhand downloaded. The old
// one goes at the launch after that, when no chat can be running it.
func (s *Service) renewOwnCopy(found candidate) {
	if found.origin == OriginDownloaded && older(found.version, Pinned) {
		s.StartDownload()
	}
	if found.version != Pinned {
		return
	}
	for _, path := range s.ownCopies() {
		if folder := filepath.Dir(path); older(filepath.Base(folder), Pinned) && path != found.path {
			if err := os.RemoveAll(folder); err != nil {
				slog.Warn("remove an old engine", "error", err)
			}
		}
	}
}

// StartDownload fetches the pinned engine in the background, going on from what
// an earlier attempt left. It does nothing while a download runs.
func (s *Service) StartDownload() {
	s.update(func(status *Status) {
		if status.Download.Running || s.ctx.Err() != nil {
			return
		}
		status.Download.Running, status.Download.Problem = true, nil
		ctx, cancel := context.WithCancel(s.ctx)
		s.cancelDownload = cancel
		s.tasks.Go(func() {
			defer cancel()
			err := s.download(ctx)
			switch {
			case err == nil:
				err = s.Choose(s.ctx, "")
			case ctx.Err() != nil:
				err = nil
			case fault.IsDiskFull(err):
				err = ErrDiskFull.Wrap(err)
			}
			s.update(func(status *Status) { status.Download = s.restingDownload(err) })
		})
	})
}

// CancelDownload stops a download and keeps what has arrived.
func (s *Service) CancelDownload() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancelDownload != nil {
		s.cancelDownload()
	}
}

func (s *Service) restingDownload(err error) Download {
	download := Download{TotalBytes: s.release.bytes, Problem: fault.From(err)}
	if info, err := os.Stat(s.partPath()); err == nil {
		download.ReceivedBytes = info.Size()
	}
	return download
}

// download makes the file runnable, and gives it its name, only once its checksum is right.
func (s *Service) download(ctx context.Context) error {
	if s.release.platform == "" {
		return ErrUnsupported
	}
	part := s.partPath()
	if err := os.MkdirAll(filepath.Dir(part), 0o700); err != nil {
		return err
	}
	if have := s.restingDownload(nil).ReceivedBytes; have < s.release.bytes {
		if err := s.fetch(ctx, have); err != nil {
			return err
		}
	}
	sum, err := checksum(part)
	if err != nil {
		return err
	}
	if sum != s.release.sha256 {
		return errors.Join(ErrCorrupt, os.Remove(part))
	}
	if err := os.Chmod(part, 0o700); err != nil {
		return err
	}
	return os.Rename(part, s.ownPath(Pinned))
}

// fetch appends the bytes from offset on to the partial file.
func (s *Service) fetch(ctx context.Context, offset int64) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stall := time.AfterFunc(stallLimit, cancel)
	defer stall.Stop()

	response, err := s.request(ctx, offset)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // a server may ignore the range
		offset, flags = 0, os.O_WRONLY|os.O_CREATE|os.O_TRUNC
	default:
		return ErrRefused.With("host", response.Request.URL.Host).With("status", response.Status)
	}
	file, err := os.OpenFile(s.partPath(), flags, 0o600)
	if err != nil {
		return err
	}
	var reported time.Time
	progress := counter{total: offset, report: func(received int64) {
		stall.Reset(stallLimit)
		if time.Since(reported) >= progressInterval || received == s.release.bytes {
			reported = time.Now()
			s.update(func(status *Status) { status.Download.ReceivedBytes = received })
		}
	}}
	_, err = io.Copy(io.MultiWriter(file, &progress), io.LimitReader(response.Body, s.release.bytes-offset))
	if _, onDisk := errors.AsType[*fs.PathError](err); err != nil && !onDisk {
		err = ErrCutOff.Wrap(err)
	}
	if err == nil && progress.total < s.release.bytes && response.ContentLength < 0 {
		err = ErrCutOff
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// request asks for the engine. DESKHAND_RELEASES_URL may name a mirror, which
// need not be trusted: the checksum is built in.
func (s *Service) request(ctx context.Context, offset int64) (*http.Response, error) {
	environ, err := s.Environ(ctx)
	if err != nil {
		return nil, err
	}
	client, err := network.Client(environ)
	if err != nil {
		return nil, err
	}
	base := strings.TrimRight(cmp.Or(s.host.Getenv("DESKHAND_RELEASES_URL"), releasesURL), "/")
	address := strings.Join([]string{base, Pinned, s.release.platform, binaryName(runtime.GOOS)}, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, network.Explain(request.URL.Host, err)
	}
	return response, nil
}

// counter reports how many bytes have been written to it.
type counter struct {
	total  int64
	report func(total int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.total += int64(len(p))
	c.report(c.total)
	return len(p), nil
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
