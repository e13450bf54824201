package core

import (
	"deskhand/backend/account"
	"deskhand/backend/api"
	"deskhand/backend/install"
	"deskhand/backend/network"
	"deskhand/backend/usage"
	"deskhand/backend/window"
)

type setupParts struct {
	Network *network.Settings
	Install *install.Service
	Account *account.Service
	Meter   *usage.Meter
	Window  *window.Service
}

func (c *Core) openSetup() (err error) {
	if c.Network, err = network.Open(c.Host, c.Bus.Publish); err != nil {
		return err
	}
	if c.Install, err = install.Open(c.Host, c.Network, c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.Install.Close)
	if c.Window, err = window.Open(c.Host, c.Bus.Publish, c.busyChats); err != nil {
		return err
	}
	if c.Meter, err = usage.Open(c.Host, c.History, c.Bus.Publish); err != nil {
		return err
	}
	c.Account, err = account.Open(c.Host, c.Install, c.Bus.Publish)
	return err
}

func (c *Core) setupServices() []any {
	return []any{
		&api.Account{Account: c.Account},
		&api.Setup{Desktop: c.Desktop, Install: c.Install, Network: c.Network},
		&api.Usage{Desktop: c.Desktop, Meter: c.Meter},
		&api.Window{Desktop: c.Desktop, Window: c.Window},
	}
}

func (c *Core) busyChats() int { return 0 }
