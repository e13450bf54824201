package practice

import (
	_ "embed"
	"strings"

	"github.com/tidwall/gjson"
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

// languageOf returns the lines for a tag such as "zh". English stands in for the rest.
func languageOf(tag string) language {
	if tag == "zh" {
		return chinese
	}
	return english
}

// says reports whether text holds the named line in any language, as that can change during a chat.
func says(text, name string) bool {
	return strings.Contains(text, english.line(name)) || strings.Contains(text, chinese.line(name))
}
