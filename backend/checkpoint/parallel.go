package checkpoint

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// workers is more than one even on one core, so that the disk is kept busy.
var workers = min(max(runtime.GOMAXPROCS(0), 3), 6)

// inParallel calls fn for each index below n, and stops at the first error.
// Calls with the same worker number never overlap.
func inParallel(ctx context.Context, n int, fn func(worker, i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range min(workers, n) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := fn(worker, i); err != nil {
					stop(err)
				}
			}
		})
	}
	group.Wait()
	return context.Cause(ctx)
}
