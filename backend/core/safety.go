package core

import (
	"deskhand/backend/api"
	"deskhand/backend/approval"
	"deskhand/backend/sandbox"
)

type safetyParts struct {
	Sandbox *sandbox.Service
	Policy  *approval.Policy
}

func (c *Core) openSafety() (err error) {
	if c.Sandbox, err = sandbox.Open(c.Host, c.Bus.Publish); err != nil {
		return err
	}
	c.Policy = approval.NewPolicy(c.Host, c.Sandbox)
	return nil
}

func (c *Core) safetyServices() []any {
	c.Sandbox.Contribute(func() []sandbox.Exception {
		if launcher := c.Chats.Preferences().Launcher; launcher != "" {
			return []sandbox.Exception{{Kind: sandbox.ExceptionLauncher, Subject: launcher, Source: sandbox.SourceApp}}
		}
		return nil
	})
	return []any{&api.Safety{Sandbox: c.Sandbox, History: c.History}}
}
