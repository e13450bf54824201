package rewind

import (
	"context"
	"log/slog"
	"slices"

	"deskhand/backend/checkpoint"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
)

// folder is one of a chat's folders. But for path, Recorder.mu guards it.
type folder struct {
	path string // with links resolved
	// former marks a folder that is only being looked at: no tool works there.
	former bool
	// actor has been at work since the last checkpoint.
	actor   checkpoint.Actor
	gaps    []checkpoint.Gap
	failure error // of the last capture
}

func (c *tracked) worksIn(f *folder) bool {
	return slices.ContainsFunc(c.folders, func(own *folder) bool { return fspath.Within(f.path, own.path) || fspath.Within(own.path, f.path) })
}

// holdsHome reports whether a folder is too wide to copy. A capture of the
// home folder would take in keys, mail and browser profiles.
func (r *Recorder) holdsHome(path string) bool {
	return fspath.Within(fspath.Resolve(r.host.Home), path)
}

// resolve turns a chat's folders, its working folder first, into those to capture.
func (r *Recorder) resolve(ctx context.Context, id history.ChatID, given []string) []string {
	var paths []string
	for i, path := range given {
		if path = fspath.Resolve(path); i == 0 {
			path = r.workingFolder(ctx, id, given[0])
		}
		if !slices.ContainsFunc(paths, func(outer string) bool { return outer == path || fspath.Within(path, outer) && !r.holdsHome(outer) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// workingFolder resolves a chat's own folder. When the user has pointed the
// chat at a new place, its checkpoints follow.
func (r *Recorder) workingFolder(ctx context.Context, id history.ChatID, given string) string {
	const key = "undoFolder"
	type place struct{ Given, Resolved string }
	var last place
	now := place{given, fspath.Resolve(given)}
	err := r.history.Recall(ctx, id, key, &last)
	if err == nil && last.Given != "" && last.Given != given {
		err = r.store.Relocate(ctx, string(id), last.Resolved, now.Resolved)
	}
	if err == nil && last != now {
		err = r.history.Keep(ctx, id, key, now)
	}
	if err != nil {
		slog.Warn("follow a chat's folder", "chat", id, "error", err)
	}
	return now.Resolved
}

// Follow moves the checkpoints of chats to their new folder now, and not at each
// one's next use, since a fork reads those of its parent.
func (r *Recorder) Follow(moved history.FolderMoved) {
	r.background("follow a moved folder", func(ctx context.Context) error {
		for _, id := range moved.Chats {
			r.workingFolder(ctx, id, moved.To)
		}
		return nil
	})
}

// use makes paths the chat's folders, keeping what is known of each.
func (r *Recorder) use(c *tracked, paths []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	folders := make([]*folder, len(paths))
	for i, path := range paths {
		folders[i] = &folder{path: path, actor: checkpoint.Other}
		if known := slices.IndexFunc(c.folders, func(f *folder) bool { return f.path == path }); known >= 0 {
			folders[i] = c.folders[known]
		}
		folders[i].former = false
	}
	c.folders = folders
}
