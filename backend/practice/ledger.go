package practice

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var totalPattern = regexp.MustCompile(`Total: (\d+\.\d\d)`)

type tally struct {
	receipts int
	spent    float64
}

func (t tally) row(name string) []string {
	return []string{name, strconv.Itoa(t.receipts), strconv.FormatFloat(t.spent, 'f', 2, 64)}
}

// ledger holds the receipts that a folder has now, by month.
type ledger map[string]tally

// readLedger adds up the receipts that match pattern, and skips what is not one.
func readLedger(folder, pattern string) ledger {
	const month = len("2026-01")
	l, files := ledger{}, os.DirFS(folder)
	names, _ := fs.Glob(files, path.Join(pattern, "2026-[01][0-9]-*.txt"))
	for _, name := range names {
		text, _ := fs.ReadFile(files, name)
		if match := totalPattern.FindSubmatch(text); match != nil {
			spent, _ := strconv.ParseFloat(string(match[1]), 64)
			key := path.Base(name)[:month]
			l[key] = tally{l[key].receipts + 1, l[key].spent + spent}
		}
	}
	return l
}

func (l ledger) months() []string { return slices.Sorted(maps.Keys(l)) }

func (l ledger) rows(say language) [][]string {
	rows := [][]string{strings.Split(say.line("columns"), ",")}
	var all tally
	for _, month := range l.months() {
		rows = append(rows, l[month].row(month))
		all = tally{all.receipts + l[month].receipts, all.spent + l[month].spent}
	}
	return append(rows, all.row(say.line("all")))
}

func (l ledger) csv(say language) string {
	var b strings.Builder
	for _, row := range l.rows(say) {
		b.WriteString(strings.Join(row, ",") + "\n")
	}
	return b.String()
}

func (l ledger) markdown(say language) string {
	var lines []string
	for _, row := range slices.Insert(l.rows(say), 1, []string{"---", "---:", "---:"}) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}
