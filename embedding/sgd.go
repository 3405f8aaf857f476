package embedding

import (
	"context"
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// The learning rate falls linearly. It starts above word2vec's 0.025 because merging damps the updates of frequent rows.
const firstRate, lastRate = 0.04, 0.0001

const (
	maxWorkers     = 8
	maxBatchWalks  = 4       // in a minibatch
	nodesPerWorker = 2048    // with fewer, workers would share most of their rows
	batchFloats    = 1 << 16 // walk length times dimensions in a minibatch; more would leave the cache
)

// The random streams of a seed.
const (
	countStream = iota
	tableStream
	firstWorkerStream
)

// A trainer learns a table of vectors from random walks, by stochastic gradient descent.
type trainer struct {
	name        string
	walker      walker
	visits      []int   // by node; the nodes are the table's first rows
	rows        int     // of the table
	initBound   float32 // the nodes' vectors start within ±initBound, and other rows at zero
	rateScale   float32 // multiplies the learning rate
	rowsPerNode int     // the most distinct rows that one node of a walk adds to a minibatch
	addWalk     func(batch *minibatch, walk []int32, random *rand.Rand)
	newLearner  func(table matrix.Dense) learner
}

// run returns the nodes' vectors.
//
// It works in rounds, so that the result does not depend on scheduling. In a round each worker trains on a few walks.
// A row that one worker uses is updated in place. A row that several use is copied for each, and the copies are merged.
func (tr trainer) run(ctx context.Context, o WalkOptions) (matrix.Dense, error) {
	nodes := len(tr.visits)
	stage := progress.Begin(ctx, tr.name, o.Walks*nodes)
	defer stage.End()
	walksPerBatch := min(max(batchFloats/(o.Length*o.Dimensions), 1), maxBatchWalks)
	workers := make([]*worker, min(max(nodes/nodesPerWorker, 1), maxWorkers))
	copies := len(workers) * min(tr.rows, walksPerBatch*o.Length*tr.rowsPerNode)
	t := &weightTable{Dense: paddedMatrix(tr.rows+copies, o.Dimensions), usages: make([]usage, tr.rows)}
	random := newRandom(o.Seed, tableStream)
	fillUniform(t.Slice(0, nodes), tr.initBound, random)
	for i := range workers {
		workers[i] = &worker{
			random: newRandom(o.Seed, firstWorkerStream+uint64(i)), learn: tr.newLearner(t.Dense),
			walk: make([]int32, 1, o.Length), numbers: make([]int32, tr.rows),
		}
	}

	done := 0
	for range o.Walks {
		for starts := range slices.Chunk(random.Perm(nodes), len(workers)*walksPerBatch) {
			err := parallel.For(ctx, len(workers), func(i int) {
				t.merge(i, len(workers))
				workers[i].prepare(tr, starts[len(starts)*i/len(workers):len(starts)*(i+1)/len(workers)])
			})
			if err != nil {
				return matrix.Dense{}, err
			}
			t.assign(workers)
			rate := tr.rateScale * (firstRate - (firstRate-lastRate)*float32(done)/float32(o.Walks*nodes))
			if err := parallel.For(ctx, len(workers), func(i int) { workers[i].train(t.Dense, rate) }); err != nil {
				return matrix.Dense{}, err
			}
			done += len(starts)
			stage.Add(int64(len(starts)))
		}
	}
	t.merge(0, 1)
	for node, visits := range tr.visits {
		if visits == 0 {
			clear(t.Row(node))
		}
	}
	return t.Slice(0, nodes), nil
}
