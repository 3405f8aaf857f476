package server

import (
	"sync/atomic"
	"time"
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
