package timeline

import "regexp"

// The engine calls a server's prompt "/mcp__server__prompt". The user reads and writes "/server›prompt".
var (
	enginePrompt = regexp.MustCompile(`^/mcp__(\S+?)__`)
	plainPrompt  = regexp.MustCompile(`^/([^\s/›]+)›`)
)

// PlainCommand spells the command that a message begins with for the user.
func PlainCommand(text string) string { return enginePrompt.ReplaceAllString(text, "/${1}›") }

// EngineCommand reverses PlainCommand.
func EngineCommand(text string) string { return plainPrompt.ReplaceAllString(text, "/mcp__${1}__") }
