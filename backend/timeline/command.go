package timeline

import "regexp"

// CLI 2.1.358 lists a server's prompt as "/server:prompt (MCP)", records it as
// "/mcp__server__prompt", and takes either. The user reads and writes "/server›prompt".
var (
	enginePrompt = regexp.MustCompile(`^/(?:mcp__(\S+?)__|([\w-]+):(\S+) \(MCP\))`)
	plainPrompt  = regexp.MustCompile(`^/([^\s/›]+)›`)
)

// PlainCommand spells the command that a message begins with for the user.
func PlainCommand(text string) string { return enginePrompt.ReplaceAllString(text, "/${1}${2}›${3}") }

// EngineCommand reverses PlainCommand.
func EngineCommand(text string) string { return plainPrompt.ReplaceAllString(text, "/mcp__${1}__") }
