package server

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

var errNoModel = status.Error(codes.Unavailable, "no model is loaded yet")

// AnnotationService implements rnago.v1.AnnotationService.
type AnnotationService struct {
	rnagov1.UnimplementedAnnotationServiceServer

	// OnUnresolved is told the reason whenever the id that a call is about stands
	// for no RNA. Set it before serving; it must be safe for concurrent use.
	OnUnresolved func(reason string)
	// OnPanic is told of a panic that cost one request of a batch, before the stack unwinds.
	OnPanic func(cause any)

	current func() *query.Engine
}

// NewAnnotationService returns a service that gives each request to the engine
// that is current then. While there is none, calls fail with UNAVAILABLE.
func NewAnnotationService(current func() *query.Engine) *AnnotationService {
	return &AnnotationService{current: current, OnUnresolved: func(string) {}, OnPanic: func(any) {}}
}

// ask puts a request to the current engine.
func ask[Request, Reply any](ctx context.Context, s *AnnotationService, call func(converter, context.Context, *Request) (*Reply, error), req *Request) (*Reply, error) {
	c := converter{s.current()}
	if c.Engine == nil {
		return nil, errNoModel
	}
	reply, err := call(c, ctx, req)
	if err != nil {
		return nil, s.statusOf(c, err).Err()
	}
	return reply, nil
}
