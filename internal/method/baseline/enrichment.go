package baseline

import (
	"context"
	"math"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
)

// enrichment scores a term by how surprisingly many of a node's neighbouring
// proteins carry it, in the manner of miEAA's over-representation test.
func enrichment(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	graph := in.Network.Graph(nil)
	return fromProteins(func(proteins labels.Set) method.Learned {
		proteins = proteins.Filter(func(node naming.Node) bool { return graph.Degree(int(node)) > 0 })
		c, counts, background := newCarriers(in, proteins), proteins.Counts(in.Ontology), newUrn(len(proteins))
		return predictor{c.terms, func(nodes []naming.Node, scores kernel.Matrix) {
			for i, node := range nodes {
				neighbors, _ := graph.Neighbors(int(node))
				row, drawn := scores.Row(i), 0
				for _, neighbor := range neighbors {
					if len(proteins.Of(naming.Node(neighbor))) > 0 {
						drawn++
					}
					for _, at := range c.byNode[neighbor] {
						row[at]++
					}
				}
				for at, hits := range row {
					if hits > 0 {
						row[at] = significance(background.atLeast(int(hits), drawn, int(counts[c.terms.Terms()[at]])))
					}
				}
			}
		}}
	}), nil
}

// significance spreads p-values over [0, 1]: 0.1 gives 0.2, 0.0001 gives 0.5, and 0 gives 1.
func significance(p float64) float32 {
	const halfway = 4
	return float32(1 - halfway/(halfway-math.Log10(p)))
}

// An urn holds the logarithms of the factorials up to its number of balls.
type urn []float64

func newUrn(balls int) urn {
	u := make(urn, balls+1)
	for n := range u {
		u[n], _ = math.Lgamma(float64(n + 1))
	}
	return u
}

// atLeast returns the hypergeometric probability of so many marked balls or more among those drawn.
func (u urn) atLeast(hits, drawn, marked int) float64 {
	unmarked := len(u) - 1 - marked
	switch {
	case hits > min(drawn, marked):
		return 0
	case hits*(len(u)+1) < (drawn+1)*(marked+1):
		// Below the mode, the other tail is the one whose terms fall.
		return 1 - u.atLeast(drawn-hits+1, drawn, unmarked)
	}
	logChoose := func(n, k int) float64 { return u[n] - u[k] - u[n-k] }
	term := math.Exp(logChoose(marked, hits) + logChoose(unmarked, drawn-hits) - logChoose(len(u)-1, drawn))
	var sum float64
	for k := hits; term > sum*1e-12; k++ {
		sum += term
		term *= float64(marked-k) * float64(drawn-k) / (float64(k+1) * float64(unmarked-drawn+k+1))
	}
	return min(sum, 1)
}
