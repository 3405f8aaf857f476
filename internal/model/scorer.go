package model

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Scorer gives nodes of one kind their log-odds of each scored term, by position and
// before propagation. It is safe for concurrent use.
type Scorer interface {
	// Score writes the log-odds of nodes[i] to row(i). It does not call row for a node without evidence.
	Score(nodes []naming.Node, row func(i int) []float32)
	// Only returns a scorer whose Score and ScoreNew are right at some ascending positions, and may skip the others.
	Only(positions []int) Scorer
	// ScoreNew scores an unseen RNA by its distinct partners, ascending, or returns [ErrNoEvidence].
	ScoreNew(ctx context.Context, partners []Partner, degree func(naming.Node) int, logOdds []float32) error
	// Explain returns the contributors to a node's log-odds at a position, in any order and of either sign.
	Explain(ctx context.Context, node naming.Node, evidence Evidence, position int) (Explanation, error)
	// Encode returns the columns that the decoder of its type reads, and adds any sections of its own.
	// The compact form is rounded to 8 bits and has no source tables.
	Encode(ctx context.Context, sections Sections, compact bool) (ScorerType, []byte, error)
}

// A ScorerType names a scorer's decoder in a stored model.
type ScorerType string

const allKinds = naming.MiRNA + 1

// ScorerOf returns the part that scores a kind of node.
func ScorerOf(kind naming.Kind) Part[Scorer] {
	return Columns(SectionName("scorer/"+kind.String()), func(r *Reader) Scorer {
		name := ScorerType(r.Bytes())
		if read, ok := r.Model.decoders.Scorers[name]; ok {
			return read(r)
		}
		if name != "" {
			r.Check(fmt.Errorf("%w: it has a scorer of the unknown type %.40q", ErrNewerFormat, name))
		}
		r.Require(false)
		return nil
	})
}

// A Predictor turns the log-odds of each kind's scorer into propagated probabilities.
// Evaluation and serving run this same code.
type Predictor struct {
	terms  *ontology.Subset
	kinds  []naming.Kind // by node
	scorer func(naming.Kind) Scorer
}

// NewPredictor takes each node's kind and each kind's scorer.
func NewPredictor(terms *ontology.Subset, kinds []naming.Kind, scorers [allKinds]Scorer) Predictor {
	return Predictor{terms, kinds, func(kind naming.Kind) Scorer { return scorers[kind] }}
}

// Terms returns the terms that score vectors stand for.
func (p Predictor) Terms() *ontology.Subset { return p.terms }

// Predict sets row i of scores to the probabilities of nodes[i], with no ancestor below its
// descendant. A node without evidence gets zeros. A node costs much less in a batch than alone.
func (p Predictor) Predict(nodes []naming.Node, scores kernel.Matrix) {
	for i, known := range p.logOdds(nodes, scores) {
		if known {
			p.finish(scores.Row(i))
		} else {
			clear(scores.Row(i))
		}
	}
}

// Only returns a predictor that is right at some positions, and skips the work for the others.
func (p Predictor) Only(positions []int) Predictor {
	below := p.withDescendants(positions)
	var scorers [allKinds]func() Scorer
	for kind := range allKinds {
		scorers[kind] = sync.OnceValue(func() Scorer { return p.scorer(kind).Only(below) })
	}
	return Predictor{p.terms, p.kinds, func(kind naming.Kind) Scorer { return scorers[kind]() }}
}

// withDescendants returns the positions and those below them, ascending.
func (p Predictor) withDescendants(positions []int) (all []int) {
	marked := make([]bool, p.terms.Len())
	for _, at := range positions {
		marked[at] = true
	}
	for at := range marked {
		if marked[at] = marked[at] || slices.ContainsFunc(p.terms.Parents(at), func(parent int32) bool { return marked[parent] }); marked[at] {
			all = append(all, at)
		}
	}
	return all
}

// PredictTerm returns what [Predictor.Predict] gives the nodes at one position.
// It scores only that term and its descendants, on all cores.
func (p Predictor) PredictTerm(ctx context.Context, nodes []naming.Node, position int) ([]float32, error) {
	const batch = 64
	below, narrow, scores := p.terms.Below(position), p.Only([]int{position}), make([]float32, len(nodes))
	return scores, parallel.BlockWorkers(ctx, len(nodes), batch, func() func(lo, hi int) {
		logOdds, own := kernel.NewMatrix(batch, p.terms.Len()), make([]float32, len(below))
		return func(lo, hi int) {
			for i, known := range narrow.logOdds(nodes[lo:hi], logOdds) {
				if known {
					for k, at := range below {
						own[k] = logOdds.Row(i)[at]
					}
					kernel.Sigmoid(own)
					scores[lo+i] = slices.Max(own)
				}
			}
		}
	})
}

// logOdds sets row i of out to the log-odds of nodes[i], and reports which nodes have evidence.
func (p Predictor) logOdds(nodes []naming.Node, out kernel.Matrix) (known []bool) {
	known = make([]bool, len(nodes))
	var batches [allKinds][]naming.Node
	var rows [allKinds][]int
	for i, node := range nodes {
		kind := p.kinds[node]
		batches[kind], rows[kind] = append(batches[kind], node), append(rows[kind], i)
	}
	for kind, batch := range batches {
		if len(batch) > 0 {
			p.scorer(naming.Kind(kind)).Score(batch, func(i int) []float32 {
				known[rows[kind][i]] = true
				return out.Row(rows[kind][i])
			})
		}
	}
	return known
}

// finish turns one node's log-odds into propagated probabilities, in place.
func (p Predictor) finish(logOdds []float32) {
	kernel.Sigmoid(logOdds)
	p.terms.Propagate(logOdds)
}
