package timeline

import (
	"regexp"
	"strings"
)

// CLI 2.1.358 lists a server's prompt as "/server:prompt (MCP)", records it as
// "/mcp__server__prompt", and takes either. The user reads and writes "/server›prompt".
var (
	enginePrompt = regexp.MustCompile(`^/(?:mcp__(\S+?)__|([\w-]+):(\S+) \(MCP\))`)
	plainPrompt  = regexp.MustCompile(`^/([^\s/›]+)›`)
)

// The engine knows a mention of an agent as "@agent-name". The user reads and writes "@helper›name".
var (
	engineMention = regexp.MustCompile(`\B@agent-([\w:.-]+(?:\s|$))`)
	plainMention  = regexp.MustCompile(`\B@helper›`)
)

// plainMentions spells the agents that a message mentions for the user.
func plainMentions(text string) string {
	if !strings.Contains(text, "@agent-") { // every imported message comes through here
		return text
	}
	return engineMention.ReplaceAllString(text, "@helper›${1}")
}

// PlainCommand spells the command that a message begins with for the user.
func PlainCommand(text string) string { return enginePrompt.ReplaceAllString(text, "/${1}${2}›${3}") }

// EngineText spells a message's command and mentions as the engine takes them.
func EngineText(text string) string {
	return plainMention.ReplaceAllString(plainPrompt.ReplaceAllString(text, "/mcp__${1}__"), "@agent-")
}
