package usage

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"

	"github.com/natefinch/atomic"
)

var columns = []string{
	"date", "model", "folder", "chat", "input_tokens", "output_tokens",
	"cache_read_tokens", "cache_write_tokens", "web_searches", "estimated_cost_usd",
}

// Export writes a period to a CSV file: a line for each day, chat and model.
func (m *Meter) Export(ctx context.Context, period Period, path string) error {
	now := m.now()
	rows, err := m.ledger.Spending(ctx, period.start(now).UnixMilli(), endOfMonthMs(now))
	if err != nil {
		return fmt.Errorf("read usage: %w", err)
	}
	var lines tally
	names := map[string][]string{}
	for _, row := range rows {
		date := dateOf(row.AtMs, now.Location())
		key := fmt.Sprint(date, row.CostUnknown, row.Chat, " ", row.Model)
		names[key] = []string{date, inert(row.Model), inert(row.Folder), inert(row.Title)}
		lines.add(key, "", row.Usage)
	}
	records := [][]string{columns}
	for _, line := range lines.shares {
		record, a := names[line.Key], line.Amount
		for _, count := range []int64{a.InputTokens, a.OutputTokens, a.CacheReadTokens, a.CacheWriteTokens, a.WebSearches} {
			record = append(record, strconv.FormatInt(count, 10))
		}
		cost := strconv.FormatFloat(a.CostUSD, 'f', 6, 64)
		if a.Unpriced {
			cost = "unknown"
		}
		records = append(records, append(record, cost))
	}
	// Without the byte order mark, Excel reads UTF-8 as a local code page.
	file := bytes.NewBufferString("\uFEFF")
	if err := csv.NewWriter(file).WriteAll(records); err != nil {
		return err
	}
	return atomic.WriteFile(path, file)
}

// formula matches where a spreadsheet could see one begin: at the start of a
// cell, or after what it takes for a separator in some countries.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[=+\-@＝＋－＠])`)

// inert keeps a title that a model or a stranger wrote from running as a formula.
func inert(text string) string {
	return formula.ReplaceAllString(text, "$1'$2")
}
