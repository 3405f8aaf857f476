package server

import (
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/mem"

	"rnago/internal/credential"
	"rnago/internal/numeric/parallel"
)

// Fixed windows bound what a stream can have the server buffer, and spare
// each exchange the pings that estimate a window.
const (
	streamWindow     = 64 << 10
	connectionWindow = 1 << 20
)

// TransportOptions tune gRPC for many small calls. The benchmark gives them to its peer too.
func TransportOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		// A worker keeps its grown stack from call to call.
		grpc.NumStreamWorkers(uint32(32 * parallel.Cores())),
	}
}

func (s *Server) newGRPC(g *guard) guardedServer {
	return guardedServer{grpc.NewServer(slices.Concat(s.overNetwork(g.secrets), TransportOptions(), s.traces.serverOptions(), []grpc.ServerOption{
		grpc.ForceServerCodecV2(bufferCodec{encoding.GetCodecV2(proto.Name)}),
		grpc.MaxHeaderListSize(maxHeaderBytes),
		// Above the guard's limits, so that a client is refused there and not queued here.
		grpc.MaxConcurrentStreams(uint32(2 * (g.admission.calls.limit + g.admission.streams.limit))),
	})...), g}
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

// bufferCodec is the usual codec, but also sends what is already encoded, without copying it.
type bufferCodec struct{ encoding.CodecV2 }

func (c bufferCodec) Marshal(message any) (mem.BufferSlice, error) {
	switch encoded := message.(type) {
	case mem.Buffer:
		return mem.BufferSlice{encoded}, nil
	case mem.BufferSlice:
		return encoded, nil
	}
	return c.CodecV2.Marshal(message)
}
