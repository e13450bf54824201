package claude

import (
	"bytes"
	"log/slog"
	"strings"
	"sync"
)

const (
	stderrTailLines    = 12
	maxStderrLineBytes = 64 << 10
)

// stderrLog logs an engine's stderr line by line, without its key, and keeps
// the last lines to explain an exit.
type stderrLog struct {
	secret string

	mu      sync.Mutex
	partial []byte
	last    []string
}

func (s *stderrLog) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for line := range bytes.Lines(data) {
		if len(s.partial) < maxStderrLineBytes {
			s.partial = append(s.partial, line...)
		}
		if bytes.HasSuffix(line, []byte("\n")) {
			s.flush()
		}
	}
	return len(data), nil
}

func (s *stderrLog) flush() {
	line := strings.TrimSpace(string(s.partial))
	s.partial = s.partial[:0]
	if line == "" {
		return
	}
	if s.secret != "" {
		line = strings.ReplaceAll(line, s.secret, "[key]")
	}
	slog.Info("engine", "stderr", line)
	s.last = append(s.last[max(0, len(s.last)-stderrTailLines+1):], line)
}

func (s *stderrLog) tail() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
	return strings.Join(s.last, "\n")
}
