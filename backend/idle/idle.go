// Package idle hands memory back to the system once the app comes to rest. Left
// alone, Go's runtime keeps what an import or a long answer needed for minutes.
package idle

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

const (
	quietTime = time.Second
	// worthBytes of allocation must have happened since the last release.
	worthBytes = 4 << 20
)

// Releaser is safe for concurrent use. Its zero value waits for the first Postpone.
type Releaser struct {
	start     sync.Once
	timer     *time.Timer
	allocated atomic.Uint64
}

// Postpone says that the app is at work.
func (r *Releaser) Postpone() {
	r.start.Do(func() { r.timer = time.AfterFunc(quietTime, r.release) })
	r.timer.Reset(quietTime)
}

func (r *Releaser) release() {
	total := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(total)
	if now := total[0].Value.Uint64(); now-r.allocated.Load() >= worthBytes {
		r.allocated.Store(now)
		runtime.GC() // what a sync.Pool holds outlives one collection
		debug.FreeOSMemory()
	}
}
