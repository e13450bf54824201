//go:build linux

package faults

import (
	"slices"
	"testing"
	"time"

	"deskhand/backend/chat"
	"deskhand/backend/scripted"
)

// The tests here were each a random seed's failure first. All end with the checks that follow every fault.

// talkOnAFullDisk leaves the engine unable to write an answer, and the whole turn of a queued message.
func (o *ordeal) talkOnAFullDisk() {
	o.must(o.send(chat.DeliverNext, scripted.Step{Hold: "full", Long: 9000}))
	o.must(o.send(chat.DeliverNext, scripted.Step{Long: 9000}))
	o.until("the first message to be stored", func() bool { return slices.Contains(joined(o.prompts(o.chat.id)), "Message 3.") })
	o.fill(o.system, 0)
	o.model.Release("full")
	o.awaitRest()
	o.mend(o.system)
}

// The engine drops what it cannot write, and says nothing.
func TestAFullDiskCostsNeitherAMessageNorTheModelsMemory(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.talkOnAFullDisk()
		o.must(o.send(chat.DeliverNext, scripted.Say("There is room again.")))
		o.check()
	})
}

// A write that fails half-way leaves lines that the engine does not report.
func TestAMessageThatWasWrittenUnreportedIsNotSentAgain(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.talkOnAFullDisk()
		unsent, path := o.state().Outbox[0], o.glob(o.ClaudeDir, "projects", "*", "*.jsonl")[0]
		stored := o.prompts(o.chat.id)
		o.write(path, read(path)+"\n"+dump(map[string]any{
			"type": "user", "uuid": unsent.ID, "parentUuid": stored[len(stored)-1].ID, "timestamp": time.Now().UTC(),
			"message": map[string]string{"role": "user", "content": unsent.Draft.Text},
		})+"\n")
		o.check()
	})
}
