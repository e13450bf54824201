// Package core builds the backend: every part, handed its dependencies, with
// no window. The app and the story tests run the same graph.
package core

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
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
	Window  *window.Service
	Checkup *checkup.Service
	Backup  *backup.Service
	sidebar *settings.File[library.View]

	Router *api.Router

	// ctx ends when Close begins, and Close then waits for background.
	ctx        context.Context
	cancel     context.CancelFunc
	background sync.WaitGroup
	closers    []func() error
}

// Open builds the backend. The caller holds the data folder's lock.
func Open(h host.Host, shell desktop.Shell) (*Core, error) {
	if err := os.MkdirAll(h.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	c := &Core{Host: h, Desktop: shell, Bus: event.NewBus()}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	for _, open := range []func() error{c.openStorage, c.openCheckpoints, c.openAccess, c.openChats, c.openScreens} {
		if err := open(); err != nil {
			c.Bus.Close()
			return nil, errors.Join(err, c.Close())
		}
	}
	c.Router = api.NewRouter(c.services()...)
	c.Bus.Subscribe(c.react)
	c.background.Go(func() { c.Importer.Run(c.ctx) })
	// First to close: with the bus quiet, nothing starts more work.
	c.onClose(func() error { c.Bus.Close(); c.background.Wait(); return nil })
	return c, nil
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
