package timeline

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// bridgeSubtype marks a line that stands in for lost ones. It means nothing to a [Reader].
const bridgeSubtype = "deskhand_bridge"

// Gaps finds where a main transcript has lost lines. An engine drops what it
// cannot write, as on a full disk, and goes on. When it resumes, it follows the
// lines back from the last, and forgets all that lies before a missing one.
type Gaps struct {
	known map[string]bool
	last  string
	gaps  []gap
}

// gap lies between the line after and a line that follows missing.
type gap struct{ after, missing, session, timestamp string }

// Add takes the transcript's next line.
func (g *Gaps) Add(line string) {
	rec := parse(line)
	id, follows := rec["uuid"].Str, rec["parentUuid"].Str
	if id == "" || rec["isSidechain"].Bool() || !isWhole(line) {
		return
	}
	if g.known == nil {
		g.known = map[string]bool{}
	}
	if follows != "" && !g.known[follows] {
		g.gaps = append(g.gaps, gap{g.last, follows, rec["sessionId"].Str, rec["timestamp"].Str})
	}
	if id = strings.Clone(id); rec["subtype"].Str != bridgeSubtype {
		g.last = id
	}
	g.known[id] = true
}

// Bridges returns the lines that close the gaps, to be added at the transcript's end.
func (g *Gaps) Bridges() (lines []byte) {
	var session string
	for _, gap := range g.gaps {
		if !g.known[gap.missing] && gap.after != "" {
			session = gap.session
			lines = appendLine(lines, map[string]any{
				"type": "system", "subtype": bridgeSubtype, "isMeta": true, "isSidechain": false,
				"uuid": gap.missing, "parentUuid": gap.after, "sessionId": session, "timestamp": gap.timestamp,
			})
		}
		g.known[gap.missing] = true
	}
	if len(lines) > 0 { // The engine would take the last bridge for the conversation's end.
		lines = appendLine(lines, map[string]any{"type": "last-prompt", "leafUuid": g.last, "sessionId": session})
	}
	return lines
}

// appendLine adds nothing for fields that are not JSON.
func appendLine(lines []byte, fields map[string]any) []byte {
	line, err := json.Marshal(fields, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		return lines
	}
	return append(append(lines, line...), '\n')
}
