package approval

import (
	"cmp"
	"regexp"

	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
)

// ErrWrongPattern means that an answer in a form does not fit its question's pattern.
var ErrWrongPattern = fault.New("extensions:wrongPattern")

// Check holds a filled-in form against the schema's patterns. They are a stranger's, and
// could stall the page, while here they take linear time. One that needs backtracking is
// left to the server.
func (e Elicitation) Check(form string) (err error) {
	answers := gjson.Parse(form).Map()
	gjson.Get(e.Schema, "properties").ForEach(func(name, question gjson.Result) bool {
		answer := answers[name.Str]
		pattern, unsupported := regexp.Compile(question.Get("pattern").Str)
		if unsupported == nil && answer.Type == gjson.String && !pattern.MatchString(answer.Str) {
			err = ErrWrongPattern.With("label", cmp.Or(question.Get("title").Str, name.Str))
		}
		return err == nil
	})
	return err
}
