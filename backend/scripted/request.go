package scripted

import (
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Kind tells the conversation's own requests from those that the engine makes
// on the side.
type Kind string

// The kinds of request.
const (
	KindMain         Kind = "main"
	KindSubagent     Kind = "subagent"
	KindSuggestion   Kind = "suggestion"
	KindCompact      Kind = "compact"
	KindAgentSummary Kind = "agent_summary"
	KindToolSummary  Kind = "tool_summary"
	KindTitle        Kind = "title"
	// KindSide is any other call of the model that offers it no tools.
	KindSide Kind = "side"
	// KindOther is a request that does not call the model, such as the list of models.
	KindOther Kind = "other"
)

// Request is one HTTP request as the server received it.
type Request struct {
	At     time.Time
	Kind   Kind
	Path   string
	Model  string
	Header http.Header
	Body   []byte
}

// Message is one entry of a request's conversation.
type Message struct {
	Role string
	// Text joins the message's text blocks.
	Text    string
	Results []ToolResult
}

// ToolResult is what the model was told about one of its tool calls.
type ToolResult struct {
	Text    string
	IsError bool
}

// Key returns the API key or bearer token that the request carried.
func (r Request) Key() string {
	if key := r.Header.Get("X-Api-Key"); key != "" {
		return key
	}
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// Messages returns the conversation that the model was shown, oldest first.
func (r Request) Messages() []Message {
	var messages []Message
	for _, entry := range gjson.GetBytes(r.Body, "messages").Array() {
		content := entry.Get("content")
		message := Message{Role: entry.Get("role").Str, Text: textOf(content)}
		for _, block := range content.Get(`#(type=="tool_result")#`).Array() {
			message.Results = append(message.Results, ToolResult{
				Text:    textOf(block.Get("content")),
				IsError: block.Get("is_error").Bool(),
			})
		}
		messages = append(messages, message)
	}
	return messages
}

// textOf reads content, which is either a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, text := range content.Get("#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n")
}

var compactPattern = regexp.MustCompile(`detailed summary of (the|this) conversation`)

// classify knows side requests by their wording in CLI 2.1.328 to 2.1.358.
func classify(r Request) Kind {
	if r.Path != messagesPath {
		return KindOther
	}
	var last string
	for _, message := range r.Messages() {
		if message.Role == "user" {
			last = message.Text
		}
	}
	switch {
	case strings.Contains(last, "[SUGGESTION MODE"):
		return KindSuggestion
	case compactPattern.MatchString(last):
		return KindCompact
	case strings.Contains(last, "most recent action in 3-5 words"):
		return KindAgentSummary
	case gjson.GetBytes(r.Body, "output_config.format.schema.properties.title").Exists():
		return KindTitle
	case strings.Contains(gjson.GetBytes(r.Body, "system").Raw, "Write a short summary label"):
		return KindToolSummary
	case !gjson.GetBytes(r.Body, "tools.0").Exists():
		return KindSide
	case r.Header.Get("X-Claude-Code-Agent-Id") != "":
		return KindSubagent
	default:
		return KindMain
	}
}
