package server

import (
	"cmp"
	"context"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

// EnrichTerms finds the terms that are over-represented in a list of RNAs.
func (s *AnnotationService) EnrichTerms(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	return ask(ctx, s, converter.enrich, req)
}

func (c converter) enrich(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	aspects, aspectsErr := parseAspects(req.Aspects)
	maxFDR, fdrErr := share("max_fdr", req.MaxFdr, 0.05)
	limit, limitErr := count("limit", req.Limit, 100, 1000)
	if err := cmp.Or(aspectsErr, fdrErr, limitErr, checkLength("ids", req.Ids), checkLength("background_ids", req.BackgroundIds)); err != nil {
		return nil, err
	}
	e, err := c.Enrich(ctx, query.EnrichRequest{IDs: req.Ids, Background: req.BackgroundIds, Aspects: aspects, MaxFDR: maxFDR, Limit: limit})
	if err != nil {
		return nil, err
	}
	return &rnagov1.EnrichTermsResponse{
		Terms: each(e.Terms, c.enrichedTerm), TotalSize: int32(e.Significant), TestedTerms: int32(e.Tested),
		ListSize: int32(e.ListSize), ListFamilies: int32(e.ListFamilies), BackgroundSize: int32(e.BackgroundSize),
		Unresolved: each(e.Unresolved, unresolvedMessage), UnresolvedBackground: each(e.UnresolvedBackground, unresolvedMessage),
		WithoutEvidence: each(e.WithoutEvidence, c.node), Counterparts: each(e.Counterparts, counterpartMessage), ModelVersion: c.version(),
	}, nil
}

func (c converter) enrichedTerm(t query.EnrichedTerm) *rnagov1.EnrichedTerm {
	return &rnagov1.EnrichedTerm{
		Term: c.term(t.Term), Observed: int32(t.Observed), Expected: t.Expected, PValue: t.P, Fdr: t.FDR, TopShare: t.TopShare, Rnas: t.RNAs,
	}
}
