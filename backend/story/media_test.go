package story

import (
	"slices"
	"testing"

	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

func TestTheTurnGoesOnAfterTenMegabytesOfOutput(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	c := app.NewChat(app.Folder("Trip"))
	c.Send("List every fare", scripted.Bash("yes 'fare 12.50' | head -c 10000000"), scripted.Say("Listed.")).AwaitIdle()
	if answers := c.Texts(timeline.KindAnswer); !slices.Contains(answers, "Listed.") {
		t.Errorf("the answers are %q", answers)
	}
	if shown := len(dump(c.LastTool())); shown > 100_000 {
		t.Errorf("the window is sent %d bytes", shown)
	}
}
