package story

import (
	"strings"
	"testing"

	"deskhand/backend/chat"
	"deskhand/backend/event"
	"deskhand/backend/scripted"
)

// The page shows a finished stream's text in place of a long stored answer.
func TestAStreamIsWholeBeforeItIsCalledFinished(t *testing.T) {
	t.Parallel()
	app := Launch(t)
	app.NewChat(app.Folder("work")).Send("Write a lot", scripted.Step{Long: 20_000}).AwaitIdle()
	app.Until("the turn's end", func() bool { return len(Events[chat.TurnEnded](app)) > 0 })

	var text strings.Builder
	for _, each := range Events[event.Event](app) {
		if delta, ok := each.(chat.Delta); ok {
			text.WriteString(delta.Text)
		}
		if changed, ok := each.(chat.Changed); ok && len(changed.State.Streams) > 0 && changed.State.Streams[0].Item != "" {
			break
		}
	}
	if !strings.HasSuffix(text.String(), scripted.LongEnd) {
		t.Errorf("only %d bytes had been sent, without the answer's end", text.Len())
	}
}
