package window

import (
	"os"
	"path/filepath"
	"runtime"

	"deskhand/backend/host"
)

// webKitSettings are for WebKitGTK, which reads them from the environment.
var webKitSettings = map[string]string{
	// With NVIDIA's drivers, this renderer leaves the window blank.
	"WEBKIT_DISABLE_DMABUF_RENDERER": "1",
	// Left alone, JavaScriptCore 2.50 lets old garbage grow by hundreds of megabytes
	// before it collects any, the more so on a computer with 16 GB or over.
	// The first brings its timer forward; the others bound the growth when that is not set.
	"JSC_percentCPUPerMBForFullTimer": "0.0025",
	"JSC_forceRAMSize":                "2147483648",
	"JSC_smallHeapGrowthFactor":       "1.6",
}

// PrepareWebView sets WebKitGTK up, apart from what the user has chosen themselves.
func PrepareWebView(h host.Host) error {
	for name, value := range webKitSettings {
		if runtime.GOOS != "linux" || h.Getenv(name) != "" {
			continue
		}
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}

// WebViewDir returns where WebView2 keeps its caches on Windows.
func WebViewDir(dataDir string) string { return filepath.Join(dataDir, "webview") }
