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

	// JavaScriptCore 2.50 can let old garbage grow without end. Its timer for young garbage keeps
	// the heap under the size that starts a full collection, and its timer for those stops after
	// one that freed nothing. So the first timer is off, and the second comes sooner.
	"JSC_percentCPUPerMBForEdenTimer": "0.000000001",
	"JSC_percentCPUPerMBForFullTimer": "0.0025",
	// A smaller heap to begin with, and slower growth, which is steepest with 16 GB or more.
	"JSC_largeHeapSize":         "16777216",
	"JSC_smallHeapGrowthFactor": "1.75",
	"JSC_forceRAMSize":          "2147483648",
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
