package embedding

import (
	"context"
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// The learning rate falls linearly. It starts above word2vec's 0.025 because merging damps the busiest rows.
const firstRate, lastRate = 0.04, 0.0001

const (
	maxLanes     = 8
	maxLaneWalks = 4       // in a lesson
	nodesPerLane = 2048    // with fewer, lanes would share most of their rows
	laneFloats   = 1 << 16 // walk length times dimensions in a lesson; more would leave the cache
)

// The streams of a seed.
const (
	pilotStream = iota
	tableStream
	firstLaneStream
)

// A course is stochastic gradient descent on a table of vectors, from random walks.
type course struct {
	name       string
	walker     walker
	visits     []int   // by node; the nodes are the table's first rows
	rows       int     // of the table
	spread     float32 // the nodes' vectors start within ±spread, and other rows at zero
	pace       float32 // multiplies the learning rate
	perNode    int     // the most distinct rows that one node of a walk adds to a lesson
	plan       func(l *lesson, walk []int32, random *rand.Rand)
	newLearner func(table matrix.Dense) learner
}

// run returns the nodes' vectors.
//
// It works in rounds, so that the result does not depend on scheduling. In a round each lane learns from a few walks.
// A row that one lane uses is updated in place. A row that several use is copied for each, and the copies are merged.
func (c course) run(ctx context.Context, o WalkOptions) (matrix.Dense, error) {
	nodes := len(c.visits)
	stage := progress.Begin(ctx, c.name, o.Walks*nodes)
	defer stage.End()
	walksPerLane := min(max(laneFloats/(o.Length*o.Dimensions), 1), maxLaneWalks)
	lanes := make([]*lane, min(max(nodes/nodesPerLane, 1), maxLanes))
	copies := len(lanes) * min(c.rows, walksPerLane*o.Length*c.perNode)
	t := &sharedTable{Dense: paddedMatrix(c.rows+copies, o.Dimensions), claims: make([]claim, c.rows)}
	random := newRandom(o.Seed, tableStream)
	fillUniform(t.Slice(0, nodes), c.spread, random)
	for i := range lanes {
		lanes[i] = &lane{
			random: newRandom(o.Seed, firstLaneStream+uint64(i)), learn: c.newLearner(t.Dense),
			walk: make([]int32, 1, o.Length), numbers: make([]int32, c.rows),
		}
	}

	done := 0
	for range o.Walks {
		for starts := range slices.Chunk(random.Perm(nodes), len(lanes)*walksPerLane) {
			err := parallel.For(ctx, len(lanes), func(i int) {
				t.merge(i, len(lanes))
				lanes[i].prepare(c, starts[len(starts)*i/len(lanes):len(starts)*(i+1)/len(lanes)])
			})
			if err != nil {
				return matrix.Dense{}, err
			}
			t.assign(lanes)
			rate := c.pace * (firstRate - (firstRate-lastRate)*float32(done)/float32(o.Walks*nodes))
			if err := parallel.For(ctx, len(lanes), func(i int) { lanes[i].study(t.Dense, rate) }); err != nil {
				return matrix.Dense{}, err
			}
			done += len(starts)
			stage.Add(int64(len(starts)))
		}
	}
	t.merge(0, 1)
	for node, visits := range c.visits {
		if visits == 0 {
			clear(t.Row(node))
		}
	}
	return t.Slice(0, nodes), nil
}
