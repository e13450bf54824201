package checkpoint

import (
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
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
