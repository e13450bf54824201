package core

import (
	"context"
	"log/slog"
	"path/filepath"

	"deskhand/backend/account"
	"deskhand/backend/approval"
	"deskhand/backend/backup"
	"deskhand/backend/chat"
	"deskhand/backend/checkpoint"
	"deskhand/backend/checkup"
	"deskhand/backend/claude"
	"deskhand/backend/draft"
	"deskhand/backend/extension"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/install"
	"deskhand/backend/library"
	"deskhand/backend/network"
	"deskhand/backend/practice"
	"deskhand/backend/rewind"
	"deskhand/backend/sandbox"
	"deskhand/backend/settings"
	"deskhand/backend/usage"
)

// openStorage opens what keeps conversations.
func (c *Core) openStorage() (err error) {
	if c.History, err = history.Open(filepath.Join(c.Host.DataDir, "history.db"), c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.History.Close)
	c.Importer = importer.New(c.History, c.Host, c.Bus.Publish)
	c.Attachments = files.NewStore(c.Host.DataDir)
	if c.Drafts, err = draft.Open(c.Host.DataDir, c.History, c.Attachments); err != nil {
		return err
	}
	c.Meter, err = usage.Open(c.Host, c.History, c.Bus.Publish)
	return err
}

// openCheckpoints also finishes what a crash left half done.
func (c *Core) openCheckpoints() error {
	store, err := checkpoint.Open(c.ctx, filepath.Join(c.Host.DataDir, "checkpoints.db"), checkpoint.DefaultLimits)
	if err != nil {
		return err
	}
	c.onClose(store.Close)
	if c.Checkpoints, err = rewind.NewRecorder(c.Host, store, c.History, c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.Checkpoints.Close)
	// A folder on an unplugged disk must not keep the app from starting.
	if err := c.Checkpoints.Recover(c.ctx); err != nil {
		slog.Error("recover an interrupted rewind", "error", err)
	}
	c.Checkpoints.ForgetDeleted()
	return nil
}

// openAccess opens what it takes to reach a model: an engine, a network and a credential.
func (c *Core) openAccess() (err error) {
	if c.Network, err = network.Open(c.Host, c.Bus.Publish); err != nil {
		return err
	}
	if c.Install, err = install.Open(c.Host, c.Network, c.Bus.Publish); err != nil {
		return err
	}
	c.onClose(c.Install.Close)
	c.Practice = practice.New(c.Host, func() string { return c.Window.Language() })
	c.onClose(func() error { c.Practice.Close(); return nil })
	c.Account, err = account.Open(c.Host, c.Install, c.Bus.Publish)
	return err
}

// openChats opens live chats, and what bounds and extends them.
func (c *Core) openChats() (err error) {
	if c.Sandbox, err = sandbox.Open(c.Host, c.Bus.Publish); err != nil {
		return err
	}
	c.Policy = approval.NewPolicy(c.Host, c.Sandbox)
	if c.Extensions, err = extension.Open(c.Host, extensionGuard{c.Sandbox}, c.Bus.Publish); err != nil {
		return err
	}
	c.Chats, err = chat.NewManager(chat.Deps{
		Host: c.Host, Publish: c.Bus.Publish,
		History: c.History, Importer: c.Importer, Attachments: c.Attachments, Checkpoints: c.Checkpoints,
		Account: c.Account, Install: c.Install, MaySpend: c.Meter.Allow, Practice: c.Practice.Credential,
		Sandbox: c.Sandbox, Policy: c.Policy, Extensions: c.Extensions,
	})
	if err != nil {
		return err
	}
	c.onClose(c.Chats.Close)
	c.Extensions.Engines = c.Chats
	c.onClose(c.Extensions.Close)
	c.Sandbox.Contribute(c.extensionExceptions)
	c.Sandbox.Contribute(c.launcherException)
	return nil
}

// openScreens opens what acts on chats from outside them.
func (c *Core) openScreens() (err error) {
	c.Library = &library.Library{Store: c.History, Importer: c.Importer, Chats: c.Chats, Drafts: c.Drafts, Attachments: c.Attachments}
	c.Rewind = rewind.NewService(c.Checkpoints, c.Chats, c.Drafts)
	c.Checkup = &checkup.Service{Version: c.Version, Install: c.Install, Account: c.Account, Sandbox: c.sandboxState}
	c.Backup = &backup.Service{
		Host: c.Host, History: c.History,
		Restart: func(step func() error) error { return c.Window.Frame().Restart(step) },
		Secrets: []func(context.Context) error{
			c.Account.RemoveAll, c.Extensions.ForgetSecrets,
			func(ctx context.Context) error { return c.Network.SetProxy(ctx, "") },
		},
	}
	c.sidebar, err = settings.Open(c.Host.DataDir, "sidebar", library.View{Grouping: library.ByDate})
	return err
}

func (c *Core) launcherException() []sandbox.Exception {
	if launcher := c.Chats.Preferences().Launcher; launcher != "" {
		return []sandbox.Exception{{Kind: sandbox.ExceptionLauncher, Subject: launcher, Source: sandbox.SourceApp}}
	}
	return nil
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
