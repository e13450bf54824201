// Package chat runs live chats: it starts their engines, passes on their
// messages, holds their approvals, and tells the page what is happening.
//
// Stored items never pass through here. An engine writes its transcript, the
// importer stores it, and a chat only covers the gap until then (see [State]).
package chat

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/google/uuid"

	"deskhand/backend/account"
	"deskhand/backend/approval"
	"deskhand/backend/event"
	"deskhand/backend/files"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/importer"
	"deskhand/backend/install"
	"deskhand/backend/sandbox"
	"deskhand/backend/settings"
)

// Deps is what chats work with.
type Deps struct {
	Host        host.Host
	Publish     event.Publisher
	History     *history.Store
	Importer    *importer.Importer
	Account     *account.Service
	Install     *install.Service
	Sandbox     *sandbox.Service
	Policy      *approval.Policy
	Attachments *files.Store
	Checkpoints Checkpoints
	Extensions  Extensions
	// Practice returns the scripted model's credential.
	Practice func() (account.Credential, error)
	// MaySpend fails once the monthly limit is reached.
	MaySpend func(context.Context) error
}

// Manager holds every chat that has been opened. Its methods are safe for concurrent use.
type Manager struct {
	deps        Deps
	preferences *settings.File[Preferences]
	lastCatalog *settings.File[Catalog]

	// ctx ends when Close begins.
	ctx    context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	chats    map[history.ChatID]*Chat
	watched  *Chat
	activity map[history.ChatID]Activity
	// resting lists the chats with an engine and nothing to do, longest first.
	resting []*Chat
}

// NewManager returns a manager with no chats open.
func NewManager(deps Deps) (*Manager, error) {
	m := &Manager{deps: deps, chats: map[history.ChatID]*Chat{}, activity: map[history.ChatID]Activity{}}
	var err error
	if m.preferences, err = settings.Open(deps.Host.DataDir, "chat", Preferences{Suggestions: true}); err != nil {
		return nil, err
	}
	if m.lastCatalog, err = settings.Open(deps.Host.DataDir, "catalog", Catalog{}); err != nil {
		return nil, err
	}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m, nil
}

// NewChat opens an empty chat in folder and starts its engine. It is stored with its first message.
func (m *Manager) NewChat(_ context.Context, folder string) (history.ChatID, error) {
	return m.newChat(history.Chat{Folder: folder})
}

// NewPracticeChat is NewChat with the scripted model.
func (m *Manager) NewPracticeChat(_ context.Context, folder string) (history.ChatID, error) {
	return m.newChat(history.Chat{Folder: folder, Practice: true})
}

func (m *Manager) newChat(record history.Chat) (id history.ChatID, err error) {
	if record.Folder, err = checkFolder(record.Folder); err != nil {
		return "", err
	}
	record.ID = history.ChatID(uuid.NewString())
	c := newChat(m, record)
	c.state.Empty = true
	m.add(c).Warm()
	return record.ID, nil
}

// Open returns a chat, loading it if need be. It starts no engine.
func (m *Manager) Open(ctx context.Context, id history.ChatID) (*Chat, error) {
	if c := m.loaded(id); c != nil {
		return c, nil
	}
	c, err := m.load(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("open chat %s: %w", id, err)
	}
	return m.add(c), nil
}

func (m *Manager) loaded(id history.ChatID) *Chat {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.chats[id]
}

// add returns the chat that got there first.
func (m *Manager) add(c *Chat) *Chat {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.chats[c.id] = cmp.Or(m.chats[c.id], c)
	return m.chats[c.id]
}

func (m *Manager) all() []*Chat {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Values(m.chats))
}

// Watch makes id, or none if it is "", the one chat whose [Changed] and [Delta]
// events are published. They begin with its whole state, so watching again
// makes a reloaded page whole.
func (m *Manager) Watch(ctx context.Context, id history.ChatID) (err error) {
	var next *Chat
	if id != "" {
		if next, err = m.Open(ctx, id); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if previous := m.watched; previous != nil && previous != next {
		previous.do(previous.unwatch)
	}
	if m.watched = next; next != nil {
		next.do(next.watch)
	}
	return nil
}

// Watched returns the chat that is on screen, or "".
func (m *Manager) Watched() history.ChatID {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.watched == nil {
		return ""
	}
	return m.watched.id
}

// Activity lists the chats that are not at rest.
func (m *Manager) Activity() []Activity {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.listActivity()
}

func (m *Manager) listActivity() []Activity {
	return slices.SortedFunc(maps.Values(m.activity), func(a, b Activity) int { return cmp.Compare(a.Chat, b.Chat) })
}

func (m *Manager) setActivity(activity Activity) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if activity.Busy || activity.Approvals > 0 {
		m.activity[activity.Chat] = activity
	} else {
		delete(m.activity, activity.Chat)
	}
	m.deps.Publish(ActivityChanged{Chats: m.listActivity()})
}

// Refresh has every running engine take up changed settings or extensions.
func (m *Manager) Refresh() {
	for _, c := range m.all() {
		c.do(func() {
			if c.link != nil {
				c.link.extended = false
			}
			c.refresh()
		})
	}
}

// Notice keeps chats in step with the rest of the backend. Subscribe it to the bus.
func (m *Manager) Notice(e event.Event) {
	switch e := e.(type) {
	case sandbox.Changed, account.Changed:
		for _, c := range m.all() {
			c.do(c.refresh)
		}
	case history.FolderMoved:
		for _, id := range e.Chats {
			if c := m.loaded(id); c != nil {
				c.do(func() { c.followMove(e.To) })
			}
		}
	case history.ChatsDeleted:
		m.mu.Lock()
		defer m.mu.Unlock()
		for _, id := range e.IDs {
			if c := m.chats[id]; c != nil {
				go c.Halt(m.ctx) //nolint:errcheck // fails only when the app is closing
				delete(m.chats, id)
			}
		}
	}
}

// Close ends every engine, and returns once what they wrote is stored.
func (m *Manager) Close() error {
	m.cancel()
	var halted sync.WaitGroup
	for _, c := range m.all() {
		halted.Go(func() {
			c.keepAnswer()
			_ = c.Halt(context.Background()) // fails only with its context
		})
	}
	halted.Wait()
	return nil
}
