package usage

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"deskhand/backend/event"
	"deskhand/backend/history"
	"deskhand/backend/host"
)

// meterAt returns a meter whose clock stands at a local time, and a way to spend on it.
func meterAt(t testing.TB, zone, now string) (*Meter, func(at, title string, u history.Usage)) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	location, err := time.LoadLocation(zone)
	must(err)
	parse := func(text string) time.Time {
		at, err := time.ParseInLocation("2006-01-02 15:04", text, location)
		must(err)
		return at
	}
	dir, unheard := t.TempDir(), func(event.Event) {}
	store, err := history.Open(filepath.Join(dir, "history.db"), unheard)
	must(err)
	t.Cleanup(func() { must(store.Close()) })
	m, err := Open(host.Host{DataDir: dir}, store, unheard)
	must(err)
	m.now = func() time.Time { return parse(now) }
	return m, func(at, title string, u history.Usage) {
		u.TurnID, u.AtMs, u.Chat = at, parse(at).UnixMilli(), history.ChatID(title)
		must(store.CreateChat(t.Context(), history.Chat{ID: u.Chat, Title: title, Folder: "/tax", Session: title}))
		must(store.AddUsage(t.Context(), []history.Usage{u}))
	}
}

func TestDaysAreLocal(t *testing.T) {
	t.Parallel()
	// Nepal is a quarter of an hour off the half hour; Chile's clocks skip midnight on the 6th.
	for _, zone := range []string{"Asia/Kathmandu", "America/Santiago"} {
		m, spend := meterAt(t, zone, "2026-09-07 09:00")
		spend("2026-08-31 23:59", "a", history.Usage{CostUSD: 8})
		spend("2026-09-05 23:59", "a", history.Usage{CostUSD: 1})
		spend("2026-09-06 23:59", "a", history.Usage{CostUSD: 2})
		spend("2026-09-07 00:01", "a", history.Usage{CostUSD: 4})
		report, err := m.Report(t.Context(), PeriodMonth)
		var costs []float64
		for _, day := range report.Days {
			costs = append(costs, day.Amount.CostUSD)
		}
		if got := fmt.Sprint(costs); got != "[0 0 0 0 1 2 4]" {
			t.Errorf("%s: %s, %v", zone, got, err)
		}
	}
}

func TestWarningIsOnAndTheLimitHolds(t *testing.T) {
	t.Parallel()
	m, spend := meterAt(t, "UTC", "2027-03-10 12:00")
	spend("2027-02-28 23:59", "a", history.Usage{CostUSD: 500})
	spend("2027-03-01 00:00", "a", history.Usage{CostUSD: 60})
	if month, _ := m.Month(t.Context()); !month.Warning || m.Allow(t.Context()) != nil {
		t.Errorf("by default: %+v", month)
	}
	if err := errors.Join(m.SetBudget(Budget{WarnUSD: 50, Limit: true, LimitUSD: 70}), m.Allow(t.Context())); err != nil {
		t.Errorf("below the limit: %v", err)
	}
	spend("2027-03-02 00:00", "a", history.Usage{CostUSD: 10, CostUnknown: true})
	if err := m.Allow(t.Context()); !errors.Is(err, ErrLimitReached) {
		t.Errorf("at the limit, by a guessed price: %v", err)
	}
	if report, _ := m.Report(t.Context(), PeriodMonth); report.Total != (Amount{CostUSD: 60, Unpriced: true}) {
		t.Errorf("a guess is shown as a cost: %+v", report.Total)
	}
	if err := m.SetBudget(Budget{WarnUSD: -1, LimitUSD: 1}); !errors.Is(err, ErrBadAmount) {
		t.Errorf("a negative amount: %v", err)
	}
}

func TestTheLimitIsOneMonthsWhateverTheClockDid(t *testing.T) {
	t.Parallel()
	m, spend := meterAt(t, "UTC", "2027-03-10 12:00")
	spend("2028-04-14 12:00", "a", history.Usage{CostUSD: 500}) // the clock was 400 days ahead
	spend("2026-02-03 12:00", "a", history.Usage{CostUSD: 500}) // and behind
	if err := errors.Join(m.SetBudget(Budget{WarnUSD: 50, Limit: true, LimitUSD: 70}), m.Allow(t.Context())); err != nil {
		t.Errorf("other months count: %v", err)
	}
	spend("2027-03-10 13:00", "a", history.Usage{CostUSD: 70}) // it has just gone back an hour
	if report, _ := m.Report(t.Context(), PeriodMonth); report.Total.CostUSD != 70 || !errors.Is(m.Allow(t.Context()), ErrLimitReached) {
		t.Errorf("this month has %+v", report.Total)
	}
}

func TestExport(t *testing.T) {
	t.Parallel()
	m, spend := meterAt(t, "UTC", "2027-03-10 12:00")
	spend("2027-03-01 08:00", `=1+1, "收据"`, history.Usage{Model: "known", CostUSD: 0.25, InputTokens: 1, WebSearches: 2})
	spend("2027-03-01 20:00", `=1+1, "收据"`, history.Usage{Model: "known", CostUSD: 0.25, CacheReadTokens: 3})
	spend("2027-03-02 08:00", "Plain", history.Usage{Model: "new", CostUSD: 9, CostUnknown: true, OutputTokens: 4})
	path := filepath.Join(t.TempDir(), "usage.csv")
	if err := m.Export(t.Context(), PeriodMonth, path); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	got, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\uFEFF"))).ReadAll()
	want := [][]string{
		columns,
		{"2027-03-01", "known", "/tax", `'=1+1, "收据"`, "1", "0", "3", "0", "2", "0.500000"},
		{"2027-03-02", "new", "/tax", "Plain", "0", "4", "0", "0", "0", "unknown"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff, err)
	}
}

func TestNoCellStartsAFormula(t *testing.T) {
	t.Parallel()
	separators := regexp.MustCompile(`[;\t\r\n]`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("=+-@ ;\t\r\n\"a"))).Draw(t, "text")
		safe := inert(text)
		if strings.ReplaceAll(safe, "'", "") != text {
			t.Fatalf("%q became %q", text, safe)
		}
		for _, cell := range separators.Split(safe, -1) {
			if strings.IndexAny(strings.TrimLeft(cell, ` "`), "=+-@") == 0 {
				t.Fatalf("%q holds the formula %q", safe, cell)
			}
		}
	})
}

// BenchmarkYear reports on a year in which 2,000 chats had 100,000 turns.
func BenchmarkYear(b *testing.B) {
	m, _ := meterAt(b, "UTC", "2027-03-10 12:00")
	turns := make([]history.Usage, 100_000)
	for i := range turns {
		at := m.now().Add(-time.Duration(i) * 5 * time.Minute)
		turns[i] = history.Usage{TurnID: fmt.Sprint(i), Chat: history.ChatID(fmt.Sprint(i / 50)), AtMs: at.UnixMilli(), CostUSD: 0.1}
	}
	if err := m.ledger.AddUsage(b.Context(), turns); err != nil {
		b.Fatal(err)
	}
	for name, run := range map[string]func() error{
		"year":  func() error { _, err := m.Report(b.Context(), PeriodYear); return err },
		"days":  func() error { _, err := m.Report(b.Context(), Period30Days); return err },
		"limit": func() error { _, err := m.Month(b.Context()); return err },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
