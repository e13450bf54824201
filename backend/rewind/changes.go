package rewind

import (
	"cmp"
	"context"
	"encoding/hex"
	"path/filepath"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"deskhand/backend/checkpoint"
)

// Change is one line of a list of changes.
type Change struct {
	ID       string   `json:"id"`
	Kind     Kind     `json:"kind"`
	Standing Standing `json:"standing"`
	// Chosen means that a rewind takes it back unless told not to, and Fixed that it cannot.
	Chosen bool `json:"chosen,omitzero"`
	Fixed  bool `json:"fixed,omitzero"`
	// Undone means, in the review of one turn, that the change has since been taken back.
	Undone bool `json:"undone,omitzero"`
	// Path is relative to the chat's own folder, or absolute in an added one.
	Path   string  `json:"path"`
	From   string  `json:"from,omitzero"` // of a move
	Reason string  `json:"reason,omitzero"`
	Before Version `json:"before"`
	After  Version `json:"after"`
	// Added and Removed count lines, in text files.
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// Version is a path at one moment.
type Version struct {
	IsDir  bool   `json:"isDir,omitzero"`
	Target string `json:"target,omitzero"` // of a link
	Bytes  int64  `json:"bytes"`
	// Content names the bytes for Compare, if they are few enough to show.
	Content string `json:"content,omitzero"`
}

// Counts sums up a list of changes.
type Counts struct {
	Created int `json:"created"`
	Deleted int `json:"deleted"`
	Edited  int `json:"edited"`
	Moved   int `json:"moved"`
	// Folders are counted only where they came or went empty.
	FolderCreated int `json:"folderCreated"`
	FolderDeleted int `json:"folderDeleted"`
	// History counts the repositories whose version history changed.
	History int `json:"history"`
}

// Group is the changes of one standing.
type Group struct {
	Standing Standing `json:"standing"`
	Counts   Counts   `json:"counts"`
	// Changes holds the first listedChanges of Total.
	Changes []Change `json:"changes"`
	Total   int      `json:"total"`
}

const listedChanges = 2000

func (c *Counts) add(r *row) {
	switch r.kind {
	case KindCreated:
		c.Created++
	case KindDeleted:
		c.Deleted++
	case KindEdited, KindDetails:
		c.Edited++
	case KindMoved:
		c.Moved++
	case KindFolderCreated:
		c.FolderCreated++
	case KindFolderDeleted:
		c.FolderDeleted++
	case KindHistory:
		c.History++
	}
}

// shownPath is a path as the page shows it, and as Target.Only names it.
func shownPath(home, folder, name string) string {
	if name == "" || folder == home {
		return key(name)
	}
	return key(filepath.Join(folder, filepath.FromSlash(name)))
}

func versionOf(e checkpoint.Entry) Version {
	v := Version{IsDir: e.Mode.IsDir(), Target: key(e.Target), Bytes: e.Size}
	if e.Kind == checkpoint.File && e.Size <= maxImageBytes {
		v.Content = hex.EncodeToString([]byte(e.Content))
	}
	return v
}

// group sorts rows by standing for the page. Home is the chat's own folder.
func (s *Service) group(ctx context.Context, home string, rows []*row) []Group {
	// Moves come in hundreds and lose nothing, so they go last.
	rank := map[Kind]int{KindMoved: 1}
	names := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(rows, func(a, b *row) int { return cmp.Or(rank[a.kind]-rank[b.kind], names.CompareString(a.path, b.path)) })
	var groups []Group
	lines := lineCounter{store: s.store, budgetBytes: countedBytes}
	for _, standing := range []Standing{StandingOwn, StandingConflict, StandingMovedIn, StandingUnsure, StandingOther, StandingBlocked, StandingUncovered} {
		g := Group{Standing: standing}
		for _, r := range rows {
			if r.standing != standing {
				continue
			}
			g.Counts.add(r)
			if g.Total++; g.Total > listedChanges {
				continue
			}
			change := Change{
				ID: r.id(), Kind: r.kind, Standing: standing, Reason: string(r.reason),
				Chosen: standing.isDefault(), Fixed: standing.isFixed(), Undone: r.undone,
				Path: shownPath(home, r.folder, r.path), From: shownPath(home, r.folder, r.from),
			}
			if before, after := r.parts[0].before, r.parts[len(r.parts)-1].after; r.kind != KindHistory {
				change.Before, change.After = versionOf(before), versionOf(after)
				change.Added, change.Removed = lines.count(ctx, before, after)
			}
			g.Changes = append(g.Changes, change)
		}
		if g.Total > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}
