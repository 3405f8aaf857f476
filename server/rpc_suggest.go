package server

import (
	"context"

	rnagov1 "rnago/api/rnago/v1"
)

// SuggestNames lists the RNAs and terms that a partial name may mean.
func (s *AnnotationService) SuggestNames(ctx context.Context, req *rnagov1.SuggestNamesRequest) (*rnagov1.SuggestNamesResponse, error) {
	return ask(ctx, s, converter.suggest, req)
}

func (c converter) suggest(_ context.Context, req *rnagov1.SuggestNamesRequest) (*rnagov1.SuggestNamesResponse, error) {
	limit, err := count("limit", req.Limit, 10, 100)
	if err != nil {
		return nil, err
	}
	nodes, terms := c.Suggest(req.Text, limit)
	return &rnagov1.SuggestNamesResponse{Rnas: each(nodes, c.node), Terms: each(terms, c.term), ModelVersion: c.version()}, nil
}
