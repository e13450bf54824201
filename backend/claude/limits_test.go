//go:build unix

package claude

import (
	"errors"
	"strings"
	"testing"
)

func TestADeepFrameIsCutAndAnEndlessOneEndsTheEngine(t *testing.T) {
	t.Parallel()
	engine, r := start(t, fakeEngine(t, `repeat() { head -c 1000000 /dev/zero | tr '\0' "$1"; }
		printf '{"type":"prompt_suggestion","suggestion":"deep","more":'; repeat '['; repeat ']'; echo '}'
		echo '{"type":"prompt_suggestion","suggestion":"next"}'; exec cat /dev/zero`))
	if got := next[Suggestion](t, r).Text + " " + next[Suggestion](t, r).Text; got != "deep next" {
		t.Errorf("got %q", got)
	}
	<-engine.Done()
	if err := engine.Err(); !errors.Is(err, ErrExited) || !strings.Contains(err.Error(), "256 MB") {
		t.Errorf("Err() = %v", err)
	}
}
