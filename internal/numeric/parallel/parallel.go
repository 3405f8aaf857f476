// Package parallel spreads a loop over all cores.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls body(i) for each i in [0, n), in no particular order.
// If ctx ends first it skips the rest and returns the context's error.
// A panic of body is passed on to the caller, so that a server can contain it.
func For(ctx context.Context, n int, body func(i int)) error {
	return Workers(ctx, n, func() func(int) { return body })
}

// Try is [For] for a body that can fail. It returns the error of the lowest i.
func Try(ctx context.Context, n int, body func(i int) error) error {
	errs := make([]error, n)
	err := For(ctx, n, func(i int) { errs[i] = body(i) })
	return cmp.Or(err, cmp.Or(errs...))
}

// Workers is [For] for a body that needs scratch space: each goroutine
// calls newBody once and runs its share of the loop with the result.
func Workers(ctx context.Context, n int, newBody func() func(i int)) error {
	return WorkersOn(ctx, Cores(), n, newBody)
}

// WorkersOn is [Workers] on at most so many cores.
func WorkersOn(ctx context.Context, cores, n int, newBody func() func(i int)) error {
	var next atomic.Int64
	work := func() {
		body := newBody()
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			body(i)
		}
	}
	if n == 1 {
		work()
		return ctx.Err()
	}
	var workers sync.WaitGroup
	var failure atomic.Pointer[string]
	for range min(n, cores) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					next.Store(int64(n))
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			work()
		})
	}
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return ctx.Err()
}

// Blocks is [For] over the ranges [lo, hi) that cut [0, n) into pieces of the given size.
// The pieces, and so any rounding, do not depend on the number of cores.
func Blocks(ctx context.Context, n, size int, body func(lo, hi int)) error {
	return BlockWorkers(ctx, n, size, func() func(lo, hi int) { return body })
}

// BlockWorkers is to [Blocks] what [Workers] is to [For].
func BlockWorkers(ctx context.Context, n, size int, newBody func() func(lo, hi int)) error {
	return Workers(ctx, (n+size-1)/size, func() func(int) {
		body := newBody()
		return func(i int) { body(i*size, min(n, (i+1)*size)) }
	})
}
