package chat

import (
	"testing"

	"pgregory.net/rapid"

	"deskhand/backend/claude"
)

// The engine does not say in which order its two kinds of news about a task come.
func TestTaskEndsRightInAnyOrderOfNews(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ending := rapid.SampledFrom([]string{"completed", "failed", "stopped"}).Draw(t, "ending")
		var all tasks
		own := []func(){
			func() { all.update(claude.Task{ID: "t", Type: "local_bash", Status: "running", ToolUseID: "call"}) },
			func() { all.update(claude.Task{ID: "t", Status: ending}) },
		}
		sets := []func(){
			func() { all.replaceBackground([]claude.Task{{ID: "t", Description: "Build"}}) },
			func() { all.replaceBackground(nil) },
		}
		for len(own)+len(sets) > 0 {
			from := &sets
			if len(sets) == 0 || len(own) > 0 && rapid.Bool().Draw(t, "own news first") {
				from = &own
			}
			(*from)[0]()
			*from = (*from)[1:]
		}
		if task := all.list[0]; len(all.list) != 1 || string(task.Status) != ending || task.Item != "call" || !task.Background || all.busy() {
			t.Fatalf("tasks = %+v", all.list)
		}
	})
}

func TestAmbientTasksAreNotBusy(t *testing.T) {
	var all tasks
	all.replaceBackground([]claude.Task{{ID: "t", Ambient: new(true)}})
	if all.busy() {
		t.Error("an ambient task counts as work")
	}
	all.replaceBackground([]claude.Task{{ID: "t"}})
	if !all.busy() {
		t.Error("a task that is no longer ambient does not count")
	}
}
