package rewind

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"deskhand/backend/event"
)

func TestOnlyASlowCaptureShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for takes, want := range map[time.Duration][]event.Event{
			900 * time.Millisecond:  nil,
			1100 * time.Millisecond: {Capturing{Chat: "a", DoneBytes: 3, TotalBytes: 30}, Capturing{Chat: "a", Finished: true}},
		} {
			var got []event.Event
			r, p := &Recorder{publish: func(e event.Event) { got = append(got, e) }}, &progress{}
			p.part()(1, 10)
			p.part()(2, 20)
			stop := r.report("a", p)
			time.Sleep(takes)
			if stop(); !slices.Equal(got, want) {
				t.Errorf("after %v: %v", takes, got)
			}
		}
	})
}
