//go:build linux

package faults

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"deskhand/backend/chat"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// The tests here pin cases that a random seed seldom meets. All end with the checks that follow every fault.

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
func TestAFullDiskLosesNoAnswerAndRepeatsNoMessage(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		// Longer than the room in a file's last block, which even a full disk has.
		padding := strings.Repeat(" and so on", 900)
		const looking, found = "Looking", "Found it"
		look := scripted.Call("Read", map[string]any{"file_path": filepath.Join(o.folder, "page-7.txt")})
		look.Text, look.Hold = looking+padding, "full"
		first := o.sent + 1
		o.must(o.send(chat.DeliverNext, look, scripted.Say(found+padding)))
		for range 2 {
			o.must(o.send(chat.DeliverNext, scripted.Say("That too.")))
		}
		o.until("the first message to be stored", func() bool { return len(o.prompts(o.chat.id)) == first })
		o.fill(o.system, 0)
		o.model.Release("full")
		state := o.awaitRest()
		if len(state.Outbox) != 2 || state.Problem == nil || len(state.Streams) != 2 {
			o.t.Fatalf("the answers should stay in view, and two messages wait: %s", dump(state))
		}
		asked := len(o.model.Requests(scripted.KindMain))
		o.must(o.app.do("Chats.Retry", o.chat.id))
		if state = o.awaitRest(); state.Problem == nil || len(o.model.Requests(scripted.KindMain)) > asked {
			o.t.Fatalf("nothing should be sent while the disk is full: %s", dump(state))
		}
		o.mend(o.system)
		o.check()

		requests := o.model.Requests(scripted.KindMain)
		for who, text := range map[string]string{"chat": dump(o.items(o.chat.id)), "model": string(requests[len(requests)-1].Body)} {
			order := []int{strings.Index(text, looking), strings.Index(text, "Page 7"), strings.Index(text, found), strings.Index(text, "That too.")}
			if order[0] < 0 || !slices.IsSorted(order) || strings.Count(text, found) != 1 {
				o.t.Errorf("the %s should have the whole turn once and in order, but has its parts at %v", who, order)
			}
		}
	})
}

// A write that fails half-way can leave a message in the transcript, unreported.
func TestTryingAgainOnAFullDiskRepeatsNoMessage(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.must(o.send(chat.DeliverNext, scripted.Step{Hold: "never"}))
		o.must(o.send(chat.DeliverNext, scripted.Say("That too.")))
		o.until("the first message to be stored", func() bool { return len(o.prompts(o.chat.id)) == o.sent-1 })
		o.signalEngines(syscall.SIGKILL)
		waiting := o.awaitRest().Outbox[0]
		follows := o.prompts(o.chat.id)[o.sent-2].ID

		// A lock stands in for the lack of room, since it ends at an exact moment: just after Retry has looked.
		db := o.connect("history.db", "_txlock=immediate")
		lock, err := db.BeginTx(o.t.Context(), nil)
		o.must(err)
		o.appendPrompt(waiting.ID, follows, waiting.Draft.Text, time.Now())
		o.must(o.app.do("Chats.Retry", o.chat.id))
		o.must(errors.Join(lock.Rollback(), db.Close()))
		o.check()
	})
}

func TestWorkGoesOnAfterTheClockJumps(t *testing.T) {
	isolate(t, 1, func(o *ordeal) {
		o.round(sending, clockJump, 1)
		o.round(rewinding, clockJump, 0)
	})
}
