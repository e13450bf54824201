package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// located is an entry of the tree being built, beside the last capture's.
type located struct {
	path     string
	now, old *Entry
}

// survey is the first half of a capture: it lists a folder without reading
// any file, which is enough to tell what will not fit.
type survey struct {
	folder string
	except []string
	limits Limits
	root   Entry
	files  int
	bytes  int64
	dirs   []located // parents before children
	unread []located // files whose bytes the store may not have
}

// dirsAtOnce bounds how far past the file limit a survey can look.
const dirsAtOnce = 256

// walk goes breadth first, so that a folder past the limit loses its deepest
// corners, and the same ones every time.
func (v *survey) walk(ctx context.Context, old *Entry) error {
	info, err := os.Lstat(v.folder)
	if err != nil {
		return err
	}
	if v.root = describe(filepath.Dir(v.folder), info, time.Now()); !v.root.Mode.IsDir() {
		return &fs.PathError{Op: "list", Path: v.folder, Err: fs.ErrNotExist}
	}
	v.root.Kind, v.root.Reason = Dir, ""
	v.dirs = []located{{".", &v.root, old}}
	for next := 0; next < len(v.dirs); {
		round := v.dirs[next:min(next+dirsAtOnce, len(v.dirs))]
		room := v.limits.Files - v.files
		var listed atomic.Int64
		err := inParallel(ctx, len(round), func(_, i int) error {
			if listed.Load() > int64(room) {
				round[i].now.skip(TooManyFiles)
			} else {
				listed.Add(int64(v.list(round[i], room)))
			}
			return nil
		})
		if err != nil {
			return err
		}
		for _, dir := range round {
			v.admit(dir)
		}
		next += len(round)
	}
	return nil
}

// list fills in one folder's children, and returns how many it keeps.
func (v *survey) list(dir located, room int) int {
	full, now := filepath.Join(v.folder, filepath.FromSlash(dir.path)), time.Now()
	if slices.Contains(v.except, full) || strings.HasPrefix(dir.now.Name, workPrefix) {
		dir.now.skip(Special)
		return 0
	}
	file, err := os.OpenFile(full, ReadFlags, 0)
	if err != nil {
		dir.now.miss(err)
		return 0
	}
	defer file.Close()
	// Opening by path is quick. The inode proves that no link was followed.
	if info, err := file.Stat(); err != nil || statusOf(filepath.Dir(full), info).inode != dir.now.stamp {
		dir.now.skip(Changing)
		return 0
	}
	children := make([]Entry, 0, len(dir.old.children))
	for len(children) <= room {
		infos, err := file.Readdir(1024)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			dir.now.miss(err)
			return 0
		}
		for _, info := range infos {
			child := describe(full, info, now)
			if child.Kind == Link {
				if child.Target, err = os.Readlink(filepath.Join(full, child.Name)); err != nil {
					child.skip(Unreadable)
				}
			}
			children = append(children, child)
		}
	}
	slices.SortFunc(children, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	switch {
	case dir.path != "." && mayBeRegenerable(dir.old) && hasMarker(full, children):
		dir.now.skip(Regenerable)
	case len(children) > room:
		dir.now.skip(TooManyFiles)
	default:
		dir.now.children = children
	}
	return len(dir.now.children)
}

// miss records why a folder could not be listed. One that was removed, even
// after it was opened, is no gap in the checkpoint.
func (e *Entry) miss(err error) {
	if errors.Is(err, fs.ErrNotExist) {
		e.Kind = Absent
	} else {
		e.skip(Unreadable)
	}
}

// admit counts a listed folder against the limits and queues what is in it.
func (v *survey) admit(dir located) {
	if v.files+len(dir.now.children) > v.limits.Files {
		dir.now.skip(TooManyFiles)
	}
	v.files += len(dir.now.children)
	for i := range dir.now.children {
		child := &dir.now.children[i]
		old := find(dir.old.children, child.Name)
		switch {
		case child.Kind == Dir && child.Name == "node_modules" && mayBeRegenerable(old) &&
			find(dir.now.children, "package.json").Kind == File:
			child.skip(Regenerable)
		case child.Kind == Dir:
			v.dirs = append(v.dirs, located{path.Join(dir.path, child.Name), child, old})
		case child.Kind != File:
		case child.Size > v.limits.FileBytes:
			child.skip(FileTooLarge)
		case child.unchangedSince(old):
			child.Content, child.BornNs = old.Content, old.BornNs
			v.bytes += child.Size
		default:
			v.unread = append(v.unread, located{path.Join(dir.path, child.Name), child, old})
		}
	}
}

// mayBeRegenerable keeps a covered folder covered: otherwise a command could
// take one out of undo's reach by dropping a marker into it.
func mayBeRegenerable(old *Entry) bool { return len(old.children) == 0 }

// hasMarker recognises a Python environment, and a cache by bford.info/cachedir.
func hasMarker(dir string, children []Entry) bool {
	const signature = "Signature: 8a477f597d28d172789f06886806bc55"
	if find(children, "pyvenv.cfg").Kind == File {
		return true
	}
	if tag := find(children, "CACHEDIR.TAG"); tag.Kind != File || tag.Size > 4096 {
		return false
	}
	text, err := os.ReadFile(filepath.Join(dir, "CACHEDIR.TAG"))
	return err == nil && strings.HasPrefix(string(text), signature)
}

// fit leaves out the unread files for which there is no room, and returns
// the size of the rest. Files that were covered before come first, then the
// smallest, so that as many as possible are covered.
func (v *survey) fit(freeBytes int64) (unreadBytes int64) {
	folderRoom, diskRoom := v.limits.FolderBytes-v.bytes, max(freeBytes-v.limits.ReserveBytes, 0)
	for _, file := range v.unread {
		unreadBytes += file.now.Size
	}
	if unreadBytes <= min(folderRoom, diskRoom) {
		return unreadBytes
	}
	rank := func(file located) int {
		if file.old.Kind == File {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(v.unread, func(a, b located) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.now.Size, b.now.Size))
	})
	unreadBytes = 0
	v.unread = slices.DeleteFunc(v.unread, func(file located) bool {
		switch total := unreadBytes + file.now.Size; {
		case total > folderRoom:
			file.now.skip(FolderTooLarge)
		case total > diskRoom:
			file.now.skip(LowDisk)
		default:
			unreadBytes = total
		}
		return file.now.Kind == Skipped
	})
	return unreadBytes
}

// gaps lists what the tree leaves out, shallowest first.
func (v *survey) gaps() []Gap {
	if v.root.Kind == Skipped {
		return []Gap{{Path: ".", Reason: v.root.Reason, IsDir: true}}
	}
	var gaps []Gap
	for _, dir := range v.dirs {
		for i := range dir.now.children {
			if e := &dir.now.children[i]; e.Kind == Skipped && e.Reason != Special {
				gaps = append(gaps, Gap{path.Join(dir.path, e.Name), e.Reason, e.Size, e.Mode.IsDir()})
			}
		}
	}
	return gaps
}
