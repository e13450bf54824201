// Package usage adds up what chats have cost, and holds them to the user's limit.
// Every cost is the engine's estimate, in US dollars.
package usage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"deskhand/backend/event"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/settings"
)

// Errors about the budget.
var (
	ErrLimitReached = fault.New("usage:limitReached")
	ErrBadAmount    = fault.New("usage:badAmount")
)

const (
	defaultWarnUSD  = 50
	defaultLimitUSD = 100
	maxAmountUSD    = 10_000_000
)

// Budget holds the user's amounts for a calendar month.
type Budget struct {
	Warn     bool    `json:"warn"`
	WarnUSD  float64 `json:"warnUsd"`
	Limit    bool    `json:"limit"`
	LimitUSD float64 `json:"limitUsd"`
}

// Month is this month's cost, set against the budget.
type Month struct {
	Budget  Budget  `json:"budget"`
	CostUSD float64 `json:"costUsd"`
	Warning bool    `json:"warning"`
	Stopped bool    `json:"stopped"`
	// Plan holds the subscription's limits that engines have reported and that have not reset since.
	Plan []PlanLimit `json:"plan"`
}

// PlanLimit is one of a Claude subscription's limits, in the engine's words.
type PlanLimit struct {
	Kind   string `json:"kind"`
	Status string `json:"status"`
	// Utilization runs from 0 to 1, and is absent when the engine gave none.
	Utilization *float64 `json:"utilization,omitzero"`
	ResetsAtMs  int64    `json:"resetsAtMs,omitzero"`
}

// Meter is safe for concurrent use.
type Meter struct {
	ledger  *history.Store
	publish event.Publisher
	budget  *settings.File[Budget]
	now     func() time.Time

	mu   sync.Mutex
	plan map[string]PlanLimit
}

// Open reads the budget.
func Open(h host.Host, ledger *history.Store, publish event.Publisher) (*Meter, error) {
	budget, err := settings.Open(h.DataDir, "budget", Budget{Warn: true, WarnUSD: defaultWarnUSD, LimitUSD: defaultLimitUSD})
	return &Meter{ledger: ledger, publish: publish, budget: budget, now: time.Now, plan: map[string]PlanLimit{}}, err
}

// Allow reports whether a turn may start. One that is under way is not cut off.
func (m *Meter) Allow(ctx context.Context) error {
	if !m.budget.Get().Limit {
		return nil
	}
	month, err := m.Month(ctx)
	if month.Stopped {
		return ErrLimitReached.With("limit", fmt.Sprintf("%.2f", month.Budget.LimitUSD))
	}
	return err
}

// Month reports on the current calendar month, in local time.
func (m *Meter) Month(ctx context.Context) (Month, error) {
	now := m.now()
	cost, err := m.ledger.Cost(ctx, startOfMonth(now).UnixMilli(), endOfMonthMs(now))
	if err != nil {
		return Month{}, fmt.Errorf("add up this month's cost: %w", err)
	}
	budget := m.budget.Get()
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.plan, func(_ string, limit PlanLimit) bool {
		return limit.ResetsAtMs != 0 && limit.ResetsAtMs < now.UnixMilli()
	})
	return Month{
		Budget:  budget,
		CostUSD: cost,
		Warning: budget.Warn && cost >= budget.WarnUSD,
		Stopped: budget.Limit && cost >= budget.LimitUSD,
		Plan:    slices.SortedFunc(maps.Values(m.plan), func(a, b PlanLimit) int { return strings.Compare(a.Kind, b.Kind) }),
	}, nil
}

// SetBudget takes effect from the next turn on.
func (m *Meter) SetBudget(budget Budget) error {
	if min(budget.WarnUSD, budget.LimitUSD) <= 0 || max(budget.WarnUSD, budget.LimitUSD) > maxAmountUSD {
		return ErrBadAmount
	}
	defer m.publish(history.UsageChanged{})
	return m.budget.Update(func(saved *Budget) { *saved = budget })
}

// ReportPlanLimit notes what an engine has said of a subscription's limit. It never blocks.
func (m *Meter) ReportPlanLimit(limit PlanLimit) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.plan[limit.Kind] = limit
	m.publish(history.UsageChanged{})
}

func startOfMonth(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, t.Location())
}

// endOfMonthMs ends every sum. What a wrong clock dated later would otherwise
// count against the limit of each month until then.
func endOfMonthMs(t time.Time) int64 { return startOfMonth(t).AddDate(0, 1, 0).UnixMilli() }
