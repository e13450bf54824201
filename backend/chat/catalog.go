package chat

import (
	"context"
	"log/slog"
	"reflect"
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/serial"
	"deskhand/backend/timeline"
)

// Catalog is what an engine offers. A chat without one gets the last that was seen.
type Catalog struct {
	Commands []claude.Command `json:"commands"`
	Models   []claude.Model   `json:"models"`
	Agents   []claude.Agent   `json:"agents"`
}

func catalogOf(info claude.Info) Catalog {
	return Catalog{Commands: info.Commands, Models: info.Models, Agents: info.Agents}
}

// Catalog returns the commands, models and agents that the chat can use.
func (c *Chat) Catalog(ctx context.Context) (Catalog, error) {
	catalog, err := serial.Call(ctx, &c.own, func() (Catalog, error) { return c.knownCatalog(), nil })
	catalog.Commands = slices.Clone(catalog.Commands)
	for i, command := range catalog.Commands {
		catalog.Commands[i].Name = timeline.PlainCommand("/" + command.Name)[1:]
	}
	return catalog, err
}

func (c *Chat) knownCatalog() Catalog {
	if c.catalog != nil {
		return *c.catalog
	}
	return c.m.lastCatalog.Get()
}

func (c *Chat) setCatalog(catalog Catalog) {
	c.catalog = &catalog
	c.m.deps.Publish(CatalogChanged{Chat: c.id})
	if last := c.m.lastCatalog.Get(); reflect.DeepEqual(catalog, last) {
		catalog = last // most chats can share one
		return
	}
	c.disk.Do(func() {
		if err := c.m.lastCatalog.Update(func(last *Catalog) { *last = catalog }); err != nil {
			slog.Warn("remember the catalog", "error", err)
		}
	})
}
