package install

import "golang.org/x/mod/semver"

const (
	// Pinned is the engine that Deskhand is tested with, and downloads.
	Pinned = "2.1.358"
	// Oldest is the oldest engine that Deskhand runs.
	Oldest = "2.1.328"

	releasesURL = "https://downloads.claude.ai/claude-code-releases"
)

// release is one system's build of the pinned engine.
type release struct {
	platform string
	bytes    int64
	sha256   string
}

// releases holds the pinned engine's published sizes and checksums, by GOOS and
// GOARCH. A test compares them with the manifest in the pinned npm package.
var releases = map[string]release{
	"darwin/arm64":  {"darwin-arm64", 339743312, "82c0947e258f28cc8531d6d37fb367f06f2731c9bc06368a54038250c34b8d89"},
	"darwin/amd64":  {"darwin-x64", 318247952, "eecc86ad5372e942031159798bd6a37d2652a57fc750fabde95469ee72310870"},
	"linux/arm64":   {"linux-arm64", 350676552, "8e28298e689f84b8fbe66f09ecf9acade601a50383a2bf4631bb33dd1c21c401"},
	"linux/amd64":   {"linux-x64", 326460080, "b4867406bbf4053e627d466a46dde08b509962e4f0cd240deefc08ed440617d5"},
	"windows/arm64": {"win32-arm64", 348887200, "bc9602da2682680a21fdd6452c4abf99551d1cb2b119401a739c87b6fb370c1e"},
	"windows/amd64": {"win32-x64", 328540832, "3aa9da6362ba934b2fd096415918aab8281aa8c9d0fd03341477de9fbfaf5454"},
}

func older(a, b string) bool { return semver.Compare("v"+a, "v"+b) < 0 }

func binaryName(goos string) string {
	if goos == "windows" {
		return "claude.exe"
	}
	return "claude"
}
