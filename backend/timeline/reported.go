package timeline

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Reported is a line of the main thread as a running engine reported it.
type Reported struct {
	UUID string
	// Frame is the "assistant" or "user" frame. It is empty for a prompt, which cannot be made from one.
	Frame string
	AtMs  int64
}

// Ending returns the lines that the transcript lacks at its end. It stops at a
// prompt that is lost: that is sent again, and answered afresh.
func (g *Gaps) Ending(session, folder string, reported []Reported) (lines []byte) {
	for i, line := range slices.Backward(reported) {
		if g.known[line.UUID] || slices.ContainsFunc(g.gaps, func(gap gap) bool { return gap.missing == line.UUID }) {
			reported = reported[i+1:]
			break
		}
	}
	follows := g.last
	for _, line := range reported {
		if line.Frame == "" || follows == "" {
			break
		}
		frame := gjson.Parse(line.Frame)
		lines = appendLine(lines, map[string]any{
			"type": frame.Get("type").Str, "uuid": line.UUID, "parentUuid": follows, "isSidechain": false,
			"sessionId": session, "cwd": folder, "timestamp": time.UnixMilli(line.AtMs).UTC().Format("2006-01-02T15:04:05.000Z"),
			"message": raw(frame, "message"), "toolUseResult": raw(frame, "tool_use_result"), "isAbortedMidStream": frame.Get("aborted").Bool(),
		})
		follows = line.UUID
	}
	return lines
}

func raw(frame gjson.Result, name string) jsontext.Value {
	return jsontext.Value(cmp.Or(frame.Get(name).Raw, "null"))
}
