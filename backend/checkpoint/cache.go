package checkpoint

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

// keepTreeFor is how long a folder's last tree stays in memory unused.
const keepTreeFor = 10 * time.Minute

// folderCache gives each folder a lock, and remembers its last tree.
type folderCache struct {
	mu     sync.Mutex
	states map[string]*folderState
}

type folderState struct {
	held   chan struct{}
	expiry *time.Timer
	tree   *Entry // nil until captured or loaded
}

func (c *folderCache) lock(ctx context.Context, folder string) (*folderState, error) {
	c.mu.Lock()
	state := c.states[folder]
	if state == nil {
		state = &folderState{held: make(chan struct{}, 1)}
		state.expiry = time.AfterFunc(keepTreeFor, state.forget)
		if c.states == nil {
			c.states = map[string]*folderState{}
		}
		c.states[folder] = state
	}
	c.mu.Unlock()
	select {
	case state.held <- struct{}{}:
		return state, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f *folderState) unlock() {
	f.expiry.Reset(keepTreeFor)
	<-f.held
}

func (f *folderState) forget() {
	f.held <- struct{}{}
	f.expiry.Stop()
	f.tree = nil
	<-f.held
}

// forget drops every tree, since the chunks they name may be about to go.
func (c *folderCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, state := range c.states {
		state.forget()
	}
}

// lastTree loads the folder's newest checkpoint, by whichever chat. If there is
// none, or it is damaged, the result is empty and every file is read afresh.
func (s *Store) lastTree(ctx context.Context, folder string) (*Entry, error) {
	var root Entry
	const newest = `SELECT tree FROM checkpoints WHERE folder = ? AND NOT salvaged ORDER BY id DESC LIMIT 1`
	err := s.readers.QueryRowContext(ctx, newest, folder).Scan(rootColumn{&root})
	for level := []*Entry{&root}; err == nil && len(level) > 0; {
		err = inParallel(ctx, len(level), func(_, i int) (err error) {
			level[i].children, err = s.listing(ctx, level[i].Content)
			return err
		})
		var below []*Entry
		for _, dir := range level {
			for i := range dir.children {
				if dir.children[i].Kind == Dir {
					below = append(below, &dir.children[i])
				}
			}
		}
		level = below
	}
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrDamaged) || errors.Is(err, ErrGone) {
		return &Entry{}, nil
	}
	return &root, s.readers.Explain(err)
}
