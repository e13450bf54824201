// Package core builds the backend: every part, handed its dependencies, with
// no window. The app and the story tests run the same graph.
package core

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"deskhand/backend/api"
	"deskhand/backend/chat"
	"deskhand/backend/desktop"
	"deskhand/backend/event"
	"deskhand/backend/host"
)

// Core is a running backend.
type Core struct {
	Host    host.Host
	Desktop desktop.Shell
	Bus     *event.Bus
	Router  *api.Router
	Chats   *chat.Manager

	historyParts
	setupParts
	safetyParts
	extensionsParts
	undoParts
	practiceParts
	composerParts

	// ctx ends when Close begins; background work runs under it.
	ctx     context.Context
	closers []func() error
}

// Open builds the backend. The caller holds the data folder's lock.
func Open(h host.Host, shell desktop.Shell) (*Core, error) {
	if err := os.MkdirAll(h.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	c := &Core{Host: h, Desktop: shell, Bus: event.NewBus(), ctx: ctx}
	c.onClose(func() error { c.Bus.Close(); return nil })
	for _, open := range []func() error{
		c.openHistory, c.openSetup, c.openSafety, c.openExtensions, c.openUndo, c.openPractice, c.openComposer, c.openChats,
	} {
		if err := open(); err != nil {
			cancel()
			return nil, errors.Join(err, c.Close())
		}
	}
	c.Router = api.NewRouter(slices.Concat(
		[]any{&api.Shell{Desktop: shell}, &api.Chats{Manager: c.Chats}},
		c.historyServices(), c.setupServices(), c.safetyServices(), c.extensionsServices(),
		c.undoServices(), c.practiceServices(), c.composerServices(),
	)...)
	c.onClose(func() error { cancel(); return nil })
	return c, nil
}

// onClose adds a step to Close. Steps run last to first.
func (c *Core) onClose(step func() error) { c.closers = append(c.closers, step) }

// Close ends every engine and closes the databases.
func (c *Core) Close() error {
	var errs []error
	for _, step := range slices.Backward(c.closers) {
		errs = append(errs, step())
	}
	c.closers = nil
	return errors.Join(errs...)
}
