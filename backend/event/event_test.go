package event

import (
	"sync"
	"testing"

	"go.uber.org/goleak"
)

type tick struct{ source, n int }

func (tick) EventName() string { return "tick" }

func TestEventsArriveNumberedAndInEachPublishersOrder(t *testing.T) {
	defer goleak.VerifyNone(t)
	const sources, each = 4, 2000
	bus := NewBus()
	defer bus.Close()

	var (
		seq  int64
		seen [sources]int
		all  sync.WaitGroup
	)
	all.Add(sources * each)
	bus.Subscribe(func(Event) { t.Error("a cancelled subscriber was called") })()
	bus.SubscribeBatches(func(batch []Numbered) {
		for _, e := range batch {
			got, _ := e.Data.(tick)
			if seq++; e.Seq != seq || got.n != seen[got.source] {
				t.Errorf("event %d is %+v", seq, e)
			}
			seen[got.source]++
			all.Done()
		}
	})
	for source := range sources {
		go func() {
			for n := range each {
				bus.Publish(tick{source, n})
			}
		}()
	}
	all.Wait()
}
