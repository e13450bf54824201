// Package logs keeps the app's rotating log, with secrets removed.
package logs

import (
	"io"
	"log/slog"
	"path/filepath"
	"regexp"

	"gopkg.in/natefinch/lumberjack.v2"
)

const (
	maxFileMB = 5
	oldFiles  = 2
)

// secrets matches Anthropic keys, and values that are labelled as credentials.
var secrets = regexp.MustCompile(
	`(?i)sk-ant-[\w-]+|((?:bearer|basic) +|(?:api[_-]?key|token|secret|password)[\\"']*\s*[:=]\s*[\\"']*|://[^/\s:@]+:)[^\s\\"'@,]+`)

// Dir returns the folder that holds the log.
func Dir(dataDir string) string { return filepath.Join(dataDir, "logs") }

// Start makes the log in dataDir the default logger's.
func Start(dataDir string) io.Closer {
	file := &lumberjack.Logger{Filename: filepath.Join(Dir(dataDir), "deskhand.log"), MaxSize: maxFileMB, MaxBackups: oldFiles}
	slog.SetDefault(slog.New(slog.NewTextHandler(redactor{file}, nil)))
	return file
}

// redactor relies on slog writing each record in one call.
type redactor struct{ io.Writer }

func (r redactor) Write(record []byte) (int, error) {
	_, err := r.Writer.Write(secrets.ReplaceAll(record, []byte("${1}[removed]")))
	return len(record), err
}
