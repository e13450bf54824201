package importer

import (
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// ourEntrypoint is how the engines that package claude starts describe themselves.
const ourEntrypoint = "sdk-ts"

// Terminal is a session that a program other than Deskhand has open.
type Terminal struct {
	Session string `json:"session"`
	Busy    bool   `json:"busy,omitzero"`
}

// TerminalOpened reports that another program has taken up a session that this app's engines have had.
type TerminalOpened struct {
	Session string `json:"session"`
}

// EventName implements event.Event.
func (TerminalOpened) EventName() string { return "terminal.opened" }

func (im *Importer) registry() string { return filepath.Join(im.host.ClaudeDir, "sessions") }

func (im *Importer) hold(session string) {
	im.mu.Lock()
	defer im.mu.Unlock()
	im.held[session] = true
}

// openElsewhere reads the file that each running engine keeps about itself.
// One that crashed leaves its file behind.
func (im *Importer) openElsewhere() map[string]Terminal {
	open := map[string]Terminal{}
	entries, _ := os.ReadDir(im.registry())
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(im.registry(), entry.Name()))
		if err != nil {
			continue
		}
		engine := gjson.ParseBytes(data)
		session, pid := engine.Get("sessionId").Str, int(engine.Get("pid").Int())
		im.mu.Lock()
		ours := im.held[session] && engine.Get("entrypoint").Str == ourEntrypoint
		im.mu.Unlock()
		if !ours && pid > 0 && isRunning(pid, engine.Get("procStart").Str) {
			open[session] = Terminal{Session: session, Busy: engine.Get("status").Str == "busy"}
		}
	}
	return open
}
