//go:build linux

package faults

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"deskhand/backend/chat"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// The tests here were each a random seed's failure first. All end with the checks that follow every fault.

// appendPrompt writes to the only transcript as an engine would, after a line that may be torn.
func (o *ordeal) appendPrompt(id, follows timeline.ItemID, text string, at time.Time) {
	path := o.glob(o.ClaudeDir, "projects", "*", "*.jsonl")[0]
	o.write(path, read(path)+"\n"+dump(map[string]any{
		"type": "user", "uuid": id, "parentUuid": follows, "isSidechain": false, "timestamp": at.UTC(),
		"sessionId": strings.TrimSuffix(filepath.Base(path), ".jsonl"), "cwd": o.folder,
		"message": map[string]string{"role": "user", "content": text},
	})+"\n")
}

// The engine gets past a gap by itself only if the lines round it are seconds apart.
func TestTheModelRemembersWhatCameBeforeALostLine(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.quit()
		const id, lost = "5c1f0e1a-0000-4000-8000-000000000001", "5c1f0e1a-0000-4000-8000-000000000002"
		text := o.compose()
		o.appendPrompt(id, lost, text, time.Now().Add(time.Minute))
		o.chat.accepted = append(o.chat.accepted, text)
		o.relaunch()
		o.resume()
	})
}

// The engine drops what it cannot write, and says nothing.
func TestAFullDiskNeitherLosesNorRepeatsAMessage(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		first := o.sent + 1
		for range 3 {
			o.must(o.send(chat.DeliverNext, scripted.Step{Hold: "full", Long: 9000}))
		}
		o.until("the first message to be stored", func() bool { return len(o.prompts(o.chat.id)) == first })
		o.fill(o.system, 0)
		o.model.Release("full")
		outbox := o.awaitRest().Outbox
		o.mend(o.system)
		if len(outbox) != 2 || slices.ContainsFunc(outbox, func(m chat.Message) bool { return m.Stage != chat.StageUnsent }) {
			o.t.Fatalf("two messages should wait to be sent again: %s", dump(outbox))
		}

		// A write that fails half-way can leave one of them in the transcript, unreported.
		o.appendPrompt(outbox[0].ID, o.prompts(o.chat.id)[first-1].ID, outbox[0].Draft.Text, time.Now())
		o.check()
	})
}
