// Package claude runs the Claude Code CLI and speaks its stream-json protocol.
package claude

// Engine is a running CLI.
type Engine struct{}
