package progress

import (
	"sync/atomic"
	"time"
)

// A Pace counts a stage's steps for a listener that reports only now and then. It is safe for concurrent use.
type Pace struct {
	began         time.Time
	interval      time.Duration
	done, reports atomic.Int64
}

// NewPace begins a stage that is reported once in each interval.
func NewPace(interval time.Duration) *Pace { return &Pace{began: time.Now(), interval: interval} }

// Advance counts steps, and says whether a report is due.
func (p *Pace) Advance(steps int64) (due bool) {
	p.done.Add(steps)
	intervals, reports := int64(p.Elapsed()/p.interval), p.reports.Load()
	return intervals > reports && p.reports.CompareAndSwap(reports, intervals)
}

// Done returns the steps so far.
func (p *Pace) Done() int64 { return p.done.Load() }

// Elapsed returns the time since the stage began.
func (p *Pace) Elapsed() time.Duration { return time.Since(p.began) }
