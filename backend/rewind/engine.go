package rewind

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/checkpoint"
	"deskhand/backend/claude"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// EngineRewind is what the engine's own backups would restore. They hold only
// what its edit tools changed on the main thread, and go back all together.
type EngineRewind struct {
	Files      []string `json:"files"`
	Insertions int      `json:"insertions"`
	Deletions  int      `json:"deletions"`
}

// askEngine returns nil unless the engine has backups that are safe to use. It
// would write wherever the chat once did, and a rewind stays in the chat's folder.
func (s *Service) askEngine(ctx context.Context, v view, prompt timeline.ItemID) *EngineRewind {
	// With its backups gone, CLI 2.1.358 still lists the files in a dry run.
	if _, err := os.Stat(filepath.Join(s.host.ClaudeDir, "file-history", v.chat.Session)); err != nil {
		return nil
	}
	var found claude.Rewound
	err := s.live.WithEngine(ctx, v.chat.ID, func(engine *claude.Engine) (err error) {
		found, err = engine.RewindFiles(ctx, string(prompt), true)
		return err
	})
	if err != nil {
		slog.Info("the engine has no backups to offer", "chat", v.chat.ID, "error", err)
	}
	if err != nil || !found.CanRewind || len(found.FilesChanged) == 0 || s.holdsHome(v.folder) {
		return nil
	}
	rewind := &EngineRewind{Insertions: found.Insertions, Deletions: found.Deletions}
	for _, file := range found.FilesChanged {
		name, err := filepath.Rel(v.folder, filepath.Join(fspath.Resolve(filepath.Dir(file)), filepath.Base(file)))
		if err != nil || !filepath.IsLocal(name) {
			return nil
		}
		rewind.Files = append(rewind.Files, filepath.ToSlash(name))
	}
	slices.Sort(rewind.Files)
	return rewind
}

// inGap reports whether the last checkpoint lacks any of the named files, so
// that overwriting it could not be undone.
func (s *Service) inGap(id history.ChatID, home string, names []string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.track(id).folders, func(f *folder) bool {
		return f.path == home && slices.ContainsFunc(f.gaps, func(gap checkpoint.Gap) bool {
			return gap.Path == "." || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name+"/", gap.Path+"/") })
		})
	})
}

// rewindByEngine leaves the chat halted, as its session may be about to change.
func (s *Service) rewindByEngine(ctx context.Context, id history.ChatID, prompt timeline.ItemID) (skippedLinks int, err error) {
	err = s.live.WithEngine(ctx, id, func(engine *claude.Engine) error {
		done, err := engine.RewindFiles(ctx, string(prompt), false)
		skippedLinks = done.SkippedLinks
		return err
	})
	return skippedLinks, errors.Join(err, s.live.Halt(ctx, id))
}
