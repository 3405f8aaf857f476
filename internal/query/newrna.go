package query

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// AnnotateNewRNA predicts the terms of an RNA from its partners.
func (e *Engine) AnnotateNewRNA(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (*rnagov1.AnnotateNewRNAResponse, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	if err != nil {
		return nil, err
	}
	if len(req.GetName()) > naming.MaxQuery {
		return nil, invalid("name is %d bytes long; the limit is %d", len(req.GetName()), naming.MaxQuery)
	}
	profile, unresolved, err := e.profile(ctx, req)
	if err != nil {
		return nil, err
	}
	scores := make([]float32, e.model.Terms().Len())
	evidence, err := e.model.PredictNew(ctx, profile, scores)
	if errors.Is(err, model.ErrNoEvidence) {
		return nil, noneUsable("partners", nil)
	} else if err != nil {
		return nil, status.FromContextError(err).Err()
	}
	rna := &rnagov1.RNA{Name: cmp.Or(req.GetName(), "new-"+profile.Kind.String()), Kind: req.GetKind()}
	annotation := e.annotation(subject{rna: rna, kind: profile.Kind, evidence: evidence}, scores, selected)
	annotation.Notice = strings.Trim(annotation.Notice+"; "+e.caveat(profile.Kind, evidence), "; ")
	return &rnagov1.AnnotateNewRNAResponse{Annotation: annotation, Unresolved: unresolved, ModelVersion: e.model.Info.Version}, nil
}

// profile resolves a new RNA's partners. Their order and repeats do not matter.
func (e *Engine) profile(ctx context.Context, req *rnagov1.AnnotateNewRNARequest) (p model.Profile, unresolved []*rnagov1.UnresolvedName, err error) {
	if p.Kind, err = parseKind(req.GetKind()); err != nil {
		return p, nil, err
	}
	ordinary, unresolved, err := e.resolveList(ctx, "partners", req.GetPartners(), (*naming.Catalog).ResolvePartner)
	if err != nil {
		return p, nil, err
	}
	strong, unresolvedStrong, err := e.resolveList(ctx, "strong_partners", req.GetStrongPartners(), (*naming.Catalog).ResolvePartner)
	if err != nil {
		return p, nil, err
	}
	if len(strong) > maxStrongPartners {
		return p, nil, invalid("strong_partners holds %d genes; the limit is %d", len(strong), maxStrongPartners)
	}
	unresolved = append(unresolved, unresolvedStrong...)
	for _, node := range distinct(ordinary, strong) {
		_, isStrong := slices.BinarySearch(strong, node)
		p.Partners = append(p.Partners, model.Partner{Node: node, Strong: isStrong})
	}
	if len(p.Partners) == 0 {
		return p, nil, noneUsable("partners", unresolved)
	}
	return p, unresolved, nil
}

// caveat says why the prediction for a new RNA is weaker than it could be, if it is.
func (e *Engine) caveat(kind naming.Kind, evidence model.Evidence) string {
	switch {
	case kind != naming.MiRNA:
		return ""
	case !e.model.Info.HasTables:
		return "this model holds no source tables, so it uses neither the targets' curated terms nor similar miRNAs; a model from rnago train does"
	case evidence.StrongProteins == 0:
		return "no target is marked as strong; experimentally validated targets say much more about a miRNA than others"
	}
	return ""
}
