package backup

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestABackupPastItsLimitsIsRefusedUnread(t *testing.T) {
	for name, size := range map[string]uint64{historyName: maxBytes + 1, "settings/drafts.json": maxSettingsBytes + 1} {
		var data bytes.Buffer
		path, archive := filepath.Join(t.TempDir(), "huge.deskhand"), zip.NewWriter(&data)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
		if err := errors.Join(err, archive.Close(), os.WriteFile(path, data.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		if _, err := new(Service).Restore(t.Context(), path); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
