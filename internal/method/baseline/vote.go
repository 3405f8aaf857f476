package baseline

import (
	"slices"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
)

const (
	voters    = 50 // the closest annotated proteins, which pass their terms on
	batchSize = 64 // queries that share a pass over the edges
)

// A closeness maps starts to how close every node is to them. Both matrices have a row
// per node and a column per query; a column of starts holds a single 1.
type closeness func(starts kernel.Matrix) kernel.Matrix

// byVote is the method that gives a node its closest proteins' terms, each with its share of their closeness.
// The papers measure closeness among lncRNAs and proteins; for a miRNA, miRNAs take the lncRNAs' place.
func byVote(in *method.Input, measure func(within func(network.Edge) bool) closeness) method.Embedded {
	ofLncRNAs, ofMiRNAs := measure(without(in, naming.MiRNA)), measure(without(in, naming.LncRNA))
	byKind := map[naming.Kind]closeness{naming.Protein: ofLncRNAs, naming.LncRNA: ofLncRNAs, naming.MiRNA: ofMiRNAs}
	return fromProteins(func(proteins labels.Set) method.Learned {
		c := newCarriers(in, proteins)
		return predictor{c.terms, func(nodes []naming.Node, scores kernel.Matrix) {
			rowsByKind := map[naming.Kind][]int{}
			for i, node := range nodes {
				rowsByKind[in.Kinds[node]] = append(rowsByKind[in.Kinds[node]], i)
			}
			for kind, rows := range rowsByKind {
				for batch := range slices.Chunk(rows, batchSize) {
					starts := kernel.NewMatrix(len(in.Kinds), len(batch))
					for lane, i := range batch {
						starts.Row(int(nodes[i]))[lane] = 1
					}
					near := kernel.NewMatrix(len(batch), len(in.Kinds))
					kernel.Transpose(near, byKind[kind](starts))
					for lane, i := range batch {
						near.Row(lane)[nodes[i]] = 0
						c.vote(scores.Row(i), near.Row(lane))
					}
				}
			}
		}}
	})
}

// vote fills scores from every node's closeness, which it overwrites.
func (c carriers) vote(scores, near []float32) {
	for node, terms := range c.byNode {
		if len(terms) == 0 {
			near[node] = 0
		}
	}
	largest := kernel.NewLargest(voters, 0)
	largest.Add(0, near)
	var total float32
	for _, protein := range largest.Take() {
		total += protein.Value()
		for _, at := range c.byNode[protein.Position()] {
			scores[at] += protein.Value()
		}
	}
	for at, sum := range scores {
		if sum > 0 {
			scores[at] = sum / total
		}
	}
}

// without accepts the edges that touch no node of a kind.
func without(in *method.Input, kind naming.Kind) func(network.Edge) bool {
	return func(e network.Edge) bool { return in.Kinds[e.A] != kind && in.Kinds[e.B] != kind }
}

// step returns the graph's adjacency matrix times x.
func step(g *embedding.Graph, x kernel.Matrix) kernel.Matrix {
	product := kernel.NewMatrix(x.Rows, x.Cols)
	for node := range g.Len() {
		neighbors, weights := g.Neighbors(node)
		kernel.Gather(product.Row(node), weights, kernel.Pick(x, neighbors))
	}
	return product
}

// mix returns a·x + b·y.
func mix(a float32, x kernel.Matrix, b float32, y kernel.Matrix) kernel.Matrix {
	sum := kernel.NewMatrix(x.Rows, x.Cols)
	kernel.Axpy(a, x.Data, sum.Data)
	kernel.Axpy(b, y.Data, sum.Data)
	return sum
}
