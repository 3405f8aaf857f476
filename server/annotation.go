package server

import (
	"context"
	"errors"

	"google.golang.org/genproto/googleapis/api/httpbody"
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
func ask[Request, Reply any](ctx context.Context, s *AnnotationService, method func(*query.Engine, context.Context, *Request) (*Reply, error), req *Request) (*Reply, error) {
	engine := s.current()
	if engine == nil {
		return nil, errNoModel
	}
	reply, err := method(engine, ctx, req)
	s.noteUnresolved(err)
	return reply, err
}

func (s *AnnotationService) noteUnresolved(err error) {
	if unresolved, ok := errors.AsType[*query.UnresolvedError](err); ok {
		s.OnUnresolved(unresolved.Name.GetReason())
	}
}

// AnnotateRNA predicts the terms of one RNA, or of each arm of a precursor.
func (s *AnnotationService) AnnotateRNA(ctx context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	return ask(ctx, s, (*query.Engine).AnnotateRNA, req)
}

// AnnotateNewRNA predicts the terms of an RNA from its partners.
func (s *AnnotationService) AnnotateNewRNA(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	return ask(ctx, s, (*query.Engine).AnnotateNewRNA, req)
}

// ExplainPrediction lists what contributed most to a score.
func (s *AnnotationService) ExplainPrediction(ctx context.Context, req *rnagov1.ExplainPredictionRequest) (*rnagov1.ExplainPredictionResponse, error) {
	return ask(ctx, s, (*query.Engine).ExplainPrediction, req)
}

// DrawTerms draws an RNA's top terms within the GO graph.
func (s *AnnotationService) DrawTerms(ctx context.Context, req *rnagov1.DrawTermsRequest) (*httpbody.HttpBody, error) {
	return ask(ctx, s, (*query.Engine).DrawTerms, req)
}

// RankRNAs lists the RNAs that score highest for a term.
func (s *AnnotationService) RankRNAs(ctx context.Context, req *rnagov1.RankRNAsRequest) (*rnagov1.RankRNAsResponse, error) {
	return ask(ctx, s, (*query.Engine).RankRNAs, req)
}

// EnrichTerms finds the terms that are over-represented in a list of RNAs.
func (s *AnnotationService) EnrichTerms(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	return ask(ctx, s, (*query.Engine).EnrichTerms, req)
}

// ResolveNames says which RNAs some names stand for.
func (s *AnnotationService) ResolveNames(ctx context.Context, req *rnagov1.ResolveNamesRequest) (*rnagov1.ResolveNamesResponse, error) {
	return ask(ctx, s, (*query.Engine).ResolveNames, req)
}

// GetModel describes the current model.
func (s *AnnotationService) GetModel(ctx context.Context, req *rnagov1.GetModelRequest) (*rnagov1.Model, error) {
	return ask(ctx, s, (*query.Engine).GetModel, req)
}
