package api

import (
	"context"

	"deskhand/backend/desktop"
	"deskhand/backend/usage"
)

// Usage is the Usage screen.
type Usage struct {
	Desktop desktop.Shell
	Meter   *usage.Meter
}

// GetReport adds up a period.
func (s *Usage) GetReport(ctx context.Context, period usage.Period) (usage.Report, error) {
	return s.Meter.Report(ctx, period)
}

// GetMonth sets this month's cost against the budget.
func (s *Usage) GetMonth(ctx context.Context) (usage.Month, error) {
	return s.Meter.Month(ctx)
}

// SetBudget sets the monthly warning and limit.
func (s *Usage) SetBudget(_ context.Context, budget usage.Budget) error {
	return s.Meter.SetBudget(budget)
}

// Export asks where to save a period as CSV. It returns the path, or "" if the user cancelled.
func (s *Usage) Export(ctx context.Context, period usage.Period, title string) (string, error) {
	path, err := s.Desktop.PickSavePath(title, "deskhand-usage.csv")
	if path == "" {
		return "", err
	}
	return path, s.Meter.Export(ctx, period, path)
}
