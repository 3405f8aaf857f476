package server

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"rnago/internal/numeric/parallel"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

// retryDelay is how long a refused caller is asked to wait.
const retryDelay = time.Second

// promptRefusals is how many refusals a second are sent at once.
const promptRefusals = 50

// smallRequest is the size up to which a request needs no reservation: its stream's window buffers as much anyway.
const smallRequest = streamWindow

var errUnauthenticated = status.Error(codes.Unauthenticated, "a valid bearer token is required")

// A quota counts something that is in use, up to a limit.
type quota struct {
	used    atomic.Int64
	limit   int64
	refusal refusal
}

func (q *quota) take(n int64) error {
	if q.used.Add(n) > q.limit {
		q.used.Add(-n)
		return q.refusal.count()
	}
	return nil
}

func (q *quota) give(n int64) { q.used.Add(-n) }

// A refusal is the error for one limit, with the metric that counts it.
type refusal struct {
	err     error
	counter prometheus.Counter
}

func (r refusal) count() error {
	r.counter.Inc()
	return r.err
}

func (m *metrics) busy(limit, message string) refusal {
	s, _ := status.New(codes.ResourceExhausted, message).WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(retryDelay)})
	return refusal{s.Err(), m.refused.WithLabelValues(limit)}
}

func (m *metrics) newQuota(name string, limit int, of string) *quota {
	return &quota{limit: int64(limit), refusal: m.busy(name, fmt.Sprintf("the server is busy, at its limit of %d %s; retry shortly", limit, of))}
}

// An admission holds the limits that the calls of some listeners share.
type admission struct {
	calls, streams *quota
	requestBytes   *quota // of large requests, from their first byte until they are answered
	costlyCalls    *quota // running or queued
	brake          brake
	lanes          [costly + 1]chan struct{}
}

func newAdmission(c *Config, m *metrics) *admission {
	cores := parallel.Cores()
	return &admission{
		calls:        m.newQuota("calls", c.MaxCalls, "calls"),
		streams:      m.newQuota("streams", c.MaxStreams, "streams"),
		requestBytes: m.newQuota("request_bytes", max(c.requestBytes, 2*c.MaxMessageBytes), "bytes in large requests"),
		costlyCalls:  m.newQuota("costly_calls", c.MaxCostlyCalls+c.MaxQueuedCalls, "costly calls"),
		brake:        brake{prompt: rate.NewLimiter(c.refusalRate, promptRefusals), after: c.after},
		lanes: [...]chan struct{}{
			cheap: make(chan struct{}, cores), moderate: make(chan struct{}, cores), costly: make(chan struct{}, c.MaxCostlyCalls),
		},
	}
}

// A ticket is what one call holds of an admission. It is for one goroutine, which must release it.
type ticket struct {
	*admission
	conn     *conn
	slot     *quota // counts the call, if it is set
	reserved int64
	lane     cost
	stalled  *time.Timer // closes the connection unless the request arrives in time
}

// take counts the call against a quota, unless its connection has a backlog of unread replies.
func (t *ticket) take(slot *quota) error {
	if err := t.conn.checkBacklog(); err != nil {
		return err
	}
	if err := slot.take(1); err != nil {
		return err
	}
	t.slot = slot
	return nil
}

// reserve makes room for a request of that size, before it is read.
func (t *ticket) reserve(size int64) error {
	if size <= smallRequest {
		return nil
	}
	if err := t.requestBytes.take(size); err != nil {
		return err
	}
	t.reserved += size
	return nil
}

// arrived notes that the request has been read.
func (t *ticket) arrived() {
	if t.stalled != nil {
		t.stalled.Stop()
	}
}

// enter waits for a turn at work of that cost. The call keeps its turn until it is released or needs a costlier one.
func (t *ticket) enter(ctx context.Context, c cost) error {
	if c <= t.lane {
		return nil
	}
	t.leave()
	if c == costly {
		if err := t.costlyCalls.take(1); err != nil {
			return err
		}
	}
	select {
	case t.lanes[c] <- struct{}{}:
		t.lane = c
	case <-ctx.Done():
		if c == costly {
			t.costlyCalls.give(1)
		}
	}
	if err := ctx.Err(); err != nil {
		return status.FromContextError(err).Err()
	}
	if t.slot != nil { // the backlog may have built up during the wait
		return t.conn.checkBacklog()
	}
	return nil
}

func (t *ticket) leave() {
	if t.lane == costly {
		t.costlyCalls.give(1)
	}
	if t.lane != free {
		<-t.lanes[t.lane]
	}
	t.lane = free
}

// release gives back all that the ticket holds. It may be called again.
func (t *ticket) release() {
	t.arrived()
	t.leave()
	if t.reserved > 0 {
		t.requestBytes.give(t.reserved)
	}
	if t.slot != nil {
		t.slot.give(1)
	}
	t.slot, t.reserved = nil, 0
}
