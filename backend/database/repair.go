package database

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"deskhand/backend/aside"
	"deskhand/backend/fspath"
)

// The files that can lie beside a database add these to its name.
const (
	damagedSuffix  = ".damaged"  // empty: damage was met while the app ran
	graftSuffix    = ".graft"    // a copy with a new first page
	repairSuffix   = ".repair"   // the replacement, being filled
	repairedSuffix = ".repaired" // the replacement, complete
)

// logSuffixes are SQLite's own companions, which must move with their file.
var logSuffixes = []string{"-wal", "-shm"}

func remove(paths ...string) error {
	var errs []error
	for _, path := range paths {
		for _, suffix := range logSuffixes {
			errs = append(errs, os.RemoveAll(path+suffix))
		}
		errs = append(errs, os.RemoveAll(path))
	}
	return errors.Join(errs...)
}

// repair can be cut off anywhere: the damaged file moves only once its
// replacement is complete, and the next start goes on from there.
func (f Format) repair(ctx context.Context, path string, cause error) (err error) {
	slog.Error("repair a damaged database", "path", path, "error", cause)
	fresh, graft := path+repairSuffix, path+graftSuffix
	defer func() { err = classify(errors.Join(err, remove(fresh, graft))) }()
	if err := remove(fresh, graft); err != nil {
		return err
	}
	if err := f.Migrate(ctx, fresh); err != nil {
		return err
	}
	wreck, err := openWreck(ctx, path, fresh, graft)
	if err != nil {
		return fmt.Errorf("read the damaged file: %w", err)
	}
	if err := errors.Join(f.Salvage(ctx, wreck, fresh), wreck.db.Close()); err != nil {
		return fmt.Errorf("salvage: %w", err)
	}
	// Closing its last connection has folded the replacement's log into it.
	if err := os.Rename(fresh, path+repairedSuffix); err != nil {
		return err
	}
	return finishRepair(path)
}

// finishRepair puts a complete replacement in its place, if there is one.
func finishRepair(path string) error {
	if !fspath.Exists(path + repairedSuffix) {
		return nil
	}
	if fspath.Exists(path) {
		if err := aside.Damaged(filepath.Dir(path), path, logSuffixes...); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(path + damagedSuffix); err != nil {
		return err
	}
	return os.Rename(path+repairedSuffix, path)
}
