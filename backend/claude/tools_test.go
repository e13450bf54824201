package claude

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

func TestSettingAFieldLeavesTheOthersAsTheyAre(t *testing.T) {
	for input, id := range map[string]string{`{"id":12345678901234567891,"on":false}`: "12345678901234567891", `null`: ""} {
		changed := gjson.ParseBytes(WithField(jsontext.Value(input), "on", true))
		if !changed.Get("on").Bool() || changed.Get("id").Raw != id {
			t.Errorf("%s became %s", input, changed.Raw)
		}
	}
}
