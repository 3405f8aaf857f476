package scoring

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Scorer predicts terms for nodes of every kind. It is safe for concurrent use.
type Scorer struct {
	Subset *ontology.Subset // holds the terms of every head's view
	Kinds  []naming.Kind
	Heads  [3]*Head // by kind
	// MiRNAs, if set, scores miRNAs in place of their head.
	MiRNAs Layer
}

// A Layer scores nodes from more than their vectors.
type Layer interface {
	// LogOdds sets out to the node's log-odds and reports whether it has evidence.
	LogOdds(node naming.Node, out []float32) bool
}

// Terms returns the terms that the scores stand for.
func (s *Scorer) Terms() *ontology.Subset { return s.Subset }

// Predict sets row i of scores to the probabilities of nodes[i], with no ancestor
// below its descendant. A node without evidence gets zeros.
func (s *Scorer) Predict(nodes []naming.Node, scores kernel.Matrix) {
	for i, known := range s.LogOdds(nodes, scores) {
		if known {
			s.Finish(scores.Row(i))
		} else {
			clear(scores.Row(i))
		}
	}
}

// PredictTerm returns what [Scorer.Predict] gives the nodes at one position.
// It runs only the SVMs of that term and its descendants, on all cores.
func (s *Scorer) PredictTerm(ctx context.Context, nodes []naming.Node, position int) ([]float32, error) {
	const batch = 64
	below, narrow := s.Subset.Below(position), *s
	for kind, head := range s.Heads {
		if slices.ContainsFunc(nodes, func(node naming.Node) bool { return int(s.Kinds[node]) == kind }) && head != nil {
			narrow.Heads[kind] = head.only(s.Subset, below)
		}
	}
	scores := make([]float32, len(nodes))
	return scores, parallel.BlockWorkers(ctx, len(nodes), batch, func() func(lo, hi int) {
		logOdds, own := kernel.NewMatrix(batch, s.Subset.Len()), make([]float32, len(below))
		return func(lo, hi int) {
			for i, known := range narrow.LogOdds(nodes[lo:hi], logOdds) {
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

// LogOdds sets row i of out to the log-odds of nodes[i], each term on its own,
// and reports which nodes have evidence. It leaves the other rows alone.
func (s *Scorer) LogOdds(nodes []naming.Node, out kernel.Matrix) (known []bool) {
	known = make([]bool, len(nodes))
	var batches [len(s.Heads)]struct {
		nodes []naming.Node
		rows  []int
	}
	for i, node := range nodes {
		kind := s.Kinds[node]
		if kind == naming.MiRNA && s.MiRNAs != nil {
			known[i] = s.MiRNAs.LogOdds(node, out.Row(i))
		} else if known[i] = s.Heads[kind].View.Places(node); known[i] {
			batch := &batches[kind]
			batch.nodes, batch.rows = append(batch.nodes, node), append(batch.rows, i)
		}
	}
	for kind, batch := range batches {
		if head := s.Heads[kind]; len(batch.nodes) > 0 {
			head.LogOdds(s.Subset, kernel.CopyRows(head.View.Vectors, batch.nodes), func(i int) []float32 { return out.Row(batch.rows[i]) })
		}
	}
	return known
}

// Finish turns one node's log-odds into propagated probabilities, in place.
func (s *Scorer) Finish(logOdds []float32) {
	kernel.Sigmoid(logOdds)
	s.Subset.Propagate(logOdds)
}
