// Package serial runs functions one after another, without making the caller wait.
package serial

import (
	"context"
	"sync"
)

// Queue runs functions in the order given, on one goroutine that exists only
// while there is work. State that only its functions touch needs no lock.
// The zero value is ready for use.
type Queue struct {
	// Drained, if set, runs on the queue after each batch of functions.
	Drained func()

	mu      sync.Mutex
	waiting []func()
	running bool
}

// Do adds work to the queue. It never blocks.
func (q *Queue) Do(work func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, work)
	if !q.running {
		q.running = true
		go q.drain()
	}
}

func (q *Queue) drain() {
	for {
		q.mu.Lock()
		batch := q.waiting
		q.waiting, q.running = nil, len(batch) > 0
		q.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		for _, work := range batch {
			work()
		}
		if q.Drained != nil {
			q.Drained()
		}
	}
}

// Call runs work on q and waits for its result. If ctx ends first, the work
// still runs. It must not be called from q's own functions.
func Call[T any](ctx context.Context, q *Queue, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	q.Do(func() {
		value, err := work()
		done <- outcome{value, err}
	})
	select {
	case result := <-done:
		return result.value, result.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
