package model

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// An Explanation says what raised an RNA's score for a term.
type Explanation struct {
	// Contributors all raise the score; the one that does so most comes first.
	Contributors []Contributor
	// Via is the term that the effects refer to: the one asked about, or the descendant that gave it its score.
	Via ontology.Term
	// Partial is set if naming the contributors would take the source tables, which the model lacks.
	Partial bool
}

// A Contributor is a node that adds to a score.
type Contributor struct {
	Node   naming.Node
	Role   Role
	Effect float32 // in log-odds
}

// A Role is a contributor's relation to the RNA.
type Role uint8

// The roles.
const (
	Target         Role = iota // a miRNA's target
	Coexpressed                // a protein with the term whose expression is like the RNA's
	SimilarRNA                 // a curated miRNA with the term whose targets are like the RNA's
	SimilarProtein             // a protein with the term whose place in the network is like the RNA's
)

// ErrNotScored says that the model has no score for a term.
var ErrNotScored = errors.New("the model does not score this term")

// Explain explains an RNA's score for a term. Its errors include [ErrNoEvidence] and [ErrNotScored].
func (m *Model) Explain(ctx context.Context, node naming.Node, term ontology.Term) (Explanation, error) {
	asked, ok := m.Terms().Index(term)
	if !ok {
		return Explanation{}, ErrNotScored
	}
	scorer, err := ScorerOf(m.kinds[node]).Of(m)
	if err != nil {
		return Explanation{}, err
	}
	var logOdds []float32
	scorer.Score([]naming.Node{node}, func(int) []float32 {
		logOdds = make([]float32, m.Terms().Len())
		return logOdds
	})
	if logOdds == nil {
		return Explanation{}, ErrNoEvidence
	}
	at := slices.MaxFunc(m.Terms().Below(asked), func(a, b int) int { return cmp.Compare(logOdds[a], logOdds[b]) })
	e, err := scorer.Explain(ctx, node, m.evidence[node], at)
	const negligible = 1e-4
	e.Via = m.Terms().Terms()[at]
	e.Contributors = slices.DeleteFunc(e.Contributors, func(c Contributor) bool { return c.Effect <= negligible })
	slices.SortFunc(e.Contributors, func(a, b Contributor) int {
		return cmp.Or(cmp.Compare(b.Effect, a.Effect), cmp.Compare(a.Node, b.Node))
	})
	return e, err
}
