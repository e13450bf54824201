package window

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"deskhand/backend/host"
)

// Usage describes the command line.
const Usage = `Usage: deskhand [folder]   open a new chat in the folder
       deskhand --practice open a practice chat, with no key and no cost
       deskhand --version  print the version`

// ErrHelp means that the user asked for [Usage].
var ErrHelp = errors.New("help requested")

// Arguments is a parsed command line.
type Arguments struct {
	Request Request
	Version bool
}

// ParseArguments takes flags before or after the folder. The folder is made
// absolute, since the Deskhand that opens it may run somewhere else.
func ParseArguments(args []string) (Arguments, error) {
	var parsed Arguments
	for _, arg := range args {
		var err error
		switch {
		case arg == "--version":
			parsed.Version = true
		case arg == "--practice":
			parsed.Request.Practice = true
		case arg == "--help", arg == "-h":
			err = ErrHelp
		case arg == "-Embedding", arg == "%1", strings.HasPrefix(arg, "-psn_"):
			// Windows adds the first two when a notification starts the app, and the Finder the last.
		case strings.HasPrefix(arg, "-"):
			err = fmt.Errorf("unknown option %s", arg)
		case parsed.Request.Folder != "":
			err = errors.New("only one folder can be opened")
		default:
			parsed.Request.Folder, err = filepath.Abs(arg)
		}
		if err != nil {
			return Arguments{}, err
		}
	}
	return parsed, nil
}

// PrepareGraphics turns WebKitGTK's DMA-BUF renderer off unless the user has
// chosen: with NVIDIA's drivers it leaves the window blank. WebKit reads this
// from the process's own environment.
func PrepareGraphics(h host.Host) error {
	const name = "WEBKIT_DISABLE_DMABUF_RENDERER"
	if h.Getenv(name) != "" || runtime.GOOS != "linux" {
		return nil
	}
	return os.Setenv(name, "1")
}

// WebViewDir returns where WebView2 keeps its caches on Windows.
func WebViewDir(dataDir string) string { return filepath.Join(dataDir, "webview") }
