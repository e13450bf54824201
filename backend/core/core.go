// Package core builds the backend: every part, handed its dependencies, with
// no window. The app and the story tests run the same graph.
package core

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"deskhand/backend/account"
	"deskhand/backend/api"
	"deskhand/backend/approval"
	"deskhand/backend/backup"
	"deskhand/backend/chat"
	"deskhand/backend/checkup"
	"deskhand/backend/desktop"
	"deskhand/backend/draft"
	"deskhand/backend/event"
	"deskhand/backend/extension"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/importer"
	"deskhand/backend/install"
	"deskhand/backend/library"
	"deskhand/backend/network"
	"deskhand/backend/practice"
	"deskhand/backend/rewind"
	"deskhand/backend/sandbox"
	"deskhand/backend/settings"
	"deskhand/backend/usage"
	"deskhand/backend/window"
)

// Core is a running backend. Its fields are in the order in which they are built.
type Core struct {
	Host    host.Host
	Desktop desktop.Shell
	Bus     *event.Bus
	Window  *window.Service
	// Version is the app's, and is set before Load.
	Version string

	History     *history.Store
	Importer    *importer.Importer
	Attachments *files.Store
	Drafts      *draft.Keeper
	Meter       *usage.Meter
	Checkpoints *rewind.Recorder

	Network  *network.Settings
	Install  *install.Service
	Account  *account.Service
	Practice *practice.Practice

	Sandbox    *sandbox.Service
	Policy     *approval.Policy
	Extensions *extension.Service
	Chats      *chat.Manager

	Library *library.Library
	Rewind  *rewind.Service
	Checkup *checkup.Service
	Backup  *backup.Service
	sidebar *settings.File[library.View]

	Router, windowRouter *api.Router
	loaded               chan struct{}

	// ctx ends when Close begins, and Close then waits for background.
	ctx        context.Context
	cancel     context.CancelFunc
	background sync.WaitGroup
	closers    []func() error
}

// Open is New and then Load.
func Open(h host.Host, shell desktop.Shell) (*Core, error) {
	c, err := New(h, shell)
	if err == nil {
		err = c.Load()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// New builds as much as a window needs to open: the Bus and the Window. The
// caller holds the data folder's lock.
func New(h host.Host, shell desktop.Shell) (_ *Core, err error) {
	if err := os.MkdirAll(h.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	c := &Core{Host: h, Desktop: shell, Bus: event.NewBus(), loaded: make(chan struct{})}
	if c.Window, err = window.Open(h, c.Bus.Publish, c.busyChats); err != nil {
		c.Bus.Close()
		return nil, err
	}
	c.windowRouter = api.NewRouter(c.windowService())
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c, nil
}

// Load builds the rest, which takes long if a database has to be repaired or
// migrated. If it fails, the core is closed.
func (c *Core) Load() error {
	for _, open := range []func() error{c.openStorage, c.openCheckpoints, c.openAccess, c.openChats, c.openScreens} {
		if err := open(); err != nil {
			c.Bus.Close()
			return errors.Join(err, c.Close())
		}
	}
	c.Router = api.NewRouter(c.services()...)
	c.Bus.Subscribe(c.react)
	c.background.Go(func() { c.Importer.Run(c.ctx) })
	// First to close: with the bus quiet, nothing starts more work.
	c.onClose(func() error { c.Bus.Close(); c.background.Wait(); return nil })
	close(c.loaded)
	return nil
}

// Call answers the page. All but the calls about the window itself wait for Load to succeed.
func (c *Core) Call(ctx context.Context, name string, args []byte) []byte {
	if strings.HasPrefix(name, "Window.") {
		return c.windowRouter.Call(ctx, name, args)
	}
	<-c.loaded
	return c.Router.Call(ctx, name, args)
}

func (c *Core) busyChats() int {
	select {
	case <-c.loaded:
		return len(c.Chats.Activity())
	default:
		return 0
	}
}

// onClose adds a step to Close. Steps run last to first.
func (c *Core) onClose(step func() error) { c.closers = append(c.closers, step) }

// Close ends every engine and closes the databases. A second call does nothing.
func (c *Core) Close() error {
	c.cancel()
	var errs []error
	for _, step := range slices.Backward(c.closers) {
		errs = append(errs, step())
	}
	c.closers = nil
	return errors.Join(errs...)
}
