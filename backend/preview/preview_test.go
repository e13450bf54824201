package preview

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"deskhand/backend/desktop"
	"deskhand/backend/foldertest"
)

type files = foldertest.Files

func folderOf(t *testing.T, these files) Folders {
	t.Helper()
	return Folders{foldertest.Write(t, t.TempDir(), these)}
}

func view(t *testing.T, folders Folders, path string) View {
	t.Helper()
	v, err := folders.View(path)
	foldertest.Must(t, err)
	return v
}

func TestTablesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	want := [][]string{{"Shop", "Total"}, {"Café, bar", "1,50"}, {"书店", "2,00"}}
	const commas, semicolons = "Shop,Total\n\"Café, bar\",\"1,50\"\n书店,\"2,00\"\n", "Shop;Total\nCafé, bar;1,50\n书店;2,00"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(semicolons, ";", "\t"))
		return text
	}
	saved := files{
		"commas.csv": commas, "semicolons.CSV": semicolons, "marked.csv": "\ufeff" + commas,
		"windows.csv": strings.ReplaceAll(commas, "\n", "\r\n"), "old mac.csv": strings.ReplaceAll(commas, "\n", "\r"),
		"little.csv": utf16(unicode.LittleEndian), "big.tsv": utf16(unicode.BigEndian),
		"named.csv": "sep=;\r\n" + semicolons, "padded.csv": "\n" + strings.ReplaceAll(commas, "\n", ",,\n,,,\n"),
	}
	folders := folderOf(t, saved)
	book := excelize.NewFile()
	for i, row := range want {
		foldertest.Must(t, book.SetSheetRow("Sheet1", "A"+string(rune('1'+2*i)), &row))
	}
	foldertest.Must(t, book.SaveAs(filepath.Join(folders[0], "book.xlsx")))
	saved["book.xlsx"] = ""
	for name := range saved {
		if difference := cmp.Diff(want, view(t, folders, name).Sheets[0].Rows); difference != "" {
			t.Errorf("%s: %s", name, difference)
		}
	}
}

func TestEachFileGetsItsKindOfView(t *testing.T) {
	t.Parallel()
	folders := folderOf(t, files{
		"notes.md": "# Hi", "BMW.txt": "BMW sales", "page.html": "<script>", "photo.jpg": "\x89PNG\r\n\x1a\n\x00",
		"scan.png": "%PDF-1.7", "chart.svg": "<svg/>", "data.bin": "\x00\x01", "broken.xlsx": "not a workbook", "empty.csv": "",
		"long.log": strings.Repeat("x", maxTextBytes+1), "long.csv": strings.Repeat("a,b\n", maxRows+1),
	})
	for name, want := range map[string]Kind{
		"notes.md": KindMarkdown, "BMW.txt": KindText, "page.html": KindText, "photo.jpg": KindImage, "scan.png": KindPDF,
		"chart.svg": KindImage, "data.bin": KindOther, "broken.xlsx": KindOther, "empty.csv": KindTable, ".": KindFolder,
	} {
		if got := view(t, folders, name).Kind; got != want {
			t.Errorf("%s is shown as %s", name, got)
		}
	}
	if !view(t, folders, "long.log").Truncated || !view(t, folders, "long.csv").Sheets[0].Truncated {
		t.Error("a cut is not reported")
	}
	if problem := view(t, folders, "broken.xlsx").Problem; problem == nil || !errors.Is(problem, ErrUnreadable) {
		t.Errorf("a broken workbook reports %v", problem)
	}
}

func TestFoldersAreListedAsPeopleSortThem(t *testing.T) {
	t.Parallel()
	var got []string
	folders := folderOf(t, files{"in/b10.txt": "", "in/B2.txt": "", "in/z/": "", "in/.env": "", "in/.DS_Store": "", "in/~$b.xlsx": ""})
	for _, e := range view(t, folders, "in").Listing.Entries {
		got = append(got, e.Path)
	}
	if difference := cmp.Diff([]string{"in/z", "in/B2.txt", "in/b10.txt", "in/.env"}, got); difference != "" {
		t.Error(difference)
	}
}

func TestNothingOutsideTheFoldersIsShown(t *testing.T) {
	t.Parallel()
	outside := folderOf(t, files{"secret.txt": "s"})[0]
	secret := filepath.Join(outside, "secret.txt")
	folders := folderOf(t, files{"link": "-> " + outside, "my notes.txt": "n", "alias": "-> my notes.txt"})
	relative, _ := filepath.Rel(folders[0], secret)
	for _, path := range []string{secret, relative, "link/secret.txt"} {
		if _, err := folders.View(path); !errors.Is(err, ErrOutside) || folders.Mentioned(path) != "" {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, name := range []string{"./my notes.txt", "my%20notes.txt", "my notes.txt:12", "alias", filepath.Join(folders[0], "my notes.txt")} {
		if got := folders.Mentioned(name); got != "my notes.txt" {
			t.Errorf("%s stands for %q", name, got)
		}
	}
	if got := view(t, append(folders, outside), "link/secret.txt").Entry.Path; got != secret {
		t.Errorf("in an added folder, the path is %s", got)
	}
}

type recordingShell struct {
	desktop.Shell
	opened bool
}

func (s *recordingShell) OpenPath(string) error { s.opened = true; return nil }
func (s *recordingShell) Reveal(string) error   { s.opened = false; return nil }

func TestAFileThatWouldRunIsOnlyRevealed(t *testing.T) {
	t.Parallel()
	folders := folderOf(t, files{
		"report.html": "<p>", "budget.XLSX": "PK", "photos/": "", "setup.exe": "", "invoice.pdf.bat": "", "go.command": "",
		"x.desktop": "", "x.lnk": "", "x.js": "", "macro.xlsm": "", "run": "", "Tool.app/": "",
		"script.txt": "#!/bin/sh", "innocent.pdf": "-> go.command",
	})
	for _, e := range view(t, folders, ".").Listing.Entries {
		want := e.Name == "report.html" || e.Name == "budget.XLSX" || e.Name == "photos"
		shell := &recordingShell{opened: !want}
		if err := folders.Open(shell, e.Path); err != nil || shell.opened != want || view(t, folders, e.Path).Opens != want {
			t.Errorf("%s: opened is %v, %v", e.Name, shell.opened, err)
		}
	}
}
