package preview

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	maxRows    = 1000
	maxColumns = 100
	maxSheets  = 30
	// maxUnpackedBytes stops a small workbook from unpacking into all of memory.
	maxUnpackedBytes = 400 << 20
)

// Sheet is the top left of a table. Its rows differ in length.
type Sheet struct {
	Name      string     `json:"name"`
	Rows      [][]string `json:"rows"`
	Truncated bool       `json:"truncated"`
}

// add leaves out empty rows and the empty ends of rows, and reports whether
// there is room for more.
func (s *Sheet) add(cells []string) bool {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return true
	}
	room := len(s.Rows) < maxRows
	if s.Truncated = s.Truncated || !room || len(cells) > maxColumns; room {
		s.Rows = append(s.Rows, cells[:min(len(cells), maxColumns)])
	}
	return room
}

// separatorLine is how Excel lets a file name its separator.
var separatorLine = regexp.MustCompile(`^"?sep=([,;\t|])"?[,;\t]*\n`)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readDelimited takes the separator that gives the most rows of one width. On
// a tie, commas lose, since they also turn up in numbers and prose.
func readDelimited(text string, cutShort bool) Sheet {
	text = lineEnds.Replace(text)
	if cutShort {
		text = text[:strings.LastIndexByte(text, '\n')+1]
	}
	separators := ",;\t"
	if named := separatorLine.FindStringSubmatch(text); named != nil {
		text, separators = text[len(named[0]):], named[1]
	}
	var best Sheet
	bestScore := -1
	for _, separator := range separators {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		sheet, score, widths := Sheet{Truncated: cutShort}, 0, map[int]int{}
		for {
			cells, err := reader.Read()
			if err != nil || !sheet.add(cells) {
				break
			}
			if widths[len(cells)]++; len(cells) > 1 {
				score = max(score, widths[len(cells)])
			}
		}
		if score > bestScore || score == bestScore && score > 0 {
			best, bestScore = sheet, score
		}
	}
	return best
}

// readWorkbook shows cells as the spreadsheet program last formatted them.
func readWorkbook(data []byte) ([]Sheet, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpackedBytes})
	if err != nil {
		return nil, ErrUnreadable.Wrap(err)
	}
	defer book.Close()
	names := slices.DeleteFunc(book.GetSheetList(), func(name string) bool {
		visible, _ := book.GetSheetVisible(name)
		return !visible
	})
	var sheets []Sheet
	for _, name := range names[:min(len(names), maxSheets)] {
		rows, err := book.Rows(name)
		if err != nil {
			continue // a chart on a sheet of its own
		}
		sheet := Sheet{Name: name}
		for more := true; more && rows.Next(); {
			cells, err := rows.Columns()
			if err != nil {
				_ = rows.Close()
				return nil, ErrUnreadable.Wrap(err)
			}
			more = sheet.add(cells)
		}
		_ = rows.Close()
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}
