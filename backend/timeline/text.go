package timeline

import (
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// How much of an item a page of a chat carries.
const (
	maxAnswerBytes = 1 << 20
	maxPromptBytes = 16 << 10
	maxDetailBytes = 4 << 10
	maxDiffLines   = 200
)

// Clipped returns the item cut to a size that is quick to send and draw. A
// tool's input stays valid JSON.
func (item Item) Clipped() Item {
	clip := func(text string, limit int) string {
		item.Truncated = item.Truncated || len(text) > limit
		return head(text, limit)
	}
	if item.Kind == KindAnswer {
		item.Text = clip(item.Text, maxAnswerBytes)
	} else {
		item.Text = clip(item.Text, maxPromptBytes)
	}
	if item.Notice != nil {
		notice := *item.Notice
		notice.Text = clip(notice.Text, maxPromptBytes)
		item.Notice = &notice
	}
	if item.Tool == nil {
		return item
	}
	tool := *item.Tool
	item.Tool = &tool
	tool.Subject = clip(tool.Subject, maxDetailBytes)
	tool.Description = clip(tool.Description, maxDetailBytes)
	tool.Output = clip(tool.Output, maxDetailBytes)
	if len(tool.Structured) > maxPromptBytes {
		tool.Structured, item.Truncated = "", true
	}
	if read := tool.Action == ActionPlan || tool.Action == ActionQuestion; !read && len(tool.Input) > maxDetailBytes {
		tool.Input, item.Truncated = clipArguments(tool.Input), true
	}
	if tool.Diff != nil {
		diff := Diff{Added: tool.Diff.Added, Removed: tool.Diff.Removed}
		room := maxDiffLines
		for _, hunk := range tool.Diff.Hunks {
			kept := Hunk{OldStart: hunk.OldStart, NewStart: hunk.NewStart}
			for _, line := range hunk.Lines[:min(room, len(hunk.Lines))] {
				kept.Lines = append(kept.Lines, clip(line, maxDetailBytes))
			}
			item.Truncated = item.Truncated || len(hunk.Lines) > room
			if room -= len(kept.Lines); len(kept.Lines) > 0 {
				diff.Hunks = append(diff.Hunks, kept)
			}
		}
		tool.Diff = &diff
	}
	return item
}

func clipArguments(input string) string {
	const maxArgumentBytes, maxArguments = 1 << 10, 32
	arguments := map[string]any{}
	gjson.Parse(input).ForEach(func(name, value gjson.Result) bool {
		if len(value.Raw) <= maxArgumentBytes {
			arguments[name.Str] = jsontext.Value(value.Raw)
		} else {
			arguments[name.Str] = head(value.String(), maxArgumentBytes) + "…"
		}
		return len(arguments) < maxArguments
	})
	clipped, err := json.Marshal(arguments, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return "{}"
	}
	return string(clipped)
}

// head returns at most limit bytes of text, without splitting a character.
func head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Words returns the text by which the item can be found.
func (item Item) Words() string {
	parts := []string{item.Text}
	for _, media := range item.Media {
		parts = append(parts, media.Name)
	}
	if item.Notice != nil {
		parts = append(parts, item.Notice.Text)
	}
	if item.Tool != nil {
		parts = append(appendValues(parts, gjson.Parse(item.Tool.Input), 0), item.Tool.Output)
	}
	return joinLines(parts...)
}

// appendValues adds the strings and numbers in a JSON value, without its keys and escapes.
func appendValues(parts []string, value gjson.Result, depth int) []string {
	const maxDepth = 8
	switch {
	case value.Type == gjson.String || value.Type == gjson.Number:
		return append(parts, value.String())
	case value.Type != gjson.JSON:
		return parts
	case depth == maxDepth:
		return append(parts, strings.TrimSpace(value.Raw))
	}
	value.ForEach(func(_, member gjson.Result) bool {
		parts = appendValues(parts, member, depth+1)
		return true
	})
	return parts
}
