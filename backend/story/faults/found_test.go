//go:build linux

package faults

import (
	"slices"
	"testing"

	"deskhand/backend/chat"
	"deskhand/backend/scripted"
)

// The tests here were each a random seed's failure first. All end with the checks that follow every fault.

// The engine drops what it cannot write, and says nothing.
func TestAFullDiskCostsNeitherAMessageNorTheModelsMemory(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.must(o.send(chat.DeliverNext, scripted.Step{Hold: "full", Long: 9000}))
		o.must(o.send(chat.DeliverNext, scripted.Step{Long: 9000}))
		o.until("the first message to be stored", func() bool { return slices.Contains(joined(o.prompts(o.chat.id)), "Message 3.") })
		o.fill(o.system, 0)
		o.model.Release("full")
		o.awaitRest()
		o.mend(o.system)
		o.must(o.send(chat.DeliverNext, scripted.Say("There is room again.")))
		o.check()
	})
}
