package core

import (
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/sandbox"
)

// extensionExceptions lists the programs that extensions run outside the sandbox.
func (c *Core) extensionExceptions() []sandbox.Exception {
	var exceptions []sandbox.Exception
	for _, program := range c.Extensions.Programs() {
		kind := sandbox.ExceptionHook
		if program.IsServer {
			kind = sandbox.ExceptionServer
		}
		exceptions = append(exceptions, sandbox.Exception{
			Kind: kind, Subject: program.Command, Source: sandbox.SourceExtension, Folder: program.Folder,
		})
	}
	return exceptions
}

// extensionGuard grants tools only to servers of the source that ours have.
type extensionGuard struct{ *sandbox.Service }

func grant(server, tool string) sandbox.Grant {
	return sandbox.Grant{Source: claude.MCPSourceDynamic, Server: server, Tool: tool}
}

func (g extensionGuard) ToolAllowed(server, tool string) bool {
	return slices.Contains(g.AllowedTools(), grant(server, tool))
}

func (g extensionGuard) AllowTool(server, tool string, allowed bool) error {
	if allowed {
		return g.Service.AllowTool(grant(server, tool))
	}
	return g.ForgetTool(grant(server, tool))
}
