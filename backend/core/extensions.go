package core

import (
	"slices"

	"deskhand/backend/api"
	"deskhand/backend/chat"
	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/extension"
	"deskhand/backend/sandbox"
)

type extensionsParts struct {
	Extensions *extension.Service
}

func (c *Core) openExtensions() (err error) {
	c.Extensions, err = extension.Open(c.Host, extensionGuard{c.Sandbox}, c.Bus.Publish)
	if err == nil {
		c.Sandbox.Contribute(c.extensionExceptions)
	}
	return err
}

func (c *Core) extensionsServices() []any {
	c.Extensions.Engines = c.Chats
	c.Bus.Subscribe(func(e event.Event) {
		switch e.(type) {
		case chat.TurnEnded, sandbox.Changed:
			c.Extensions.Recheck()
		}
	})
	c.onClose(c.Extensions.Close) // before the chats, whose engine it borrows
	return []any{&api.Extensions{Service: c.Extensions, Desktop: c.Desktop, WithEngine: c.Chats.WithEngine}}
}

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
