package core

import (
	"context"

	"deskhand/backend/account"
	"deskhand/backend/api"
	"deskhand/backend/backup"
	"deskhand/backend/checkup"
	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/install"
	"deskhand/backend/network"
	"deskhand/backend/sandbox"
	"deskhand/backend/usage"
	"deskhand/backend/window"
)

type setupParts struct {
	Network *network.Settings
	Install *install.Service
	Account *account.Service
	Meter   *usage.Meter
	Window  *window.Service
	Checkup *checkup.Service
	Backup  *backup.Service
}

func (c *Core) openSetup() (err error) {
	if c.Network, err = network.Open(c.Host, c.Bus.Publish); err != nil {
		return err
	}
	if c.Install, err = install.Open(c.Host, c.Network, c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.Install.Close)
	if c.Window, err = window.Open(c.Host, c.Bus.Publish, func() int { return len(c.Chats.Activity()) }); err != nil {
		return err
	}
	if c.Meter, err = usage.Open(c.Host, c.History, c.Bus.Publish); err != nil {
		return err
	}
	c.Account, err = account.Open(c.Host, c.Install, c.Bus.Publish)
	return err
}

func (c *Core) setupServices() []any {
	c.Checkup = &checkup.Service{
		Host: c.Host, Install: c.Install, Account: c.Account,
		Sandbox:   c.sandboxState,
		Installed: func() { c.Bus.Publish(sandbox.Changed{}) },
	}
	c.Backup = &backup.Service{
		Host: c.Host, History: c.History,
		Restart: func(step func() error) error { return c.Window.Frame().Restart(step) },
		Secrets: []func(context.Context) error{
			c.Account.RemoveAll, c.Extensions.ForgetSecrets,
			func(ctx context.Context) error { return c.Network.SetProxy(ctx, "") },
		},
	}
	c.Bus.Subscribe(func(e event.Event) {
		if _, changed := e.(network.Changed); changed {
			c.Chats.Refresh()
		}
	})
	return []any{
		&api.Account{Account: c.Account},
		&api.Checkup{Desktop: c.Desktop, Checkup: c.Checkup},
		&api.Data{Desktop: c.Desktop, Backup: c.Backup},
		&api.Setup{Desktop: c.Desktop, Install: c.Install, Network: c.Network},
		&api.Usage{Desktop: c.Desktop, Meter: c.Meter},
		&api.Window{Desktop: c.Desktop, Window: c.Window},
	}
}

// sandboxState turns the sandbox on in an engine that belongs to no chat, and asks how that went.
func (c *Core) sandboxState(ctx context.Context) (state sandbox.State, err error) {
	err = c.Chats.Inspect(ctx, "", func(engine *claude.Engine) (err error) {
		if err = engine.ApplySettings(ctx, map[string]any{"sandbox": map[string]any{"enabled": true}}); err == nil {
			state, err = c.Sandbox.ReadState(ctx, engine)
		}
		return err
	})
	return state, err
}
