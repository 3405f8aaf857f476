package server

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

// An httpRoute is a handler behind a guard.
type httpRoute struct {
	http.Handler
	least   cost // of its own work; the calls that it makes through [guard.local] add theirs
	maxBody int
	// refuse writes the reply to a request that is not admitted.
	refuse func(http.ResponseWriter, *http.Request, error)
}

// http puts a route behind the token and the limits. The route works from memory
// and into memory, so that a slow client never holds a turn.
func (g *guard) http(route httpRoute) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t, reply := g.ticket(connectionOf(r).caller), &bufferedReply{ResponseWriter: w}
		if err := g.serve(route, &t, reply, r); err != nil {
			reply = &bufferedReply{ResponseWriter: w}
			route.refuse(reply, r, err)
		}
		switch reply.code {
		case http.StatusUnauthorized:
			t.brake.apply(r.Context(), codes.Unauthenticated)
		case http.StatusTooManyRequests:
			t.brake.apply(r.Context(), codes.ResourceExhausted)
			w.Header().Set("Retry-After", strconv.Itoa(int(retryDelay.Seconds())))
		}
		body := reply.body.Bytes()
		t.conn.hold(body)
		defer t.conn.Put(&body)
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.WriteHeader(cmp.Or(reply.code, http.StatusOK))
		_, _ = w.Write(body)
	})
}

func (g *guard) serve(route httpRoute, t *ticket, w http.ResponseWriter, r *http.Request) (err error) {
	defer g.contain(r.Pattern, &err)
	defer t.release()
	if err := g.authorize(r.Header.Values("Authorization")); err != nil {
		return err
	} else if err := t.take(t.calls); err != nil {
		return err
	}
	body, err := readBody(t, r, int64(route.maxBody))
	if err != nil {
		return err
	}
	if len(body) > smallRequest {
		route.least = costly
	}
	if err := t.enter(r.Context(), route.least); err != nil {
		return err
	}
	r = r.WithContext(context.WithValue(r.Context(), ticketKey{}, t))
	r.Body = io.NopCloser(bytes.NewReader(body))
	route.ServeHTTP(w, r)
	return nil
}

// readBody reserves a body's size, or the most that it may be, and reads it.
func readBody(t *ticket, r *http.Request, limit int64) ([]byte, error) {
	size := r.ContentLength
	if size < 0 {
		size = limit
	}
	if size <= limit {
		if err := t.reserve(size); err != nil {
			return nil, err
		}
		if body, err := io.ReadAll(io.LimitReader(r.Body, size+1)); err != nil {
			return nil, cutShort(err)
		} else if int64(len(body)) <= limit {
			return body, nil
		}
	}
	return nil, invalid("the request is too large; the limit is %d bytes", limit)
}

type bufferedReply struct {
	http.ResponseWriter
	code int
	body bytes.Buffer
}

func (b *bufferedReply) WriteHeader(code int)           { b.code = code }
func (b *bufferedReply) Write(data []byte) (int, error) { return b.body.Write(data) }

// A localConn lets an [httpRoute] make the unary calls of AnnotationService in process, each admitted by its cost.
type localConn struct {
	*guard
	handlers map[string]grpc.MethodHandler
}

func (g *guard) local() localConn {
	desc := rnagov1.AnnotationService_ServiceDesc
	c := localConn{g, map[string]grpc.MethodHandler{}}
	for _, method := range desc.Methods {
		c.handlers["/"+desc.ServiceName+"/"+method.MethodName] = method.Handler
	}
	return c
}

// Invoke implements [grpc.ClientConnInterface].
func (c localConn) Invoke(ctx context.Context, method string, request, reply any, _ ...grpc.CallOption) (err error) {
	t, began := ctx.Value(ticketKey{}).(*ticket), time.Now()
	ctx, endSpan := c.traces.start(ctx, method)
	defer func() {
		c.record(t.conn.RemoteAddr(), c.metrics.method(method), began, err)
		endSpan(err)
	}()
	defer c.contain(method, &err)
	answer, err := c.handlers[method](c.cache.AnnotationService, ctx, func(message any) error {
		proto.Merge(message.(proto.Message), request.(proto.Message))
		return t.enter(ctx, c.costOf(request.(proto.Message)))
	}, nil)
	if err == nil {
		proto.Merge(reply.(proto.Message), answer.(proto.Message))
	}
	return err
}

// NewStream implements [grpc.ClientConnInterface].
func (localConn) NewStream(context.Context, *grpc.StreamDesc, string, ...grpc.CallOption) (grpc.ClientStream, error) {
	return nil, status.Error(codes.Unimplemented, "streams are served only over gRPC")
}
