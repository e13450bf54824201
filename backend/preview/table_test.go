package preview

import "testing"

func FuzzReadDelimited(f *testing.F) {
	f.Add("sep=;\r\na;\"b\n\"\"c\";;\n1,5;2", false)
	f.Add("a\tb\n\"open", true)
	f.Fuzz(func(t *testing.T, text string, cutShort bool) {
		sheet := readDelimited(text, cutShort)
		for _, row := range sheet.Rows {
			if len(row) == 0 || len(row) > maxColumns || len(sheet.Rows) > maxRows {
				t.Fatalf("a row of %d cells among %d", len(row), len(sheet.Rows))
			}
		}
	})
}
