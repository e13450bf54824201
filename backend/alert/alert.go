//go:build cgo || windows

// Package alert shows a message when there is no window. Its library crashes
// beside a running Wails window and needs cgo, so only main imports it.
package alert

import (
	"fmt"
	"os"
	"runtime"

	"github.com/sqweek/dialog"
)

// GTK and AppKit must be used from the process's first thread.
func init() { runtime.LockOSThread() } //nolint:gochecknoinits // Only init is sure to run on that thread.

// Fatal prints message and shows it until it is dismissed. Call it from the main goroutine.
func Fatal(title, message string) {
	fmt.Fprintln(os.Stderr, "deskhand:", message)
	defer func() { _ = recover() }() // the library panics when there is no display
	dialog.Message("%s", message).Title(title).Error()
}
