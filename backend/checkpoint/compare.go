package checkpoint

import (
	"context"
	"path"
)

// Change is one path's state at two moments.
type Change struct {
	Path          string // slash-separated, within the folder
	Before, After Entry
}

// Compare lists what differs between two checkpoints' roots, parents before
// children. It never looks inside something that either side skipped, and it
// leaves out the litter of other programs.
func (s *Store) Compare(ctx context.Context, before, after Entry) ([]Change, error) {
	var changes []Change
	var visit func(name string, before, after Entry) error
	visit = func(name string, before, after Entry) error {
		if !before.Identical(after) && (!ignorable(name, before) || !ignorable(name, after)) {
			changes = append(changes, Change{name, before, after})
		}
		if before.Kind == Skipped || after.Kind == Skipped || listingOf(before) == listingOf(after) {
			return nil
		}
		was, err := s.listing(ctx, listingOf(before))
		if err != nil {
			return err
		}
		is, err := s.listing(ctx, listingOf(after))
		if err != nil {
			return err
		}
		for len(was) > 0 || len(is) > 0 {
			var a, b Entry
			inBefore := len(is) == 0 || len(was) > 0 && was[0].Name <= is[0].Name
			inAfter := len(was) == 0 || len(is) > 0 && is[0].Name <= was[0].Name
			var child string
			if inBefore {
				a, child, was = was[0], was[0].Name, was[1:]
			}
			if inAfter {
				b, child, is = is[0], is[0].Name, is[1:]
			}
			if err := visit(path.Join(name, child), a, b); err != nil {
				return err
			}
		}
		return nil
	}
	before.Mode = after.Mode // the folder's own mode is not the chat's to restore
	err := visit(".", before, after)
	return changes, err
}

func listingOf(e Entry) Content {
	if e.Kind != Dir {
		return ""
	}
	return e.Content
}

// Tree looks up paths in one checkpoint. It is not safe for concurrent use.
type Tree struct {
	store    *Store
	root     Entry
	listings map[Content][]Entry
}

// Tree returns a reader for the checkpoint with that root.
func (s *Store) Tree(root Entry) *Tree {
	return &Tree{store: s, root: root, listings: map[Content][]Entry{}}
}

// Lookup returns the entry at a path. Under a skipped folder, it is that folder's.
func (t *Tree) Lookup(ctx context.Context, name string) (Entry, error) {
	if name == "." {
		return t.root, nil
	}
	parent, err := t.Lookup(ctx, path.Dir(name))
	if err != nil || parent.Kind == Skipped && parent.Mode.IsDir() {
		return parent, err
	}
	listing, err := t.Children(ctx, parent)
	return *find(listing, path.Base(name)), err
}

// Children lists a folder by name. Anything else has none.
func (t *Tree) Children(ctx context.Context, dir Entry) ([]Entry, error) {
	content := listingOf(dir)
	if listing, ok := t.listings[content]; ok {
		return listing, nil
	}
	listing, err := t.store.listing(ctx, content)
	if err == nil {
		t.listings[content] = listing
	}
	return listing, err
}
