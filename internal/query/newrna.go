package query

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// maxStrongPartners is twice what the best-studied miRNA has. Each is scored on its own.
const maxStrongPartners = 1000

// A NewRNA is an RNA that the model has never seen, given by the ids of its partners.
type NewRNA struct {
	Name                     string
	Kind                     naming.Kind
	Partners, StrongPartners []string
}

// AnnotateNew predicts the terms of a new RNA. It also returns the partners that did not resolve.
func (e *Engine) AnnotateNew(ctx context.Context, n NewRNA, selected Selection) (Annotation, []*naming.Error, error) {
	profile, unresolved, err := e.profile(ctx, n)
	if err != nil {
		return Annotation{}, nil, err
	}
	rna, scores := RNA{Name: cmp.Or(n.Name, "new-"+n.Kind.String()), Kind: n.Kind}, make([]float32, e.model.Terms().Len())
	if rna.Evidence, err = e.model.PredictNew(ctx, profile, scores); errors.Is(err, model.ErrNoEvidence) {
		return Annotation{}, nil, noneUsable("partners", nil)
	} else if err != nil {
		return Annotation{}, nil, err
	}
	a := e.annotation(rna, e.pick(rna, scores, selected), selected)
	a.Notice = strings.Trim(a.Notice+"; "+e.caveat(rna.Kind, rna.Evidence), "; ")
	return a, unresolved, nil
}

// profile resolves a new RNA's partners. Their order and repeats do not matter.
func (e *Engine) profile(ctx context.Context, n NewRNA) (model.Profile, []*naming.Error, error) {
	p := model.Profile{Kind: n.Kind}
	ordinary, unresolved, err := e.resolveList(ctx, n.Partners, (*naming.Catalog).ResolvePartner)
	if err != nil {
		return p, nil, err
	}
	strong, unresolvedStrong, err := e.resolveList(ctx, n.StrongPartners, (*naming.Catalog).ResolvePartner)
	if err != nil {
		return p, nil, err
	}
	if len(strong) > maxStrongPartners {
		return p, nil, Invalid.errorf("strong_partners holds %d genes; the limit is %d", len(strong), maxStrongPartners)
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
