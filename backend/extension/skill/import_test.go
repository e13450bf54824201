package skill_test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/extension/skill"
	"deskhand/backend/extension/unpack"
	"deskhand/backend/fault"
	"deskhand/backend/foldertest"
)

const page = "---\nname: Weekly Report\ndescription: Writes it\nlicense: MIT\n---\nDo this."

var must = foldertest.Must

func zipOf(t *testing.T, add func(*zip.Writer) error) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "download (1).zip"))
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, errors.Join(add(archive), archive.Close(), file.Close()))
	return file.Name()
}

func zipped(t *testing.T, files map[string]string) string {
	t.Helper()
	return zipOf(t, func(archive *zip.Writer) error {
		for name, text := range files {
			entry, err := archive.Create(name)
			must(t, err)
			_, err = entry.Write([]byte(text))
			must(t, err)
		}
		return nil
	})
}

func folder(t *testing.T, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fstest.MapFS{name: {Data: []byte(text)}}))
	return dir
}

func TestEveryPackagingImportsTheSame(t *testing.T) {
	windows := "\ufeff" + strings.ReplaceAll(page, "\n", "\r\n")
	want := skill.Form{Name: "weekly-report", Description: "Writes it", Instructions: "Do this."}
	for form, source := range map[string]string{
		"folder":         folder(t, "SKILL.md", page),
		"parent folder":  folder(t, "skills/report/SKILL.md", page),
		"lower case":     folder(t, "skill.md", page),
		"Notepad":        folder(t, "SKILL.md.txt", windows),
		"lone file":      filepath.Join(folder(t, "notes.md", windows), "notes.md"),
		"flat zip":       zipped(t, map[string]string{"SKILL.md": page}),
		"Finder zip":     zipped(t, map[string]string{"report/SKILL.md": page, "__MACOSX/report/SKILL.md": "\x00", ".DS_Store": ""}),
		"PowerShell zip": zipped(t, map[string]string{`report\SKILL.md`: windows}),
	} {
		arrivals, err := skill.Receive(t.TempDir(), source)
		must(t, err)
		dir := t.TempDir()
		must(t, skill.Install(dir, arrivals))
		found := new(skill.Scanner).Scan(dir)
		if len(found) != 1 {
			t.Fatalf("%s: found %v", form, found)
		}
		if got, err := skill.Load(found[0].Path); err != nil || got != want {
			t.Errorf("%s: %+v, %v", form, got, err)
		}
	}
}

func TestSkillFileBringsItsNeighboursOnlyFromItsOwnFolder(t *testing.T) {
	for name, want := range map[string]bool{"weekly-report": true, "Downloads": false} {
		source := filepath.Join(folder(t, name+"/SKILL.md", page), name)
		must(t, os.WriteFile(filepath.Join(source, "chart.py"), nil, 0o600))
		arrivals, err := skill.Receive(t.TempDir(), filepath.Join(source, skill.FileName))
		must(t, err)
		dir := t.TempDir()
		must(t, skill.Install(dir, arrivals))
		if _, err := os.Stat(filepath.Join(dir, "weekly-report", "chart.py")); (err == nil) != want {
			t.Errorf("from %s, the file beside it: %v", name, err)
		}
	}
}

func TestUnsafeSourcesAreRefusedBeforeAnythingIsWritten(t *testing.T) {
	linked := folder(t, "SKILL.md", page)
	must(t, os.Symlink(filepath.Join(folder(t, "key", "private"), "key"), filepath.Join(linked, "key")))
	for name, test := range map[string]struct {
		source string
		want   error
	}{
		"climbs":            {zipped(t, map[string]string{"SKILL.md": page, "a/../../x": ""}), unpack.ErrEscapes},
		"climbs on Windows": {zipped(t, map[string]string{`..\x`: ""}), unpack.ErrEscapes},
		"absolute":          {zipped(t, map[string]string{filepath.Join(t.TempDir(), "x"): ""}), unpack.ErrEscapes},
		"linked folder":     {linked, unpack.ErrEscapes},
		"linked zip": {zipOf(t, func(archive *zip.Writer) error {
			header := &zip.FileHeader{Name: "link"}
			header.SetMode(os.ModeSymlink)
			_, err := archive.CreateHeader(header)
			return err
		}), unpack.ErrEscapes},
		"too large": {zipOf(t, func(archive *zip.Writer) error {
			_, err := archive.CreateRaw(&zip.FileHeader{Name: "big", Method: zip.Deflate, UncompressedSize64: unpack.MaxBytes + 1})
			return err
		}), unpack.ErrTooLarge},
		"not a zip": {filepath.Join(folder(t, "a.zip", "text"), "a.zip"), unpack.ErrNotZip},
	} {
		target := t.TempDir()
		err := unpack.Into(target, test.source)
		if written, _ := os.ReadDir(target); !errors.Is(err, test.want) || len(written) > 0 {
			t.Errorf("%s: %v, and wrote %v; want %v", name, err, written, test.want)
		}
	}
}

func TestZipThatUnderstatesItsSizeIsRefused(t *testing.T) {
	source := zipOf(t, func(archive *zip.Writer) error {
		entry, err := archive.CreateRaw(&zip.FileHeader{Name: "big", UncompressedSize64: 1, CompressedSize64: 1 << 16})
		must(t, err)
		_, err = entry.Write(make([]byte, 1<<16))
		return err
	})
	if err := unpack.Into(t.TempDir(), source); !errors.Is(err, unpack.ErrNotZip) {
		t.Errorf("Into: %v", err)
	}
}

func TestBrokenSkillNamesItsFileAndLine(t *testing.T) {
	_, err := skill.Receive(t.TempDir(), folder(t, "report/SKILL.md", "---\nname: a\ntools: [b\n---\n"))
	if got := fault.From(err); !errors.Is(err, manifest.ErrBadHeader) || got.Values["file"] != "report/SKILL.md" || got.Values["line"] != "3" {
		t.Errorf("Receive: %#v", got)
	}
}

func TestEditKeepsWhatTheFormDoesNotShow(t *testing.T) {
	dir := folder(t, "old/SKILL.md", page)
	must(t, os.WriteFile(filepath.Join(dir, "old", "template.txt"), nil, 0o600))
	form := skill.Form{Name: "New name", Description: "d", Instructions: "i"}
	_, err := skill.Save(dir, "old", form)
	must(t, err)
	saved, err := manifest.ReadPage(filepath.Join(dir, "new-name", skill.FileName))
	must(t, err)
	if _, err := os.Stat(filepath.Join(dir, "new-name", "template.txt")); err != nil || saved.Text("license") != "MIT" {
		t.Errorf("license %q, template: %v", saved.Text("license"), err)
	}
	if _, err := skill.Save(dir, "", form); !errors.Is(err, skill.ErrNameTaken) {
		t.Errorf("a second skill of that name: %v", err)
	}
}
