package server

import (
	"cmp"
	"context"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

// AnnotateNewRNA predicts the terms of an RNA from the evidence in the request.
func (s *AnnotationService) AnnotateNewRNA(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	return ask(ctx, s, converter.annotateNew, req)
}

func (c converter) annotateNew(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	selected, selectionErr := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	rna, rnaErr := parseNewRNA(req)
	if err := cmp.Or(selectionErr, rnaErr); err != nil {
		return nil, err
	}
	a, unresolved, err := c.AnnotateNew(ctx, rna, selected)
	if err != nil {
		return nil, err
	}
	return &rnagov1.AnnotateNewRNAResponse{Annotation: c.annotation(a), Unresolved: each(unresolved, unresolvedMessage), ModelVersion: c.version()}, nil
}

func parseNewRNA(req *rnagov1.AnnotateNewRNARequest) (rna query.NewRNA, err error) {
	const usualReliability = 0.5
	rna = query.NewRNA{Name: req.Name, ID: req.Id, Partners: req.Partners, StrongPartners: req.StrongPartners, Coexpressed: req.Coexpressed}
	if longest := max(len(req.Name), len(req.Locus)); longest > naming.MaxQuery {
		return rna, invalid("name or locus is %d bytes long; the limit is %d", longest, naming.MaxQuery)
	}
	if req.Locus != "" {
		locus, err := genome.ParseLocus(req.Locus)
		if err != nil {
			return rna, invalid("locus: %v", err)
		}
		rna.Locus = &locus
	}
	var kindErr error
	rna.Kind, kindErr = parseKind(req.Kind)
	rna.Reliability, err = share("coexpression_reliability", req.CoexpressionReliability, usualReliability)
	return rna, cmp.Or(kindErr, err, checkLength("partners", req.Partners), checkLength("strong_partners", req.StrongPartners), checkLength("coexpressed", req.Coexpressed))
}
