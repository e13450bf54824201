package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"
)

// Request asks for a checkpoint of one folder.
type Request struct {
	Folder string   // absolute, with links resolved
	Except []string // folders inside it to leave out, in the same form
	Chat   string
	Turn   string // empty between turns

	// Ended is who was at work since the chat's last checkpoint of the folder.
	// If empty, that checkpoint keeps the actor it has.
	Ended Actor
	// Busy says that the chat goes on to work in the folder. The time that
	// follows counts as Unsure until a later Request says who Ended it, so a
	// crash can never make a hand edit pass for the chat's own.
	Busy bool

	// Surveyed, if set, learns what will not be covered before any file is read.
	Surveyed func([]Gap)
	// Progress, if set, is called from several goroutines as files are read.
	Progress func(doneBytes, totalBytes int64)
}

// Capture records the folder as it is now, and returns what it had to leave
// out. It reads only files that changed since the folder's last checkpoint.
// When it returns nil the checkpoint is on disk; on error there is none.
func (s *Store) Capture(ctx context.Context, req Request) ([]Gap, error) {
	s.sweeping.RLock()
	defer s.sweeping.RUnlock()
	folder, err := s.folders.lock(ctx, req.Folder)
	if err != nil {
		return nil, err
	}
	defer folder.unlock()

	began := time.Now()
	v, err := s.capture(ctx, req, folder.tree)
	if err == nil {
		err = s.record(ctx, req, &v.root, began)
	}
	if err != nil {
		return nil, fmt.Errorf("capture %s: %w", req.Folder, explain(err, ""))
	}
	// A copy, since the survey refers to the tree before this one.
	folder.tree = new(v.root)
	return v.gaps(), nil
}

func (s *Store) capture(ctx context.Context, req Request, old *Entry) (*survey, error) {
	if old == nil {
		var err error
		if old, err = s.lastTree(ctx, req.Folder); err != nil {
			return nil, err
		}
	}
	free, err := freeBytes(filepath.Dir(s.path))
	if err != nil {
		return nil, err
	}
	v := &survey{folder: req.Folder, except: req.Except, limits: s.limits}
	if err := v.walk(ctx, old); err != nil {
		return nil, err
	}
	total := v.fit(free)
	if req.Surveyed != nil {
		req.Surveyed(v.gaps())
	}

	var done atomic.Int64
	added := func(bytes int) {
		if req.Progress != nil {
			req.Progress(min(done.Add(int64(bytes)), total), total)
		}
	}
	batches := slices.Repeat([]batch{{store: s, added: added}}, workers)
	if len(v.unread) > 0 {
		root, err := os.OpenRoot(req.Folder)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		err = inParallel(ctx, len(v.unread), func(worker, i int) error {
			return s.readFile(ctx, root, v.unread[i], &batches[worker])
		})
		if err != nil {
			return nil, err
		}
	}
	for _, dir := range slices.Backward(v.dirs) {
		if err := storeListing(ctx, dir, &batches[0]); err != nil {
			return nil, err
		}
	}
	for i := range batches {
		if err := batches[i].flush(ctx); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// readFile stores one file's bytes. A file that cannot be read becomes a gap;
// only trouble with the store is an error.
func (s *Store) readFile(ctx context.Context, root *os.Root, file located, into *batch) error {
	const attempts = 3
	if err := s.step("read file"); err != nil {
		return err
	}
	for range attempts {
		steady, err := s.readOnce(ctx, root, file, into)
		if failure, ok := errors.AsType[readError](err); ok {
			if file.now.skip(Unreadable); errors.Is(failure.error, fs.ErrNotExist) && !exists(root, file.path) {
				file.now.Kind = Absent
			}
			return nil
		}
		if err != nil || steady {
			return err
		}
	}
	file.now.skip(Changing)
	return nil
}

// exists looks for a name in its folder's listing. Windows lists some names,
// such as those that end in a dot, which it then refuses to open.
func exists(root *os.Root, name string) bool {
	entries, _ := fs.ReadDir(root.FS(), filepath.ToSlash(filepath.Dir(name)))
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == filepath.Base(name) })
}

// readOnce reports whether the file stayed the same while it was read.
func (s *Store) readOnce(ctx context.Context, root *os.Root, file located, into *batch) (steady bool, err error) {
	now := time.Now()
	f, err := root.OpenFile(file.path, ReadFlags, 0)
	if err != nil {
		return false, readError{err}
	}
	defer f.Close()
	before, err := f.Stat()
	if err != nil {
		return false, readError{err}
	}
	dir := filepath.Dir(f.Name())
	entry := describe(dir, before, now)
	if entry.Kind != File || entry.Size > s.limits.FileBytes {
		return false, nil
	}
	if entry.Content, err = into.add(ctx, io.LimitReader(f, entry.Size)); err != nil {
		return false, err
	}
	after, err := f.Stat()
	if err != nil {
		return false, readError{err}
	}
	entry.Name, entry.BornNs = file.now.Name, bornNs(f, after)
	*file.now = entry
	return after.Size() == entry.Size && after.ModTime().Equal(before.ModTime()) &&
		describe(dir, after, now).stamp == entry.stamp, nil
}

// storeListing names a folder by its children, whose own names must be final.
func storeListing(ctx context.Context, dir located, into *batch) (err error) {
	if dir.now.Kind != Dir {
		return nil
	}
	dir.now.children = slices.DeleteFunc(dir.now.children, func(e Entry) bool { return e.Kind == Absent })
	if dir.old.Kind == Dir && slices.EqualFunc(dir.now.children, dir.old.children, sameRecord) {
		dir.now.Content = dir.old.Content
		return nil
	}
	dir.now.Content, err = into.add(ctx, bytes.NewReader(encodeListing(dir.now.children)))
	return err
}
