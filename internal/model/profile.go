package model

import (
	"context"
	"errors"
	"maps"
	"slices"

	"rnago/internal/data/naming"
)

// A Profile describes an RNA that the model has never seen.
type Profile struct {
	Kind     naming.Kind // MiRNA or LncRNA
	Partners []Partner
	// Unless Only is nil, the scores are right only at these positions, which takes less work.
	Only []int
}

// A Partner is a miRNA's target, or a gene that a lncRNA binds or is co-expressed with.
type Partner struct {
	Node   naming.Node
	Strong bool // shown by a low-throughput experiment
}

// ErrNoEvidence says that the model has nothing to score an RNA by.
var ErrNoEvidence = errors.New("no evidence")

// PredictNew sets scores as [Model.Predict] does, for an RNA given by its partners. A partner
// that is listed twice counts once. If none is of use to the method, the error is [ErrNoEvidence].
func (m *Model) PredictNew(ctx context.Context, p Profile, scores []float32) (Evidence, error) {
	scorer, err := ScorerOf(p.Kind).Of(m)
	if err != nil {
		return Evidence{}, err
	}
	if p.Only != nil {
		scorer = scorer.Only(m.withDescendants(p.Only))
	}
	strong := map[naming.Node]bool{}
	for _, partner := range p.Partners {
		strong[partner.Node] = strong[partner.Node] || partner.Strong
	}
	var evidence Evidence
	var partners []Partner
	for _, node := range slices.Sorted(maps.Keys(strong)) {
		evidence.addPartner(m.kinds[node], strong[node])
		partners = append(partners, Partner{node, strong[node]})
	}
	if err = scorer.ScoreNew(ctx, partners, func(n naming.Node) int { return m.evidence[n].degree() }, scores); err == nil {
		m.finish(scores)
	}
	return evidence, err
}

// Warm builds what the first [Model.Explain] or [Model.PredictNew] would otherwise wait for.
func (m *Model) Warm() {
	for _, kind := range []naming.Kind{naming.MiRNA, naming.LncRNA} {
		_, _ = m.PredictNew(context.Background(), Profile{Kind: kind}, nil) // fails once the scorer is ready
	}
}
