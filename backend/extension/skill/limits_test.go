package skill_test

import (
	"archive/zip"
	"errors"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
)

func TestTooManyFilesAndTooLongAPageAreRefused(t *testing.T) {
	crowded := zipOf(t, func(archive *zip.Writer) (err error) {
		for i := 0; i <= unpack.MaxFiles && err == nil; i++ {
			_, err = archive.CreateHeader(&zip.FileHeader{Name: strconv.Itoa(i)})
		}
		return err
	})
	if err := unpack.Into(t.TempDir(), crowded); !errors.Is(err, unpack.ErrTooLarge) {
		t.Errorf("too many files: %v", err)
	}
	long := folder(t, "SKILL.md", page+strings.Repeat("a", manifest.MaxBytes))
	if _, err := skill.Load(filepath.Join(long, "SKILL.md")); !errors.Is(err, manifest.ErrTooLarge) {
		t.Errorf("a long page: %v", err)
	}
}
