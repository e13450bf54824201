package rewind

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"deskhand/backend/checkpoint"
)

// folderPlan is what a rewind could do in one folder.
type folderPlan struct {
	folder  string
	now     *checkpoint.Tree
	rows    []*row
	implied map[string]verdict
}

// outcome is the folder as it will be once some rows are taken back.
type outcome struct {
	*folderPlan
	wanted map[string]checkpoint.Entry
	// blocked holds the rows that cannot be taken back along with the rest.
	blocked map[*row]Reason
}

// steps works out the changes that take the chosen rows back. They hold only if
// no row is blocked.
func (p *folderPlan) steps(ctx context.Context, chosen []*row) ([]checkpoint.Change, map[*row]Reason, error) {
	o := outcome{folderPlan: p, wanted: map[string]checkpoint.Entry{}, blocked: map[*row]Reason{}}
	owners := map[string]*row{}
	for _, r := range chosen {
		for _, v := range r.parts {
			o.wanted[v.path], owners[v.path] = v.before, r
		}
	}
	for _, r := range chosen {
		for _, v := range r.parts {
			for dir := path.Dir(v.path); dir != "."; dir = path.Dir(dir) {
				// A folder that somebody else made outlives the chat's files in it.
				if implied, ok := p.implied[dir]; ok && implied.kind() == KindFolderCreated && (implied.standing.isChats() || !r.standing.isChats()) {
					o.wanted[dir] = implied.before
				}
			}
		}
	}
	paths := slices.Sorted(maps.Keys(o.wanted))
	for _, name := range paths {
		if owner := owners[name]; owner != nil && o.wanted[name].Kind != checkpoint.Absent {
			if err := o.makeWay(ctx, path.Dir(name), owner); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, name := range slices.Backward(paths) {
		if err := o.keepIfOccupied(ctx, name, owners[name]); err != nil {
			return nil, nil, err
		}
	}
	var changes []checkpoint.Change
	for name, wanted := range o.wanted {
		now, err := p.now.Lookup(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		if !now.Identical(wanted) {
			changes = append(changes, checkpoint.Change{Path: name, Before: now, After: wanted})
		}
	}
	slices.SortFunc(changes, func(a, b checkpoint.Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, o.blocked, nil
}

// makeWay sees to it that dir and the folders above it will be folders.
func (o *outcome) makeWay(ctx context.Context, dir string, owner *row) error {
	for ; dir != "."; dir = path.Dir(dir) {
		now, err := o.now.Lookup(ctx, dir)
		if err != nil {
			return err
		}
		future, planned := o.wanted[dir]
		if !planned {
			future = now
		}
		switch {
		case future.Kind == checkpoint.Dir:
		case future.Kind == checkpoint.Absent && now.Kind == checkpoint.Dir:
			o.wanted[dir] = now
		case future.Kind == checkpoint.Absent && o.implied[dir].before.Kind == checkpoint.Dir:
			o.wanted[dir] = o.implied[dir].before
		case future.Kind == checkpoint.Absent:
			o.wanted[dir] = checkpoint.Entry{Kind: checkpoint.Dir, Mode: fs.ModeDir | 0o755}
		case future.Kind == checkpoint.Link:
			o.blocked[owner] = reasonLink
		default:
			o.blocked[owner] = reasonInTheWay
		}
	}
	return nil
}

// keepIfOccupied keeps a folder that was to go, if anything in it stays.
func (o *outcome) keepIfOccupied(ctx context.Context, name string, owner *row) error {
	now, err := o.now.Lookup(ctx, name)
	if err != nil || now.Kind != checkpoint.Dir || o.wanted[name].Kind == checkpoint.Dir {
		return err
	}
	children, err := o.now.Children(ctx, now)
	if slices.ContainsFunc(children, func(child checkpoint.Entry) bool {
		if future, planned := o.wanted[path.Join(name, child.Name)]; planned {
			return future.Kind != checkpoint.Absent
		}
		return child.Kind != checkpoint.File || !checkpoint.IsLitter(child.Name, child.Size)
	}) {
		if owner != nil && (o.wanted[name].Kind != checkpoint.Absent || len(owner.parts) == 1) {
			o.blocked[owner] = reasonInTheWay
		}
		o.wanted[name] = now
	}
	return err
}

// setBlockedApart marks the chat's own rows that cannot be taken back while
// everybody else's changes stay.
func (p *folderPlan) setBlockedApart(ctx context.Context) error {
	for {
		own := slices.DeleteFunc(slices.Clone(p.rows), func(r *row) bool { return r.standing != StandingOwn })
		_, blocked, err := p.steps(ctx, own)
		if err != nil || len(blocked) == 0 {
			return err
		}
		for r, reason := range blocked {
			r.standing, r.reason = StandingBlocked, reason
		}
	}
}
