package server

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// Health checks need no token and count against no limit, since a busy server is not a dead one. They must be tiny.
const (
	healthPrefix   = "/grpc.health.v1.Health/"
	maxHealthBytes = 1 << 10
)

// A guardedServer is a gRPC server whose services are all behind a guard. It wraps
// their handlers, because an interceptor sees a unary call only once it is decoded.
type guardedServer struct {
	*grpc.Server
	guard *guard
}

// RegisterService implements [grpc.ServiceRegistrar].
func (s guardedServer) RegisterService(desc *grpc.ServiceDesc, service any) {
	guarded := *desc
	guarded.Methods, guarded.Streams = nil, slices.Clone(desc.Streams)
	describe := func(name string) grpcMethod {
		name = "/" + desc.ServiceName + "/" + name
		return grpcMethod{s.guard, name, strings.HasPrefix(name, healthPrefix)}
	}
	for i, stream := range desc.Streams {
		guarded.Streams[i].Handler = describe(stream.StreamName).stream(stream)
	}
	for _, method := range desc.Methods { // a stream in neither direction is a unary call
		guarded.Streams = append(guarded.Streams, grpc.StreamDesc{StreamName: method.MethodName, Handler: describe(method.MethodName).unary(method.Handler)})
	}
	s.Server.RegisterService(&guarded, service)
}

// A grpcMethod is one method behind a guard.
type grpcMethod struct {
	*guard
	name   string
	health bool
}

func callerOf(ctx context.Context) net.Addr {
	caller, _ := peer.FromContext(ctx)
	return caller.Addr
}

// admit checks the token and counts the call. Nothing of the request has been read yet.
func (m grpcMethod) admit(ctx context.Context, t *ticket, slot *quota) error {
	if grpc.ServerTransportStreamFromContext(ctx).(transportStream).RecvCompress() != "" {
		_ = grpc.SetSendCompressor(ctx, encoding.Identity) // a compressed copy of a reply would not be counted
	}
	if m.health {
		return t.conn.checkBacklog()
	}
	if m.secrets.NeedsToken() {
		if err := m.authorize(metadata.ValueFromIncomingContext(ctx, "authorization")); err != nil {
			return err
		}
	}
	return t.take(slot)
}

func (m grpcMethod) receive(ctx context.Context, t *ticket, message any) error {
	if m.health {
		return m.guard.receive(ctx, t, maxHealthBytes, message.(proto.Message))
	}
	return m.guard.receive(ctx, t, m.maxBytes, message.(proto.Message))
}

func (m grpcMethod) unary(handler grpc.MethodHandler) grpc.StreamHandler {
	return func(service any, stream grpc.ServerStream) error {
		began, caller := time.Now(), callerOf(stream.Context())
		reply, err := m.answer(stream.Context(), caller, service, handler)
		m.record(caller, m.metrics.method(m.name), began, err)
		if err != nil {
			m.admission.brake.apply(stream.Context(), status.Code(err))
			return err
		}
		return stream.SendMsg(reply)
	}
}

// errCached stops a handler whose reply is in the cache.
var errCached = errors.New("cached")

// answer runs a unary call. Its turn lasts until the reply is encoded.
func (m grpcMethod) answer(ctx context.Context, caller net.Addr, service any, handler grpc.MethodHandler) (_ mem.Buffer, err error) {
	defer m.contain(m.name, &err)
	t := m.ticket(caller)
	defer t.release()
	if err := m.admit(ctx, &t, t.calls); err != nil {
		return nil, err
	}
	t.stalled = time.AfterFunc(m.config.requestTimeout, t.conn.abort)
	var request proto.Message
	var encoded []byte
	reply, err := handler(service, context.WithValue(ctx, ticketKey{}, &t), func(message any) error {
		if err := m.receive(ctx, &t, message); errors.Is(err, io.EOF) {
			return invalid("the call has no request")
		} else if err != nil {
			return err
		}
		request = message.(proto.Message)
		if encoded = m.cache.find(request); encoded != nil {
			return errCached
		}
		return t.enter(ctx, m.costOf(request))
	}, nil)
	if err == nil {
		if encoded, err = proto.Marshal(reply.(proto.Message)); err == nil {
			m.cache.keep(request, reply.(proto.Message))
		}
	}
	if err != nil && !errors.Is(err, errCached) {
		return nil, err
	}
	return t.conn.buffer(encoded), nil
}

func (m grpcMethod) stream(desc grpc.StreamDesc) grpc.StreamHandler {
	return func(service any, stream grpc.ServerStream) error {
		began, caller, metrics := time.Now(), callerOf(stream.Context()), m.metrics.method(m.name)
		t := m.ticket(caller)
		defer t.release()
		err := m.admit(stream.Context(), &t, t.streams)
		if err == nil && m.health {
			err = t.take(m.watches)
		}
		if err != nil {
			t.brake.apply(stream.Context(), status.Code(err))
		} else {
			err = m.runUntilDrained(guardedStream{stream, m}, desc.ClientStreams, metrics.replies, func(stream grpc.ServerStream) (err error) {
				defer m.contain(m.name, &err)
				return desc.Handler(service, stream)
			})
		}
		m.record(caller, metrics, began, err)
		return err
	}
}

// A guardedStream admits each of its messages as it comes.
type guardedStream struct {
	grpc.ServerStream
	method grpcMethod
}

func (s guardedStream) RecvMsg(message any) error {
	t := s.method.ticket(callerOf(s.Context()))
	defer t.release()
	return s.method.receive(s.Context(), &t, message)
}
