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
	return []any{&api.Safety{Sandbox: c.Sandbox, History: c.History}}
}
