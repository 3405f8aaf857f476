package embedding

import (
	"context"
	"math/rand/v2"
	"slices"

	"rnago/internal/kernel"
	"rnago/internal/parallel"
	"rnago/internal/progress"
)

// The learning rate falls linearly, as in word2vec.
const firstRate, lastRate = 0.025, 0.0001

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
	perNode    int     // the most distinct rows that one node of a walk adds to a lesson
	plan       func(l *lesson, walk []int32, random *rand.Rand)
	newLearner func(table kernel.Matrix) learner
}

// run returns the nodes' vectors.
//
// It works in rounds, so that the result does not depend on scheduling. In a round each lane learns from a few walks.
// A row that one lane uses is updated in place. A row that several use is copied for each, and the copies are merged.
func (c course) run(ctx context.Context, o WalkOptions) (kernel.Matrix, error) {
	nodes := len(c.visits)
	stage := progress.Begin(ctx, c.name, o.Walks*nodes)
	defer stage.End()
	walksPerLane := min(max(laneFloats/(o.Length*o.Dimensions), 1), maxLaneWalks)
	lanes := make([]*lane, min(max(nodes/nodesPerLane, 1), maxLanes))
	copies := len(lanes) * min(c.rows, walksPerLane*o.Length*c.perNode)
	t := &sharedTable{Matrix: paddedMatrix(c.rows+copies, o.Dimensions), claims: make([]claim, c.rows)}
	random := newRandom(o.Seed, tableStream)
	fillUniform(t.Slice(0, nodes), c.spread, random)
	for i := range lanes {
		lanes[i] = &lane{
			random: newRandom(o.Seed, firstLaneStream+uint64(i)), learn: c.newLearner(t.Matrix),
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
				return kernel.Matrix{}, err
			}
			t.assign(lanes)
			rate := firstRate - (firstRate-lastRate)*float32(done)/float32(o.Walks*nodes)
			if err := parallel.For(ctx, len(lanes), func(i int) { lanes[i].study(t.Matrix, rate) }); err != nil {
				return kernel.Matrix{}, err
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

// A lane is one of the sequences of lessons that run side by side. Their number depends only on the graph.
type lane struct {
	random  *rand.Rand
	learn   learner
	walk    []int32
	lesson  lesson  // its rows are positions in used until it is studied
	used    []int32 // the distinct rows of the lesson
	places  []int32 // where each of them is worked on in this round
	numbers []int32 // by row: 1 + its position in used, or 0
}

func (l *lane) prepare(c course, starts []int) {
	l.lesson.reset()
	for _, start := range starts {
		l.walk[0] = int32(start)
		if walk := c.walker(l.walk, l.random); len(walk) > 1 {
			c.plan(&l.lesson, walk, l.random)
		}
	}
	for _, row := range l.used {
		l.numbers[row] = 0
	}
	l.used = l.used[:0]
	for k, row := range l.lesson.rows {
		if l.numbers[row] == 0 {
			l.used = append(l.used, row)
			l.numbers[row] = int32(len(l.used))
		}
		l.lesson.rows[k] = l.numbers[row] - 1
	}
}

func (l *lane) study(table kernel.Matrix, rate float32) {
	for k, row := range l.used {
		if place := l.places[k]; place != row {
			copy(table.Row(int(place)), table.Row(int(row)))
		}
	}
	for k, position := range l.lesson.rows {
		l.lesson.rows[k] = l.places[position]
	}
	l.lesson.teach(l.learn, rate)
}

// A sharedTable holds a course's rows, followed by the lanes' copies of those that several use.
type sharedTable struct {
	kernel.Matrix
	claims    []claim // by row; all zero between rounds
	contested []contest
}

type claim struct {
	lanes   int32
	contest int32 // 1 + its position in contested, or 0
}

type contest struct {
	row, lanes int32
	copies     [maxLanes]int32
}

// assign gives every lane a place of its own for each row that it uses.
func (t *sharedTable) assign(lanes []*lane) {
	for _, l := range lanes {
		for _, row := range l.used {
			t.claims[row].lanes++
		}
	}
	t.contested = t.contested[:0]
	free := int32(len(t.claims))
	for _, l := range lanes {
		l.places = append(l.places[:0], l.used...)
		for k, row := range l.used {
			c := &t.claims[row]
			if c.lanes > 1 && c.contest == 0 {
				t.contested = append(t.contested, contest{row: row})
				c.contest = int32(len(t.contested))
			}
			if c.contest > 0 {
				shared := &t.contested[c.contest-1]
				shared.copies[shared.lanes], l.places[k] = free, free
				shared.lanes++
				free++
			}
			if c.lanes--; c.lanes == 0 {
				c.contest = 0
			}
		}
	}
}

// merge moves one part of the contested rows by twice the mean of their copies' changes. For two lanes that is
// the sum. For more it is the longest step that cannot leave a row further from where they all went.
func (t *sharedTable) merge(part, parts int) {
	for i := part; i < len(t.contested); i += parts {
		c := &t.contested[i]
		row := t.Row(int(c.row))
		kernel.Scale(-1, row)
		for _, place := range c.copies[:c.lanes] {
			kernel.Axpy(2/float32(c.lanes), t.Row(int(place)), row)
		}
	}
}
