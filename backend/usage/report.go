package usage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"deskhand/backend/history"
)

// maxRanked is how many models, folders or chats a report names; the export has all.
const maxRanked = 50

// Period is a span of days that ends today.
type Period string

// PeriodMonth is the calendar month that the budget applies to.
const (
	PeriodMonth  Period = "month"
	Period30Days Period = "days30"
	Period90Days Period = "days90"
	PeriodYear   Period = "year"
)

func (p Period) start(now time.Time) time.Time {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch p {
	case Period30Days:
		return today.AddDate(0, 0, -29)
	case Period90Days:
		return today.AddDate(0, 0, -89)
	case PeriodYear:
		return today.AddDate(-1, 0, 1)
	default:
		return startOfMonth(now)
	}
}

// Amount is a sum of usage.
type Amount struct {
	// CostUSD leaves out models that have no known price; Unpriced says that there were some.
	CostUSD  float64 `json:"costUsd"`
	Unpriced bool    `json:"unpriced"`
	// Tokens is the sum of the four kinds below.
	Tokens           int64 `json:"tokens"`
	InputTokens      int64 `json:"inputTokens"`
	OutputTokens     int64 `json:"outputTokens"`
	CacheReadTokens  int64 `json:"cacheReadTokens"`
	CacheWriteTokens int64 `json:"cacheWriteTokens"`
	WebSearches      int64 `json:"webSearches"`
}

func (a *Amount) add(u history.Usage) {
	if u.CostUnknown {
		a.Unpriced = true
	} else {
		a.CostUSD += u.CostUSD
	}
	a.Tokens += u.InputTokens + u.OutputTokens + u.CacheReadTokens + u.CacheWriteTokens
	a.InputTokens += u.InputTokens
	a.OutputTokens += u.OutputTokens
	a.CacheReadTokens += u.CacheReadTokens
	a.CacheWriteTokens += u.CacheWriteTokens
	a.WebSearches += u.WebSearches
}

// Day is one local day's usage.
type Day struct {
	// NoonMs is a moment that falls on the day, whatever the clocks did.
	NoonMs int64  `json:"noonMs"`
	Amount Amount `json:"amount"`
}

// Share is the usage of one model, folder or chat. Deleted chats share an empty Key.
type Share struct {
	Key    string `json:"key"`
	Label  string `json:"label"`
	Amount Amount `json:"amount"`
}

// Report is a period's usage. Days has no gaps; the shares come dearest first.
type Report struct {
	Total   Amount  `json:"total"`
	Days    []Day   `json:"days"`
	Models  []Share `json:"models"`
	Folders []Share `json:"folders"`
	Chats   []Share `json:"chats"`
}

// Report adds up a period.
func (m *Meter) Report(ctx context.Context, period Period) (Report, error) {
	now := m.now()
	start := period.start(now)
	rows, err := m.ledger.Spending(ctx, start.UnixMilli(), endOfMonthMs(now))
	if err != nil {
		return Report{}, fmt.Errorf("read usage: %w", err)
	}
	var report Report
	byDay := map[string]Amount{}
	var models, folders, chats tally
	for _, row := range rows {
		date := dateOf(row.AtMs, now.Location())
		day := byDay[date]
		day.add(row.Usage)
		byDay[date] = day
		report.Total.add(row.Usage)
		models.add(row.Model, row.Model, row.Usage)
		folders.add(row.Folder, row.Folder, row.Usage)
		chats.add(string(row.Chat), row.Title, row.Usage)
	}
	today := now.Format(time.DateOnly)
	for noon := start.Add(12 * time.Hour); noon.Format(time.DateOnly) <= today; noon = noon.AddDate(0, 0, 1) {
		report.Days = append(report.Days, Day{NoonMs: noon.UnixMilli(), Amount: byDay[noon.Format(time.DateOnly)]})
	}
	report.Models, report.Folders, report.Chats = models.ranked(), folders.ranked(), chats.ranked()
	return report, nil
}

func dateOf(ms int64, zone *time.Location) string {
	return time.UnixMilli(ms).In(zone).Format(time.DateOnly)
}

// tally sums usage by key. Its zero value is ready to use.
type tally struct {
	shares []Share
	index  map[string]int
}

func (t *tally) add(key, label string, u history.Usage) {
	i, seen := t.index[key]
	if !seen {
		if t.index == nil {
			t.index = map[string]int{}
		}
		i, t.index[key] = len(t.shares), len(t.shares)
		t.shares = append(t.shares, Share{Key: key, Label: label})
	}
	t.shares[i].Amount.add(u)
}

func (t *tally) ranked() []Share {
	slices.SortStableFunc(t.shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Amount.CostUSD, a.Amount.CostUSD), cmp.Compare(b.Amount.Tokens, a.Amount.Tokens))
	})
	return t.shares[:min(len(t.shares), maxRanked)]
}
