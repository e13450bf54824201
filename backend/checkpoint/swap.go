package checkpoint

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// workPrefix begins the name of a restore's working folder. That folder lies
// inside the one being restored, since a rename cannot cross disks.
const workPrefix = ".deskhand-restore-"

// swap is the journal of a restore in one folder: every rename it will make.
type swap struct {
	Folder string
	Work   string
	Out    []move // from Path to Slot, children before parents
	In     []move // from Slot to Path, parents before children
	Modes  []modeChange
}

// move pairs a path with a name in the working folder.
type move struct {
	Path   string
	Slot   string
	Entry  Entry
	Reused bool // the slot is filled by a move in Out, so nothing is written
}

// modeChange is a folder that is open to its owner while the restore runs.
type modeChange struct {
	Path    string
	Was, Is fs.FileMode // zero where the folder did not or will not exist
	ModNs   int64       // its time afterwards, if it is new
}

const ownerAll fs.FileMode = 0o700

func newSwap(folder, id string, changes []Change) (*swap, error) {
	changes = slices.SortedFunc(slices.Values(changes), func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	w := &swap{Folder: folder, Work: workPrefix + id}

	// A file that was only moved is moved back. That is quick, takes no space,
	// and keeps what a checkpoint does not hold, such as tags and hard links.
	type identity struct {
		content Content
		mode    fs.FileMode
		modNs   int64
	}
	leaving := map[identity][]string{}
	for i, c := range slices.Backward(changes) {
		if c.Path == "." || !filepath.IsLocal(c.Path) || c.Before.Kind == Skipped || c.After.Kind == Skipped {
			return nil, fmt.Errorf("restore %q: %w", c.Path, fs.ErrInvalid)
		}
		if c.Before.Kind != Absent && (c.Before.Kind != Dir || c.After.Kind != Dir) {
			slot := "old" + strconv.Itoa(i)
			w.Out = append(w.Out, move{Path: c.Path, Slot: slot, Entry: c.Before})
			if c.Before.Kind == File {
				key := identity{c.Before.Content, c.Before.Mode, c.Before.ModNs}
				leaving[key] = append(leaving[key], slot)
			}
		}
	}
	modes := map[string]modeChange{}
	for i, c := range changes {
		if c.After.Kind != Absent && (c.Before.Kind != Dir || c.After.Kind != Dir) {
			in := move{Path: c.Path, Slot: "new" + strconv.Itoa(i), Entry: c.After}
			key := identity{c.After.Content, c.After.Mode, c.After.ModNs}
			if slots := leaving[key]; len(slots) > 0 {
				in.Slot, in.Reused, leaving[key] = slots[len(slots)-1], true, slots[:len(slots)-1]
			}
			w.In = append(w.In, in)
		}
		if c.Before.Kind == Dir || c.After.Kind == Dir {
			change := modeChange{Path: c.Path, Was: dirMode(c.Before), Is: dirMode(c.After)}
			if c.Before.Kind != Dir {
				change.ModNs = c.After.ModNs
			}
			modes[c.Path] = change
		}
	}
	if err := w.addReadOnlyParents(changes, modes); err != nil {
		return nil, err
	}
	for _, change := range modes {
		w.Modes = append(w.Modes, change)
	}
	slices.SortFunc(w.Modes, func(a, b modeChange) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	return w, nil
}

func dirMode(e Entry) fs.FileMode {
	if e.Kind != Dir {
		return 0
	}
	return e.Mode
}

// addReadOnlyParents notes the unchanged folders that must be opened for a while.
func (w *swap) addReadOnlyParents(changes []Change, modes map[string]modeChange) error {
	root, err := openFolder(w.Folder)
	if err != nil {
		return err
	}
	defer root.Close()
	seen := map[string]bool{".": true}
	for _, c := range changes {
		parent := path.Dir(c.Path)
		if _, changing := modes[parent]; changing || seen[parent] {
			continue
		}
		seen[parent] = true
		if info, err := root.Lstat(parent); err == nil && info.IsDir() && info.Mode()&ownerAll != ownerAll {
			modes[parent] = modeChange{Path: parent, Was: info.Mode(), Is: info.Mode()}
		}
	}
	return nil
}
