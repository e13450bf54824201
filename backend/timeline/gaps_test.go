package timeline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestOnlyLostLinesAreBridgedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	line := func(id, follows string) string {
		return fmt.Sprintf(`{"type":"user","uuid":%q,"parentUuid":%q}`+"\n", id, follows)
	}
	bridges := func(transcript string) string {
		var gaps Gaps
		for line := range strings.Lines(transcript) {
			gaps.Add(line)
		}
		return string(gaps.Bridges())
	}
	for transcript, want := range map[string][]string{
		line("a", "") + line("b", "a") + line("c", "a"):                  nil,
		line("a", "in another file") + line("b", "in another file"):      nil,
		line("a", "") + line("c", "b") + line("b", "a"):                  nil,
		line("a", "") + line("c", "b") + line("d", "b") + line("f", "e"): {"a b", "d e", " f"},
		line("a", "") + line("b", "a")[:30] + "\n" + line("c", "b"):      {"a b", " c"},
	} {
		added := bridges(transcript)
		var got []string
		for line := range strings.Lines(added) {
			got = append(got, gjson.Get(line, "parentUuid").Str+" "+gjson.Get(line, "uuid").Str+gjson.Get(line, "leafUuid").Str)
			if e := new(Reader).Read(line); e.UUID != "" || len(e.Items) > 0 {
				t.Errorf("a bridge reads as %+v", e)
			}
		}
		if again := bridges(transcript + added); !slices.Equal(got, want) || again != "" {
			t.Errorf("%sgot %q and then %q, want %q", transcript, got, again, want)
		}
	}
}
