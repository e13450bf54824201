package checkpoint

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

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
