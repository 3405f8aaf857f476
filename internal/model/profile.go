package model

import (
	"context"
	"errors"
	"maps"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/mirna"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

// A Profile describes an RNA that the model has never seen.
type Profile struct {
	Kind     naming.Kind // MiRNA or LncRNA
	Partners []Partner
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
	strong := map[naming.Node]bool{}
	for _, partner := range p.Partners {
		strong[partner.Node] = strong[partner.Node] || partner.Strong
	}
	partners := slices.Sorted(maps.Keys(strong))
	var evidence Evidence
	var targets mirna.Targets
	for _, node := range partners {
		kind := m.Names.Kind(node)
		if evidence.addPartner(kind, strong[node]); kind == naming.Protein {
			targets.Add(node, strong[node])
		}
	}
	var err error
	if p.Kind == naming.MiRNA && m.miRNAs != nil {
		err = m.layer().ScoreTargets(ctx, targets, scores)
	} else {
		err = m.scoreAmong(p.Kind, partners, scores)
	}
	if errors.Is(err, mirna.ErrNoTargets) {
		err = ErrNoEvidence
	}
	if err == nil {
		m.scorer.Finish(scores)
	}
	return evidence, err
}

// scoreAmong sets logOdds to those of the partners' mean vector.
func (m *Model) scoreAmong(kind naming.Kind, partners []naming.Node, logOdds []float32) error {
	head := m.scorer.Heads[kind]
	query := kernel.NewMatrix(1, head.View.Vectors.Cols)
	if !scoring.MeanOfPartners(query.Data, head.View.Vectors, partners, func(n naming.Node) int { return m.evidence[n].degree() }) {
		return ErrNoEvidence
	}
	if m.miRNAs == nil { // the papers' SVMs know only unit vectors
		kernel.Normalize(query.Data)
	}
	head.LogOdds(m.Terms(), query, func(int) []float32 { return logOdds })
	return nil
}
