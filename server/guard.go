package server

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"rnago/internal/credential"
)

const healthPrefix = "/grpc.health.v1.Health/"

// A guard stands before every call of a listener: it checks the token and the
// limits, contains panics and keeps the metrics. It is one interceptor and
// allocates nothing, since a warm reply costs less than a chain of them would.
type guard struct {
	secrets        *credential.Set
	calls, streams slots
	metrics        *metrics
	log            *zap.Logger
	draining       <-chan struct{}
	after          func(time.Duration) <-chan time.Time
	audit          bool // log every call
}

func (s *Server) newGuard(secrets *credential.Set, maxCalls, maxStreams int) *guard {
	return &guard{
		secrets: secrets, metrics: s.metrics, log: s.log, draining: s.draining, after: s.config.after,
		calls: slots{limit: int64(maxCalls), kind: "calls"}, streams: slots{limit: int64(maxStreams), kind: "streams"},
	}
}

// slots counts the calls in progress.
type slots struct {
	taken atomic.Int64
	limit int64
	kind  string
}

// run runs a call if it is admitted. Health checks always are: a busy server is not a dead one.
func (g *guard) run(ctx context.Context, method string, room *slots, call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			g.log.Error("a call panicked", zap.String("method", method), zap.Any("panic", cause), zap.Stack("stack"))
			err = status.Error(codes.Internal, "internal error")
		}
	}()
	if strings.HasPrefix(method, healthPrefix) {
		return call()
	}
	if g.secrets.NeedsToken() {
		if header := metadata.ValueFromIncomingContext(ctx, "authorization"); len(header) != 1 || !g.secrets.Accepts(header[0]) {
			return status.Error(codes.Unauthenticated, "a valid bearer token is required")
		}
	}
	defer room.taken.Add(-1)
	if room.taken.Add(1) > room.limit {
		return status.Errorf(codes.ResourceExhausted, "the server is at its limit of %d %s; retry with backoff", room.limit, room.kind)
	}
	if err := ctx.Err(); err != nil {
		return status.FromContextError(err).Err()
	}
	return call()
}

func (g *guard) unary(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (reply any, err error) {
	began := time.Now()
	err = g.run(ctx, info.FullMethod, &g.calls, func() (err error) {
		reply, err = handler(ctx, request)
		return err
	})
	g.record(ctx, g.metrics.method(info.FullMethod), began, err)
	return reply, err
}

func (g *guard) stream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	began, method := time.Now(), g.metrics.method(info.FullMethod)
	err := g.runUntilDrained(stream, info, method.replies, func(stream grpc.ServerStream) error {
		return g.run(stream.Context(), info.FullMethod, &g.streams, func() error { return handler(service, stream) })
	})
	g.record(stream.Context(), method, began, err)
	return err
}

func (g *guard) record(ctx context.Context, method *methodMetrics, began time.Time, err error) {
	code := status.Code(err)
	method.observe(code, time.Since(began))
	if fault := code == codes.Internal || code == codes.Unknown; fault || g.audit {
		level := zap.InfoLevel
		if fault {
			level = zap.ErrorLevel
		}
		caller, _ := peer.FromContext(ctx)
		g.log.Log(level, "call", zap.String("method", method.name), zap.Stringer("code", code), zap.Stringer("peer", caller.Addr), zap.Error(err))
	}
}
