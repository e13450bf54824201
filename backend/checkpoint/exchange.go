package checkpoint

import (
	"context"
	"errors"
	"os"
	"slices"
)

// A marker file in the working folder tells how far a swap got. Renaming it
// needs no free space, as a write to the database would.
const (
	takingOut = "taking-out" // a slot of Out that exists has left its path
	puttingIn = "putting-in" // all of Out has; a slot of In that is missing is in place
)

// exchange takes the old entries out of the folder and puts the new ones in.
func (ws *workspace) exchange(context.Context) error {
	if ws.work == nil {
		return ErrStale
	}
	if err := ws.work.WriteFile(takingOut, nil, 0o600); err != nil {
		return err
	}
	ws.sync()
	for _, dir := range ws.Modes {
		if dir.Was != 0 {
			if err := ws.setMode(dir.Path, dir.Was|ownerAll, 0); err != nil {
				return explain(err, dir.Path)
			}
		}
	}
	for _, out := range ws.Out {
		if err := ws.takeOutUnchanged(out); err != nil {
			return explain(err, out.Path)
		}
	}
	if err := ws.advance(takingOut, puttingIn); err != nil {
		return err
	}
	for _, in := range ws.In {
		if err := ws.putIn(in.Slot, in.Path); err != nil {
			return explain(err, in.Path)
		}
	}
	for _, dir := range slices.Backward(ws.Modes) {
		if dir.Is != 0 {
			if err := ws.setMode(dir.Path, dir.Is, dir.ModNs); err != nil {
				return explain(err, dir.Path)
			}
		}
	}
	ws.sync()
	return nil
}

// takeOutUnchanged takes out only what the restore's own checkpoint holds. It
// looks before the rename, which resets a file's stamp, and again after it, to
// catch a save that fell in between.
func (ws *workspace) takeOutUnchanged(out move) error {
	dir, name, err := ws.locate(out.Path)
	if err != nil {
		return err
	}
	before, err := dir.Lstat(name)
	if err != nil {
		return err
	}
	if same, err := holds(dir, name, out.Entry); err != nil {
		return err
	} else if !same {
		return ErrStale
	}
	if err := ws.takeOut(out.Path, out.Slot); err != nil {
		return err
	}
	after, err := ws.work.Lstat(out.Slot)
	if err != nil {
		return err
	}
	same := os.SameFile(before, after) && before.Size() == after.Size() && before.ModTime().Equal(after.ModTime())
	if out.Entry.Kind != File || !same {
		if same, err = holds(ws.work, out.Slot, out.Entry); err != nil {
			return err
		}
	}
	if !same {
		return ErrStale
	}
	return nil
}

func (ws *workspace) advance(from, to string) error {
	if err := ws.store.step("advance"); err != nil {
		return err
	}
	ws.sync()
	err := ws.work.Rename(from, to)
	syncDir(ws.work)
	return err
}

// clear removes the working folder. The marker goes first and durably, since
// with it in place a missing slot would be taken for a rename.
func (ws *workspace) clear() error {
	if ws.work == nil {
		return nil
	}
	if err := ws.store.step("remove marker"); err != nil {
		return err
	}
	if err := errors.Join(ws.work.RemoveAll(puttingIn), ws.work.RemoveAll(takingOut)); err != nil {
		return err
	}
	syncDir(ws.work)
	ws.closeWork()
	if err := ws.store.step("remove working folder"); err != nil {
		return err
	}
	return ws.root.RemoveAll(ws.Work)
}
