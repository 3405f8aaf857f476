package baseline

import (
	"context"
	"math"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/hypergeom"
	"rnago/internal/numeric/kernel"
)

// enrichment scores a term by how surprisingly many of a node's neighbouring
// proteins carry it, in the manner of miEAA's over-representation test.
func enrichment(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	graph := in.Network.Graph(nil)
	return fromProteins(func(proteins labels.Set) method.Learned {
		proteins = proteins.Filter(func(node naming.Node) bool { return graph.Degree(int(node)) > 0 })
		c, counts := newCarriers(in, proteins), proteins.Counts(in.Ontology)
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
						null := hypergeom.Dist{Total: len(proteins), Marked: int(counts[c.terms.Terms()[at]]), Drawn: drawn}
						row[at] = significance(null.AtLeast(int(hits)))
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
