package practice

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"deskhand/backend/scripted"
)

// language holds everything that the model says, as JSON.
type language string

var (
	//go:embed lines/en.json
	english language
	//go:embed lines/zh.json
	chinese language
)

func (l language) line(name string) string { return gjson.Get(string(l), name).Str }

var reminders = regexp.MustCompile(`(?s)<system-reminder>.*?</system-reminder>`)

// languageOf answers in the language of the user's first message.
func languageOf(messages []scripted.Message) language {
	first := slices.IndexFunc(messages, func(m scripted.Message) bool { return m.Role == "user" })
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	if first >= 0 && strings.ContainsFunc(reminders.ReplaceAllString(messages[first].Text, ""), isHan) {
		return chinese
	}
	return english
}
