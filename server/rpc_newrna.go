package server

import (
	"cmp"
	"context"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

// AnnotateNewRNA predicts the terms of an RNA from its partners.
func (s *AnnotationService) AnnotateNewRNA(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	return ask(ctx, s, converter.annotateNew, req)
}

func (c converter) annotateNew(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	selected, selectionErr := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	kind, kindErr := parseKind(req.Kind)
	if err := cmp.Or(selectionErr, kindErr, checkLength("partners", req.Partners), checkLength("strong_partners", req.StrongPartners)); err != nil {
		return nil, err
	} else if len(req.Name) > naming.MaxQuery {
		return nil, invalid("name is %d bytes long; the limit is %d", len(req.Name), naming.MaxQuery)
	}
	a, unresolved, err := c.AnnotateNew(ctx, query.NewRNA{Name: req.Name, Kind: kind, Partners: req.Partners, StrongPartners: req.StrongPartners}, selected)
	if err != nil {
		return nil, err
	}
	return &rnagov1.AnnotateNewRNAResponse{Annotation: c.annotation(a), Unresolved: each(unresolved, unresolvedMessage), ModelVersion: c.version()}, nil
}
