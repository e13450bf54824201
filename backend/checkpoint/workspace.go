package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"time"

	"deskhand/backend/fspath"
)

// workspace is a swap's folder, opened.
type workspace struct {
	*swap
	store *Store
	root  *os.Root
	work  *os.Root // nil while the working folder does not exist

	// The folder of the last rename stays open, as the next is likely there too.
	parent     *os.Root
	parentPath string
	touched    map[string]bool
}

// openFolder refuses a folder that has been swapped for a link to another.
func openFolder(folder string) (*os.Root, error) {
	if _, err := os.Stat(folder); err != nil || fspath.Resolve(folder) != folder {
		return nil, ErrNoFolder.With("folder", folder).Wrap(err)
	}
	root, err := os.OpenRoot(folder)
	return root, explain(err, folder)
}

// inWorkspace opens a swap's folder for as long as fn runs.
func (s *Store) inWorkspace(w *swap, fn func(*workspace) error) (err error) {
	ws := &workspace{swap: w, store: s, touched: map[string]bool{}}
	if ws.root, err = openFolder(w.Folder); err != nil {
		return err
	}
	defer ws.root.Close()
	defer ws.closeParent()
	defer ws.closeWork()
	if ws.work, err = openDir(ws.root, w.Work); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return fn(ws)
}

// openDir opens a folder below dir, and fails if any part of the way is a link.
// A Root by itself would follow one that stays inside it.
func openDir(dir *os.Root, name string) (*os.Root, error) {
	if name == "." {
		return dir.OpenRoot(".")
	}
	if above := path.Dir(name); above != "." {
		parent, err := openDir(dir, above)
		if err != nil {
			return nil, err
		}
		defer parent.Close()
		dir, name = parent, path.Base(name)
	}
	notThere := &fs.PathError{Op: "open folder", Path: name, Err: fs.ErrNotExist}
	listed, err := dir.Lstat(name)
	if err != nil {
		return nil, err
	} else if !listed.IsDir() {
		return nil, notThere
	}
	opened, err := dir.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	if found, err := opened.Stat("."); err != nil || !os.SameFile(listed, found) {
		_ = opened.Close()
		return nil, errors.Join(notThere, err)
	}
	return opened, nil
}

// locate returns the open folder that holds a path, and the name within it.
// The folder is good until the next call.
func (ws *workspace) locate(name string) (dir *os.Root, base string, err error) {
	if parent := path.Dir(name); ws.parent == nil || ws.parentPath != parent {
		ws.closeParent()
		if ws.parent, err = openDir(ws.root, parent); err != nil {
			return nil, "", err
		}
		ws.parentPath = parent
	}
	return ws.parent, path.Base(name), nil
}

func (ws *workspace) closeParent() {
	if ws.parent != nil {
		_ = ws.parent.Close()
		ws.parent = nil
	}
}

func (ws *workspace) closeWork() {
	if ws.work != nil {
		_ = ws.work.Close()
		ws.work = nil
	}
}

// takeOut renames a path into a slot of the working folder.
func (ws *workspace) takeOut(name, slot string) error {
	if err := ws.store.step("take out"); err != nil {
		return err
	}
	dir, base, err := ws.locate(name)
	if err != nil {
		return err
	}
	ws.touched[ws.parentPath] = true
	return renameNew(dir, base, ws.work, slot)
}

// putIn renames a slot to a path, which must be free.
func (ws *workspace) putIn(slot, name string) error {
	if err := ws.store.step("put in"); err != nil {
		return err
	}
	dir, base, err := ws.locate(name)
	if err != nil {
		return err
	}
	ws.touched[ws.parentPath] = true
	return renameNew(ws.work, slot, dir, base)
}

// sync makes the renames so far durable.
func (ws *workspace) sync() {
	for name := range ws.touched {
		if dir, err := openDir(ws.root, name); err == nil {
			syncDir(dir)
			_ = dir.Close()
		}
	}
	clear(ws.touched)
	syncDir(ws.work)
}

// setMode changes a folder's mode and, unless modNs is zero, its time.
func (ws *workspace) setMode(name string, mode fs.FileMode, modNs int64) error {
	if err := ws.store.step("set mode"); err != nil {
		return err
	}
	dir, err := openDir(ws.root, name)
	if err != nil {
		return err
	}
	defer dir.Close()
	if modNs != 0 {
		_ = dir.Chtimes(".", time.Time{}, time.Unix(0, modNs)) // a nicety
	}
	if info, err := dir.Stat("."); err != nil || info.Mode()&keptModeBits == mode&keptModeBits {
		return err
	}
	return dir.Chmod(".", mode)
}

// holds reports whether a name in dir is what want describes. A folder must
// also be empty, but for the litter of file managers.
func holds(dir *os.Root, name string, want Entry) (bool, error) {
	info, err := dir.Lstat(name)
	if err != nil {
		return false, err
	}
	found := describe(dir.Name(), info, time.Now())
	switch {
	case found.Kind != want.Kind:
		return false, nil
	case found.Kind == Link:
		target, err := dir.Readlink(name)
		return target == want.Target, err
	case found.Kind == File && found.Size != want.Size:
		return false, nil
	case found.unchangedSince(&want):
		return true, nil
	}
	file, err := dir.OpenFile(name, ReadFlags, 0)
	if err != nil {
		return false, err
	}
	defer file.Close()
	if found.Kind == File {
		content, err := digest(file, func(hash, []byte) error { return nil })
		return content == want.Content, err
	}
	children, err := file.Readdir(-1)
	for _, child := range children {
		if !child.Mode().IsRegular() || !IsLitter(child.Name(), child.Size()) {
			return false, err
		}
	}
	return true, err
}
