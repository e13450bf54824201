package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A marker file in the working folder tells how far a swap got. Renaming it
// needs no free space, as a write to the database would.
const (
	takingOut = "taking-out" // a slot of Out that exists has left its path
	puttingIn = "putting-in" // all of Out has; a slot of In that is missing is in place
)

// stage writes the new contents into the working folder. Nothing else changes.
func (ws *workspace) stage(ctx context.Context) (err error) {
	for _, out := range ws.Out {
		if ws.lockedByOffice(out) {
			return ErrInUse.With("name", path.Base(out.Path))
		}
	}
	if err := ws.store.step("make working folder"); err != nil {
		return err
	}
	if err := ws.root.Mkdir(ws.Work, ownerAll); err != nil {
		return explain(err, ws.Folder)
	}
	if ws.work, err = openDir(ws.root, ws.Work); err != nil {
		return err
	}
	// Many at once, so that the file system can serve their syncs together.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	for _, in := range ws.In {
		if !in.Reused && ctx.Err() == nil {
			group.Go(func() error { return explain(ws.writeSlot(ctx, in), in.Path) })
		}
	}
	interrupted := ctx.Err()
	if err := group.Wait(); err != nil || interrupted != nil {
		return errors.Join(err, interrupted)
	}
	syncDir(ws.root)
	return nil
}

// lockedByOffice looks for the file by which Microsoft Office or LibreOffice
// claims a document. Only Windows would refuse the rename; elsewhere the
// program would carry on and save its stale copy over the restored one.
func (ws *workspace) lockedByOffice(out move) bool {
	dir, name, err := ws.locate(out.Path)
	if err != nil || out.Entry.Kind != File {
		return false
	}
	locks := []string{"~$" + name, ".~lock." + name + "#"}
	if letters := []rune(name); strings.HasPrefix(path.Ext(name), ".doc") {
		// Word overwrites up to two letters of a long name.
		locks = append(locks, "~$"+string(letters[1:]), "~$"+string(letters[2:]))
	}
	return slices.ContainsFunc(locks, func(lock string) bool {
		info, err := dir.Lstat(lock)
		return err == nil && IsLitter(lock, info.Size())
	})
}

func (ws *workspace) writeSlot(ctx context.Context, in move) error {
	if err := ws.store.step("write aside"); err != nil {
		return err
	}
	switch in.Entry.Kind {
	case Dir:
		return ws.work.Mkdir(in.Slot, ownerAll)
	case Link:
		return ws.work.Symlink(in.Entry.Target, in.Slot)
	default:
	}
	file, err := ws.work.OpenFile(in.Slot, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = ws.store.Copy(ctx, file, in.Entry.Content); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	// Memory cards and network drives may have no modes, or keep their own times.
	_ = ws.work.Chtimes(in.Slot, time.Time{}, time.Unix(0, in.Entry.ModNs))
	_ = ws.work.Chmod(in.Slot, in.Entry.Mode)
	return nil
}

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

// has reports whether the working folder holds a name.
func (ws *workspace) has(name string) (bool, error) {
	if ws.work == nil {
		return false, nil
	}
	_, err := ws.work.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// rollBack reverses as much of exchange as was done.
func (ws *workspace) rollBack() error {
	if started, err := ws.has(puttingIn); err != nil {
		return err
	} else if started {
		if err := ws.withdraw(); err != nil {
			return err
		}
	}
	if started, err := ws.has(takingOut); err != nil || !started {
		return err
	}
	for _, out := range slices.Backward(ws.Out) {
		if taken, err := ws.has(out.Slot); err != nil {
			return err
		} else if taken {
			if err := ws.giveBack(out); err != nil {
				return err
			}
		}
	}
	for _, dir := range slices.Backward(ws.Modes) {
		if dir.Was != 0 {
			_ = ws.setMode(dir.Path, dir.Was, 0) // it may be what failed
		}
	}
	ws.sync()
	return nil
}

// withdraw takes back what was put in. After a crash the user may have worked
// on it, and then it stays.
func (ws *workspace) withdraw() error {
	for _, dir := range ws.Modes {
		if dir.Is != 0 {
			_ = ws.setMode(dir.Path, dir.Is|ownerAll, 0) // it may not be there yet
		}
	}
	for _, in := range slices.Backward(ws.In) {
		if waiting, err := ws.has(in.Slot); err != nil {
			return err
		} else if waiting {
			continue
		}
		untouched := false
		dir, name, err := ws.locate(in.Path)
		if err == nil {
			untouched, err = holds(dir, name, in.Entry)
		}
		if untouched && err == nil {
			err = ws.takeOut(in.Path, in.Slot)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return ws.advance(puttingIn, takingOut)
}

// giveBack returns a slot to its path. If that is taken it goes beside it, and
// if its folder is gone, to the top.
func (ws *workspace) giveBack(out move) error {
	name := out.Path
	if _, _, err := ws.locate(name); errors.Is(err, fs.ErrNotExist) {
		name = path.Base(name)
	}
	err := ws.putIn(out.Slot, name)
	for n, extension := 2, path.Ext(name); errors.Is(err, fs.ErrExist); n++ {
		err = ws.putIn(out.Slot, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension))
	}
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
