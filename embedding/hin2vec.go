package embedding

import (
	"context"
	"math"
	"math/rand/v2"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// maxHops is the longest relation that Hin2Vec learns; the number of relations grows exponentially with it.
const maxHops = 4

// Hin2Vec embeds a graph by learning which relations, or sequences of node types, join two nodes (Fu, Lee and Lei 2017):
//
//	P(r | x, y) = σ(Σ Wx ⊙ Wy ⊙ σ(Wr))
//
// Types gives each node's type, below 8. Relations have up to o.Window hops, and at most four.
// A negative example replaces x by another node of its type.
func Hin2Vec(ctx context.Context, g *Graph, types []uint8, o WalkOptions) (matrix.Dense, error) {
	if err := checkTypes(g, types); err != nil {
		return matrix.Dense{}, err
	}
	return learnFromWalks(ctx, g, o, func(c connected) trainer {
		w, types, hops := weightedWalker(c.Graph), c.typesOf(types), min(o.Window, maxHops)
		visits := countVisits(c.Len(), w, o)
		out := negativeSampling(visits, types, 0)
		relations, rows := numberRelations(types, hops)
		return trainer{
			name: "hin2vec", walker: w, visits: visits, rows: rows, rateScale: 1,
			initBound: float32(0.5 / math.Sqrt(float64(o.Dimensions))), rowsPerNode: hops + out.maxOutputs + 1,
			addWalk: func(batch *minibatch, walk []int32, random *rand.Rand) {
				for i, x := range walk[:len(walk)-1] {
					r := relations.next[types[x]]
					for _, y := range walk[i+1 : min(len(walk), i+1+hops)] {
						r = r.next[types[y]]
						batch.addInputs(y, r.row)
					}
					out.addOutputs(batch, x, random)
					batch.endStep()
				}
			},
			newLearner: gatedLearner,
		}
	})
}

// A relation is a vertex in the tree of all sequences of types.
type relation struct {
	row  int32
	next [maxTypes]*relation
}

// numberRelations gives each relation a row after the nodes', and counts all rows.
func numberRelations(types []uint8, hops int) (root *relation, rows int) {
	var present [maxTypes]bool
	for _, t := range types {
		present[t] = true
	}
	rows = len(types)
	var grow func(depth int) *relation
	grow = func(depth int) *relation {
		r := &relation{row: int32(rows)}
		rows++
		for t := range present {
			if present[t] && depth <= hops {
				r.next[t] = grow(depth + 1)
			}
		}
		return r
	}
	root = grow(0)
	return root, rows
}

// gatedLearner takes inputs in pairs: a node y and the relation r that leads to it.
func gatedLearner(table matrix.Dense) learner {
	scratch := paddedMatrix(3*maxHops, table.Cols)
	gates, gated, changes := scratch.Slice(0, maxHops), scratch.Slice(maxHops, 2*maxHops), scratch.Slice(2*maxHops, 3*maxHops)
	buffer, hops := make([]float32, maxHops*(1+negatives)), []int32{0, 1, 2, 3}
	return func(s *step) {
		pairs, n, outputs := s.inputs, len(s.inputs)/2, kernel.Pick(table, s.outputs).Then(s.next)
		clear(gated.Data)
		for i := range n {
			copy(gates.Row(i), table.Row(int(pairs[2*i+1])))
			kernel.Sigmoid(gates.Row(i))
			kernel.AddProduct(gated.Row(i), gates.Row(i), table.Row(int(pairs[2*i])))
		}
		errs := s.logisticErrors(buffer, kernel.Pick(gated, hops[:n]), outputs)
		kernel.MulPicked(changes.Slice(0, n), errs, outputs)
		kernel.AddMulTN(outputs, errs, kernel.Pick(gated, hops[:n]))
		for i := range n {
			gate, slope := gates.Row(i), gated.Row(i)
			kernel.AddProduct(table.Row(int(pairs[2*i])), changes.Row(i), gate)
			kernel.Scale(-1, gate)
			kernel.AddProduct(slope, slope, gate) // Wy σ(Wr) (1 - σ(Wr))
			kernel.AddProduct(table.Row(int(pairs[2*i+1])), changes.Row(i), slope)
		}
	}
}
