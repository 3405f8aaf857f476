package server

import (
	"context"
	"slices"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

// maxBatchTerms bounds the memory that one reply takes.
const maxBatchTerms = 100_000

// BatchAnnotateRNA answers each id as a stream would, but all from one model.
func (s *AnnotationService) BatchAnnotateRNA(ctx context.Context, req *rnagov1.BatchAnnotateRNARequest) (*rnagov1.BatchAnnotateRNAResponse, error) {
	return ask(ctx, s, func(c converter, ctx context.Context, req *rnagov1.BatchAnnotateRNARequest) (*rnagov1.BatchAnnotateRNAResponse, error) {
		return s.annotateBatch(ctx, c, req)
	}, req)
}

func (s *AnnotationService) annotateBatch(ctx context.Context, c converter, req *rnagov1.BatchAnnotateRNARequest) (*rnagov1.BatchAnnotateRNAResponse, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	if err != nil {
		return nil, err
	} else if n := len(req.Ids); n == 0 || n > rnagov1.MaxBatch {
		return nil, invalid("ids holds %d ids; it must hold 1 to %d", n, rnagov1.MaxBatch)
	}
	reply, terms := new(rnagov1.BatchAnnotateRNAResponse), 0
	for ids := range slices.Chunk(req.Ids, query.BatchSize) {
		for _, result := range s.answerAll(ctx, c, each(ids, func(id string) streamed { return streamed{Request: query.Request{ID: id, Selection: selected}} })) {
			for _, a := range result.GetResponse().GetAnnotations() {
				terms += len(a.GetTerms())
			}
			if reply.Results = append(reply.Results, result); terms > maxBatchTerms {
				return nil, invalid("the reply would hold more than %d terms; send fewer ids, or set limit or min_score", maxBatchTerms)
			}
		}
	}
	return reply, ctx.Err()
}
