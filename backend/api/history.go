package api

import (
	"context"

	"deskhand/backend/history"
	"deskhand/backend/importer"
	"deskhand/backend/timeline"
)

// History reads what chats hold. It starts no engine.
type History struct {
	Store    *history.Store
	Importer *importer.Importer
}

// ListChats lists chats, the pinned first and then the newest.
func (s *History) ListChats(ctx context.Context, q history.Query) ([]history.Chat, error) {
	return s.Store.Chats(ctx, q)
}

// GetChat returns a chat that is stored.
func (s *History) GetChat(ctx context.Context, id history.ChatID) (history.Chat, error) {
	return s.Store.Chat(ctx, id)
}

// LoadItems returns a page of a chat's top-level items.
func (s *History) LoadItems(ctx context.Context, id history.ChatID, window history.Window) (history.Page, error) {
	if err := s.Importer.CatchUp(ctx, id); err != nil {
		return history.Page{}, err
	}
	return s.Store.Items(ctx, id, window)
}

// LoadChildren returns the conversation of the subagent that a tool call ran.
func (s *History) LoadChildren(ctx context.Context, id history.ChatID, parent timeline.ItemID) ([]timeline.Item, error) {
	return s.Store.Children(ctx, id, parent)
}

// LoadWholeItem returns an item with nothing cut.
func (s *History) LoadWholeItem(ctx context.Context, id history.ChatID, item timeline.ItemID) (timeline.Item, error) {
	return s.Store.WholeItem(ctx, id, item)
}

// LoadMedia returns one of an item's images, sounds or documents as a data URL.
func (s *History) LoadMedia(ctx context.Context, id history.ChatID, item timeline.ItemID, index int) (string, error) {
	return s.Store.MediaURL(ctx, id, item, index)
}

// FindInChat returns the items that hold some text, in order.
func (s *History) FindInChat(ctx context.Context, id history.ChatID, query string) ([]history.Match, error) {
	return s.Store.Find(ctx, id, query)
}

// GetImportStatus returns how the import stands; "import.changed" follows it.
func (s *History) GetImportStatus(context.Context) (importer.Status, error) {
	return s.Importer.Status(), nil
}

// LoadOutline lists the user's messages in a chat, a line each.
func (s *History) LoadOutline(ctx context.Context, id history.ChatID) ([]history.Heading, error) {
	return s.Store.Outline(ctx, id)
}

// Search returns the chats that match, from an offset on.
func (s *History) Search(ctx context.Context, q history.Search, offset int) (history.Results, error) {
	return s.Store.Search(ctx, q, offset)
}

// LoadHits returns more of one chat's hits, from an offset on.
func (s *History) LoadHits(ctx context.Context, q history.Search, id history.ChatID, offset int) ([]history.Hit, error) {
	return s.Store.Hits(ctx, q, id, offset)
}
