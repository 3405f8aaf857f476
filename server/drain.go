package server

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// idleAfter is how long a draining server lets a stream wait for a request.
const idleAfter = 500 * time.Millisecond

var errDraining = status.Error(codes.Unavailable, "the server is shutting down; reconnect")

// runUntilDrained runs a stream's handler. Once draining is closed it lets a
// busy stream go on, but ends one that is idle between requests, when every
// request so far has its reply, and a subscription such as a health Watch.
//
// Only returning to gRPC interrupts a RecvMsg, so the handler has a goroutine of its own.
func (g *guard) runUntilDrained(stream grpc.ServerStream, hasRequests bool, replies prometheus.Counter, handle func(grpc.ServerStream) error) error {
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	watched := &watchedStream{ServerStream: stream, ctx: ctx, replies: replies}
	done := make(chan error, 1)
	go func() { done <- handle(watched) }()
	select {
	case err := <-done:
		return err
	case <-g.draining:
	}
	for {
		before := watched.turns.Load()
		select {
		case err := <-done:
			return err
		case <-g.config.after(idleAfter):
		}
		if !hasRequests {
			cancel()
			<-done
			return errDraining
		}
		if before%2 == 1 && watched.owed.Load() == 0 && watched.turns.CompareAndSwap(before, before+1) {
			return errDraining
		}
	}
}

type watchedStream struct {
	grpc.ServerStream
	ctx     context.Context
	replies prometheus.Counter
	// turns is odd during a RecvMsg. The receiver and the drainer race to make it even:
	// if the drainer wins, the request is dropped, so no reply is sent after the stream's end.
	turns atomic.Uint64
	owed  atomic.Int64 // requests whose reply has not been sent
}

func (s *watchedStream) Context() context.Context { return s.ctx }

func (s *watchedStream) RecvMsg(m any) error {
	turn := s.turns.Add(1)
	err := s.ServerStream.RecvMsg(m)
	if err == nil {
		s.owed.Add(1)
	}
	if !s.turns.CompareAndSwap(turn, turn+1) {
		return errDraining
	}
	return err
}

func (s *watchedStream) SendMsg(m any) error {
	s.replies.Inc()
	defer s.owed.Add(-1)
	return s.ServerStream.SendMsg(m)
}
