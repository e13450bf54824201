package chat

import (
	"reflect"
	"testing"

	"deskhand/backend/claude"
)

func TestANewModelKeepsOnlyTheChoicesThatItOffers(t *testing.T) {
	models := []claude.Model{
		{Value: "default", SupportsEffort: true, EffortLevels: []string{"high"}, AdaptiveThinking: true, FastMode: true},
		{Value: "plain"},
		{Value: "thinker", ThinkingOff: new(false)},
	}
	adaptive, budget, off := Thinking{Kind: ThinkingAdaptive}, Thinking{Kind: ThinkingBudget}, Thinking{Kind: ThinkingOff}
	for _, each := range []struct{ picked, want Setup }{
		{Setup{Effort: "high", Thinking: off, Fast: true}, Setup{Effort: "high", Thinking: off, Fast: true}},
		{Setup{Effort: "max", Thinking: budget}, Setup{Thinking: adaptive}},
		{Setup{Model: "plain", Effort: "high", Thinking: budget, Fast: true}, Setup{Model: "plain", Thinking: budget}},
		{Setup{Model: "thinker", Thinking: off}, Setup{Model: "thinker", Thinking: adaptive}},
		{Setup{Model: "unlisted", Effort: "max", Fast: true}, Setup{Model: "unlisted", Effort: "max", Fast: true}},
	} {
		if got := each.picked.fitted(models); !reflect.DeepEqual(got, each.want) {
			t.Errorf("%+v became %+v, want %+v", each.picked, got, each.want)
		}
	}
}
