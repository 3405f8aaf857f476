package server

import (
	"cmp"
	"context"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
	"rnago/ontology"
)

var directionMessages = map[query.Direction]rnagov1.Direction{query.Up: rnagov1.Direction_DIRECTION_UP, query.Down: rnagov1.Direction_DIRECTION_DOWN}

// EnrichTerms finds the terms that are over-represented in a list of RNAs.
func (s *AnnotationService) EnrichTerms(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	return ask(ctx, s, converter.enrich, req)
}

func parseEnrichRequest(req *rnagov1.EnrichTermsRequest) (query.EnrichRequest, error) {
	parsed := query.EnrichRequest{IDs: req.Ids, Background: req.BackgroundIds, Changes: req.Changes, Ranked: req.Ranked}
	var errs [4]error
	if len(req.Aspects) > 0 {
		parsed.Aspects, errs[0] = parseAspects(req.Aspects)
	}
	parsed.MaxFDR, errs[1] = share("max_fdr", req.MaxFdr, rnagov1.DefaultMaxFDR)
	parsed.Limit, errs[2] = count("limit", req.Limit, 100, 1000)
	if rows := len(req.Ids) + len(req.BackgroundIds); rows > rnagov1.MaxRows {
		errs[3] = invalid("ids and background_ids hold %d ids; the limit is %d", rows, rnagov1.MaxRows)
	} else if !req.Ranked && len(req.Changes) == 0 {
		errs[3] = checkLength("ids", req.Ids)
	}
	return parsed, cmp.Or(errs[:]...)
}

func (c converter) enrich(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	const maxWithoutEvidence = 1000
	parsed, err := parseEnrichRequest(req)
	if err != nil {
		return nil, err
	}
	e, err := c.Enrich(ctx, parsed)
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.EnrichTermsResponse{
		BackgroundSize: int32(e.BackgroundSize), OtherGenes: int32(e.OtherGenes), Notice: e.Notice(),
		Unresolved: each(e.Unresolved.First, unresolvedMessage), UnresolvedSize: int32(e.Unresolved.Count),
		UnresolvedBackground: each(e.UnresolvedBackground.First, unresolvedMessage), UnresolvedBackgroundSize: int32(e.UnresolvedBackground.Count),
		WithoutEvidence:     each(e.WithoutEvidence[:min(len(e.WithoutEvidence), maxWithoutEvidence)], c.node),
		WithoutEvidenceSize: int32(len(e.WithoutEvidence)), Counterparts: each(e.Counterparts, counterpartMessage),
		ModelVersion: c.version(), GoRelease: c.Model().Info.GORelease,
	}
	for aspect, message := range aspectMessages {
		if e.ByScore.Has(ontology.Aspect(aspect)) {
			reply.AspectsByScore = append(reply.AspectsByScore, message)
		}
	}
	for _, list := range e.Lists {
		tested := &rnagov1.TestedList{
			Direction: directionMessages[list.Direction], Size: int32(list.Size), Families: int32(list.Units),
			TestedTerms: int32(list.Tested), TotalSize: int32(list.Significant),
		}
		reply.Lists, reply.TestedTerms = append(reply.Lists, tested), max(reply.TestedTerms, tested.TestedTerms)
		reply.ListSize += tested.Size
		reply.ListFamilies += tested.Families
		reply.TotalSize += tested.TotalSize
		for _, t := range list.Terms {
			reply.Terms = append(reply.Terms, c.enrichedTerm(t, tested.Direction))
		}
	}
	return reply, nil
}

func (c converter) enrichedTerm(t query.EnrichedTerm, direction rnagov1.Direction) *rnagov1.EnrichedTerm {
	return &rnagov1.EnrichedTerm{
		Term: c.term(t.Term), Direction: direction, Observed: int32(t.Observed), Expected: t.Expected, TopShare: t.TopShare,
		FoldEnrichment: t.Fold, PValue: t.P, Fdr: t.FDR, Rnas: t.RNAs,
		Similar: each(t.Similar, func(s query.SimilarTerm) *rnagov1.SimilarTerm {
			return &rnagov1.SimilarTerm{Term: c.term(s.Term), Fdr: s.FDR}
		}),
	}
}
