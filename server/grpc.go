package server

import (
	"runtime"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/keepalive"

	"rnago/internal/credential"
)

// Fixed windows bound what a stream can have the server buffer, and spare
// each exchange the pings that estimate a window.
const (
	streamWindow     = 256 << 10
	connectionWindow = 1 << 20
)

// TransportOptions tune gRPC for many small calls. The benchmark gives them to its peer too.
func TransportOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		// A worker keeps its grown stack from call to call.
		grpc.NumStreamWorkers(uint32(32 * runtime.GOMAXPROCS(0))),
	}
}

func (s *Server) newGRPC(g *guard, maxMessageBytes int, options ...grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(slices.Concat(options, TransportOptions(), s.traces.serverOptions(), []grpc.ServerOption{
		grpc.ForceServerCodecV2(cacheCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.UnaryInterceptor(g.unary),
		grpc.StreamInterceptor(g.stream),
		grpc.MaxRecvMsgSize(maxMessageBytes),
		grpc.MaxHeaderListSize(maxHeaderBytes),
		// Above the guard's limits, so that a client is refused there and not queued here.
		grpc.MaxConcurrentStreams(uint32(2 * (g.calls.limit + g.streams.limit))),
	})...)
}

func (s *Server) overNetwork(secrets *credential.Set) []grpc.ServerOption {
	options := []grpc.ServerOption{
		grpc.ConnectionTimeout(handshakeTimeout),
		// With no grace period set, an aged connection lives until its streams end.
		grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionAge: s.config.MaxConnectionAge, Time: time.Minute}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
	}
	if config := secrets.TLS(); config != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(config)))
	}
	return options
}
