// Package parallel spreads a loop over all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls body(i) for each i in [0, n), in no particular order.
// If ctx ends first it skips the rest and returns the context's error.
func For(ctx context.Context, n int, body func(i int)) error {
	return Workers(ctx, n, func() func(int) { return body })
}

// Workers is [For] for a body that needs scratch space: each goroutine
// calls newBody once and runs its share of the loop with the result.
func Workers(ctx context.Context, n int, newBody func() func(i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			body := newBody()
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				body(i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// Blocks is [Workers] over the ranges [lo, hi) that cut [0, n) into pieces of the given size.
func Blocks(ctx context.Context, n, size int, newBody func() func(lo, hi int)) error {
	return Workers(ctx, (n+size-1)/size, func() func(int) {
		body := newBody()
		return func(i int) { body(i*size, min(n, (i+1)*size)) }
	})
}
