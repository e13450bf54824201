package serial

import (
	"context"
	"errors"
	"slices"
	"testing"

	"go.uber.org/goleak"
)

func TestWorkRunsInOrderAndLeavesNoGoroutine(t *testing.T) {
	defer goleak.VerifyNone(t)
	var q Queue
	var order []int
	for i := range 1000 {
		q.Do(func() { order = append(order, i) })
	}
	got, err := Call(t.Context(), &q, func() ([]int, error) { return order, nil })
	if err != nil || len(got) != 1000 || !slices.IsSorted(got) {
		t.Errorf("ran %d, sorted %t, error %v", len(got), slices.IsSorted(got), err)
	}
}

func TestCallGivesUpWithItsContext(t *testing.T) {
	var q Queue
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Call(ctx, &q, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 1, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
