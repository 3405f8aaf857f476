package server

import (
	"context"
	"net"
	"testing"

	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"rnago/internal/credential"
)

// No request makes a real handler panic or wait, so these handlers are the test's own.
func TestGuardContainsPanicsAndBoundsCalls(t *testing.T) {
	g := (&Server{log: zap.NewNop(), metrics: newMetrics()}).newGuard(new(credential.Set), 1, 1)
	ctx, cancel := context.WithCancel(peer.NewContext(t.Context(), &peer.Peer{Addr: new(net.TCPAddr)}))
	call := func(method string, handler func() error) error {
		_, err := g.unary(ctx, nil, &grpc.UnaryServerInfo{FullMethod: method}, func(context.Context, any) (any, error) { return nil, handler() })
		return err
	}
	succeed := func() error { return nil }
	expect := func(what string, err error, want codes.Code) {
		if status.Code(err) != want {
			t.Errorf("%s: got %v, want %v", what, err, want)
		}
	}
	expect("a panic", call("/s/m", func() error { panic("oops") }), codes.Internal)
	expect("the call after it", call("/s/m", succeed), codes.OK)
	expect("a second call at once", call("/s/m", func() error { return call("/s/m", succeed) }), codes.ResourceExhausted)
	expect("a health check at the limit", call("/s/m", func() error { return call(healthPrefix+"Check", succeed) }), codes.OK)
	cancel()
	expect("a cancelled call", call("/s/m", succeed), codes.Canceled)
}
