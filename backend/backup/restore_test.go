package backup

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/checkpoint/foldertest"
	"deskhand/backend/fspath"
	"deskhand/backend/host"
)

// restoreOver adds a backup's files to a data folder that holds ours, and returns that folder.
func restoreOver(t *testing.T, ours, backedUp foldertest.Files) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	_, err := writer.Create(historyName)
	foldertest.Must(t, err, writer.SetComment(mark+"/elsewhere"))
	for name, content := range backedUp {
		entry, err := writer.Create(name)
		foldertest.Must(t, err)
		_, err = entry.Write([]byte(content))
		foldertest.Must(t, err)
	}
	foldertest.Must(t, writer.Close())
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	foldertest.Must(t, err)
	s := &Service{Host: host.Host{DataDir: foldertest.Write(t, t.TempDir(), ours)}}
	foldertest.Must(t, s.addFiles(archive))
	return s.Host.DataDir
}

func TestRestoreNeverMixesTwoVersionsOfAPlugin(t *testing.T) {
	const updated, halfRestored = "extensions/plugins/updated/", "extensions/plugins/half/"
	dir := restoreOver(t,
		foldertest.Files{updated + "plugin.json": "2", halfRestored + "plugin.json": "1"},
		foldertest.Files{
			updated + "plugin.json": "1", updated + "hooks.json": "dropped in 2",
			halfRestored + "plugin.json": "1", halfRestored + "hooks.json": "missing",
		})
	if fspath.Exists(filepath.Join(dir, updated+"hooks.json")) || foldertest.Read(dir, halfRestored+"hooks.json") != "missing" {
		t.Errorf("the data folder holds %v", foldertest.Snapshot(t, dir))
	}
}

func TestRestoreLeavesOutTheLauncher(t *testing.T) {
	dir := restoreOver(t, nil, foldertest.Files{"settings/chat.json": `{"launcher": "/opt/wrap", "instructions": "Be brief."}`})
	if got := foldertest.Read(dir, "settings/chat.json"); strings.Contains(got, "wrap") || !strings.Contains(got, "Be brief.") {
		t.Errorf("the settings are %s", got)
	}
}
