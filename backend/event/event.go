// Package event carries news from the backend to the page, and to other parts
// of the backend, as one ordered and numbered stream.
package event

import (
	"slices"
	"sync"
)

// Event is something that happened. A value must not change once published.
type Event interface {
	// EventName returns a constant such as "chat.changed". The TypeScript
	// bindings are generated from it.
	EventName() string
}

// Publisher announces an event. It never blocks.
type Publisher func(Event)

// Numbered is an event with its place in the stream, which has no gaps.
type Numbered struct {
	Seq  int64  `json:"seq"`
	Name string `json:"name"`
	Data Event  `json:"data"`
}

// Bus delivers events in order on a goroutine of its own. Events published
// during one delivery make up the next batch.
type Bus struct {
	mu          sync.Mutex
	seq         int64
	queue       []Numbered
	subscribers []*subscriber

	wake, stop, stopped chan struct{}
}

type subscriber struct{ receive func([]Numbered) }

// NewBus starts a bus. Close ends it.
func NewBus() *Bus {
	b := &Bus{wake: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{})}
	go b.deliver()
	return b
}

// Publish is a [Publisher].
func (b *Bus) Publish(e Event) {
	b.mu.Lock()
	b.seq++
	b.queue = append(b.queue, Numbered{Seq: b.seq, Name: e.EventName(), Data: e})
	b.mu.Unlock()
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// Subscribe calls receive for each event until cancel is called. Receive may
// publish, but must not block: every other subscriber waits for it.
func (b *Bus) Subscribe(receive func(Event)) (cancel func()) {
	return b.SubscribeBatches(func(batch []Numbered) {
		for _, e := range batch {
			receive(e.Data)
		}
	})
}

// SubscribeBatches is Subscribe for a receiver that wants the numbers.
func (b *Bus) SubscribeBatches(receive func([]Numbered)) (cancel func()) {
	s := &subscriber{receive}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.subscribers = append(b.subscribers, s)
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.subscribers = slices.DeleteFunc(slices.Clone(b.subscribers), func(other *subscriber) bool { return other == s })
	}
}

// Close returns once the delivery in progress is over. Later events are dropped.
func (b *Bus) Close() {
	close(b.stop)
	<-b.stopped
}

func (b *Bus) deliver() {
	defer close(b.stopped)
	for {
		select {
		case <-b.stop:
			return
		case <-b.wake:
		}
		b.mu.Lock()
		batch, subscribers := b.queue, b.subscribers
		b.queue = nil
		b.mu.Unlock()
		if len(batch) == 0 {
			continue
		}
		for _, s := range subscribers {
			s.receive(batch)
		}
	}
}
