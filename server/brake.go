package server

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
)

// maxBraked bounds the refusals that are held back. Each may keep a stream's window of its request in memory.
const maxBraked = 2048

// A brake holds back refusals once they come in a flood. Callers that
// retry at once would otherwise keep the cores busy with refusing them.
type brake struct {
	prompt *rate.Limiter // of the refusals that are sent at once
	held   atomic.Int64
	after  func(time.Duration) <-chan time.Time
}

// apply waits for the retry delay, if a call that ended with the code is a refusal past the rate.
func (b *brake) apply(ctx context.Context, code codes.Code) {
	if code != codes.Unauthenticated && code != codes.ResourceExhausted || b.prompt.Allow() {
		return
	}
	defer b.held.Add(-1)
	if b.held.Add(1) <= maxBraked {
		select {
		case <-b.after(retryDelay):
		case <-ctx.Done():
		}
	}
}
