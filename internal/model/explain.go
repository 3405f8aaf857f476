package model

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// An Explanation says what raised an RNA's score for a term.
type Explanation struct {
	// Contributors all raise the score; the one that does so most comes first.
	Contributors []Contributor
	// Via is the term that they speak for: the one asked about, or the descendant that gave it its score.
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

// A Role is how a contributor stands to the RNA.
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
	logOdds := kernel.NewMatrix(1, m.Terms().Len())
	if !m.scorer.LogOdds([]naming.Node{node}, logOdds)[0] {
		return Explanation{}, ErrNoEvidence
	}
	at := slices.MaxFunc(m.Terms().Below(asked), func(a, b int) int { return cmp.Compare(logOdds.Data[a], logOdds.Data[b]) })
	e := Explanation{Via: m.Terms().Terms()[at]}
	switch kind := m.Names.Kind(node); {
	case kind != naming.MiRNA || m.miRNAs == nil:
		m.explainSVM(&e, node, at)
	case m.tables == nil:
		e.Partial = true
	default:
		targets, similar, err := m.layer().Explain(ctx, node, at)
		if err != nil {
			return Explanation{}, err
		}
		e.add(targets, Target, 1)
		e.add(similar, SimilarRNA, 1)
	}
	slices.SortFunc(e.Contributors, func(a, b Contributor) int {
		return cmp.Or(cmp.Compare(b.Effect, a.Effect), cmp.Compare(a.Node, b.Node))
	})
	return e, nil
}

func (m *Model) explainSVM(e *Explanation, node naming.Node, at int) {
	head := m.scorer.Heads[m.Names.Kind(node)]
	column, ok := head.View.Column(e.Via)
	if !ok {
		return // every RNA of the kind has the same score
	}
	role := SimilarProtein
	if m.miRNAs != nil && m.evidence[node].Coexpressed > 0 {
		role = Coexpressed
	}
	e.add(head.View.Effects(head.View.Vectors.Row(int(node)), column), role, head.Scale[at])
}

func (e *Explanation) add(effects []scoring.Effect, role Role, scale float32) {
	const negligible = 1e-4
	for _, effect := range effects {
		if size := scale * effect.LogOdds; size > negligible {
			e.Contributors = append(e.Contributors, Contributor{effect.Node, role, size})
		}
	}
}
