package preview

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"deskhand/backend/foldertest"
)

func TestWhatIsPastALimitIsCutOrRefused(t *testing.T) {
	t.Parallel()
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: maxUnpackedBytes + 1})
	foldertest.Must(t, err, archive.Close())
	folders := folderOf(t, files{"wide.csv": strings.Repeat("a,", maxColumns) + "a", "huge.pdf": "%PDF-1.7", "bomb.xlsx": bomb.String()})
	book := excelize.NewFile()
	for i := range maxSheets {
		_, err := book.NewSheet(fmt.Sprint("Week ", i))
		foldertest.Must(t, err)
	}
	foldertest.Must(t, book.SaveAs(filepath.Join(folders[0], "weeks.xlsx")), os.Truncate(filepath.Join(folders[0], "huge.pdf"), maxMediaBytes+1))

	if sheet := view(t, folders, "wide.csv").Sheets[0]; len(sheet.Rows[0]) != maxColumns || !sheet.Truncated {
		t.Errorf("%d columns are shown, cut: %v", len(sheet.Rows[0]), sheet.Truncated)
	}
	if shown := len(view(t, folders, "weeks.xlsx").Sheets); shown != maxSheets {
		t.Errorf("%d sheets are shown", shown)
	}
	if problem := view(t, folders, "huge.pdf").Problem; problem == nil || !errors.Is(problem, ErrTooLarge) {
		t.Errorf("a huge document: %v", problem)
	}
	if problem := view(t, folders, "bomb.xlsx").Problem; problem == nil || !strings.Contains(problem.Detail, "limit") {
		t.Errorf("a workbook that unpacks past the limit: %v", problem)
	}
}

// A guess from the first kilobyte, as browsers make it, would take this for Windows-1252.
func TestAnAccentFarIntoAFileIsReadAsUTF8(t *testing.T) {
	t.Parallel()
	if text, _ := Text([]byte(strings.Repeat("a,b\n", 1000) + "Café")); !strings.HasSuffix(text, "Café") {
		t.Errorf("it ends in %q", text[4000:])
	}
}
