package embedding

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// DeepWalk embeds a graph by skip-gram with hierarchical softmax over weighted random walks (Perozzi, Al-Rfou and Skiena 2014).
func DeepWalk(ctx context.Context, g *Graph, o WalkOptions) (matrix.Dense, error) {
	return learnFromWalks(ctx, g, o, func(c connected) trainer {
		w := weightedWalker(c.Graph)
		visits := countVisits(c.Len(), w, o)
		return skipGram("DeepWalk", w, visits, hierarchicalSoftmax(visits), o)
	})
}

// Node2Vec embeds a graph by skip-gram with negative sampling over biased walks (Grover and Leskovec 2016).
func Node2Vec(ctx context.Context, g *Graph, o Node2VecOptions) (matrix.Dense, error) {
	if err := o.Validate(); err != nil {
		return matrix.Dense{}, err
	}
	return learnFromWalks(ctx, g, o.WalkOptions, func(c connected) trainer {
		return sampledSkipGram("node2vec", biasedWalker(c.Graph, o.P, o.Q), c.Len(), o.WalkOptions)
	})
}

// Metapath2Vec embeds a graph by skip-gram with negative sampling over walks that follow meta-paths
// (Dong, Chawla and Swami 2017). Types gives each node's type, below 8. A path lists types and ends as it starts,
// such as {1, 0, 0, 1}; a walk may enter it anywhere. A node that fits no path gets the zero vector.
func Metapath2Vec(ctx context.Context, g *Graph, types []uint8, paths [][]uint8, o WalkOptions) (matrix.Dense, error) {
	if err := checkTypes(g, types); err != nil {
		return matrix.Dense{}, err
	}
	if len(paths) == 0 {
		return matrix.Dense{}, errors.New("metapath2vec needs a meta-path")
	}
	var cycles [][]uint8
	for _, path := range paths {
		if len(path) < 2 || path[0] != path[len(path)-1] || slices.Max(path) >= maxTypes {
			return matrix.Dense{}, fmt.Errorf("meta-path %v must have a step, end as it starts, and use types below %d", path, maxTypes)
		}
		cycles = append(cycles, path[1:])
	}
	return learnFromWalks(ctx, g, o, func(c connected) trainer {
		return sampledSkipGram("metapath2vec", metapathWalker(c.Graph, c.typesOf(types), cycles), c.Len(), o)
	})
}

func learnFromWalks(ctx context.Context, g *Graph, o WalkOptions, setUp func(connected) trainer) (matrix.Dense, error) {
	if err := o.Validate(); err != nil {
		return matrix.Dense{}, err
	}
	return g.embed(o.Dimensions, func(c connected) (matrix.Dense, error) { return setUp(c).run(ctx, o) })
}

func sampledSkipGram(name string, w walker, nodes int, o WalkOptions) trainer {
	visits := countVisits(nodes, w, o)
	return skipGram(name, w, visits, negativeSampling(visits, make([]uint8, nodes), nodes), o)
}

// skipGram trains the nodes in a window to predict its centre. As in word2vec, the window's size is drawn for
// each centre. Unlike word2vec, a whole window is one gradient step of three small matrix products.
func skipGram(name string, w walker, visits []int, out softmax, o WalkOptions) trainer {
	return trainer{
		name: name, walker: w, visits: visits, rows: 2 * len(visits), initBound: 1 / float32(o.Dimensions), rowsPerNode: 1 + out.maxOutputs,
		rateScale: min(1, 16/float32(o.Window)), // a wider window sums more gradients in a step, and would diverge
		addWalk: func(batch *minibatch, walk []int32, random *rand.Rand) {
			for i, center := range walk {
				window := 1 + random.IntN(o.Window)
				batch.addInputs(walk[max(0, i-window):i]...)
				batch.addInputs(walk[i+1 : min(len(walk), i+1+window)]...)
				out.addOutputs(batch, center, random)
				batch.endStep()
			}
		},
		newLearner: func(table matrix.Dense) learner {
			buffer, changes := make([]float32, 2*o.Window*out.maxOutputs), paddedMatrix(2*o.Window, table.Cols)
			return func(s *step) {
				inputs := kernel.Pick(table, s.inputs).Then(s.next[:len(s.next)/2])
				outputs := kernel.Pick(table, s.outputs).Then(s.next[len(s.next)/2:])
				errs := s.logisticErrors(buffer, inputs, outputs)
				// Both gradients use the weights from before the step. With updated weights, training diverges.
				kernel.MulPicked(changes.Slice(0, errs.Rows), errs, outputs)
				kernel.AddMulTN(outputs, errs, inputs)
				for i, row := range s.inputs {
					kernel.Axpy(1, changes.Row(i), table.Row(int(row)))
				}
			}
		},
	}
}
