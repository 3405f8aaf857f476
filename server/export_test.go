package server

import (
	"context"
	"sync/atomic"
	"time"

	"rnago/internal/query"
)

const IdleAfter = idleAfter

// HoldTimers takes the server's first n timers of one duration off the clock. Each
// arrives on the channel when the server starts it, and fires when it is closed.
func (c *Config) HoldTimers(held time.Duration, n int64) <-chan chan time.Time {
	timers, after, started := make(chan chan time.Time, n), c.after, new(atomic.Int64)
	c.after = func(d time.Duration) <-chan time.Time {
		if d != held || started.Add(1) > n {
			return after(d)
		}
		timer := make(chan time.Time)
		timers <- timer
		return timer
	}
	return timers
}

// SetByteLimits sets the limits on all large requests and on all unsent replies.
func (c *Config) SetByteLimits(requests, replies int) {
	c.requestBytes, c.unsentBytes = requests, replies
}

// SetRequestTimeout sets how long a request may take to arrive.
func (c *Config) SetRequestTimeout(d time.Duration) { c.requestTimeout = d }

// HoldWarming stops each warming until the channel that it sends is closed. It does so
// even if the warming is cancelled, as one that was just finishing would go on.
func (c *Config) HoldWarming() <-chan chan struct{} {
	warmings := make(chan chan struct{})
	c.warm = func(*query.Engine, context.Context) error {
		finish := make(chan struct{})
		warmings <- finish
		<-finish
		return nil
	}
	return warmings
}

// HoldCostlyTurn occupies the server as one endless costly call would.
func (s *Server) HoldCostlyTurn(ctx context.Context) (release func()) {
	t := &ticket{admission: s.admission}
	_ = t.enter(ctx, costly)
	return t.release
}

// PromptRefusals is how many refusals are sent at once after [Config.NeverRefill].
const PromptRefusals = promptRefusals

// NeverRefill takes the rate of refusals off the clock.
func (c *Config) NeverRefill() { c.refusalRate = 0 }
