package core

import (
	"deskhand/backend/api"
	"deskhand/backend/files"
)

// services lists all that the page can call.
func (c *Core) services() []any {
	return []any{
		&api.Account{Account: c.Account},
		&api.Chats{Manager: c.Chats},
		&api.Checkup{Desktop: c.Desktop, Checkup: c.Checkup},
		&api.Composer{Drafts: c.Drafts, Attachments: c.Attachments, Index: &files.Index{}},
		&api.Damage{Desktop: c.Desktop, DataDir: c.Host.DataDir},
		&api.Data{Desktop: c.Desktop, Backup: c.Backup},
		&api.Extensions{Service: c.Extensions, Desktop: c.Desktop, WithEngine: c.Chats.WithEngine},
		&api.History{Store: c.History, Importer: c.Importer},
		&api.Library{Desktop: c.Desktop, Store: c.History, Importer: c.Importer, Library: c.Library, View: c.sidebar},
		&api.Practice{Samples: c.Practice, Chats: c.Chats},
		&api.Previews{Folders: c.Chats.Folders, Desktop: c.Desktop},
		&api.Safety{Sandbox: c.Sandbox, History: c.History},
		&api.Setup{Desktop: c.Desktop, Install: c.Install, Network: c.Network},
		&api.Shell{Desktop: c.Desktop, Home: c.Host.Home},
		&api.Undo{Rewind: c.Rewind},
		&api.Usage{Desktop: c.Desktop, Meter: c.Meter},
		c.windowService(),
	}
}

func (c *Core) windowService() *api.Window { return &api.Window{Window: c.Window} }
