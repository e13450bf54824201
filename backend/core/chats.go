package core

import (
	"deskhand/backend/chat"
	"deskhand/backend/event"
	"deskhand/backend/usage"
)

func (c *Core) openChats() (err error) {
	c.Chats, err = chat.NewManager(chat.Deps{
		Host: c.Host, Publish: c.Bus.Publish,
		History: c.History, Importer: c.Importer,
		Account: c.Account, Install: c.Install, MaySpend: c.Meter.Allow, Practice: c.Practice.Credential,
		Sandbox: c.Sandbox, Policy: c.Policy,
		Attachments: c.Attachments, Checkpoints: c.Checkpoints, Extensions: c.Extensions,
	})
	if err != nil {
		return err
	}
	c.onClose(c.Chats.Close)
	c.Bus.Subscribe(c.Chats.Notice)
	c.Bus.Subscribe(func(e event.Event) {
		if limit, ok := e.(chat.LimitReported); ok {
			c.Meter.ReportPlanLimit(usage.PlanLimit(limit))
		}
	})
	return nil
}
