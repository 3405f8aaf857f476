package embedding

import (
	"math/rand/v2"

	"rnago/matrix"
)

// A worker trains on one minibatch in each round. The number of workers depends on the graph, not on the cores.
type worker struct {
	random  *rand.Rand
	learn   learner
	walk    []int32
	batch   minibatch // its rows are indices into used until train maps them to slots
	used    []int32   // the distinct rows of the minibatch, in order of first use
	firsts  []int     // step i is the first to use the rows used[firsts[i]:firsts[i+1]]
	slots   []int32   // for each of used: the row itself, or this worker's copy if other workers use it too
	numbers []int32   // by row: 1 + its position in used, or 0
}

// prepare builds the minibatch of one walk from each of the given nodes.
func (w *worker) prepare(tr trainer, starts []int) {
	w.batch.reset()
	for _, start := range starts {
		w.walk[0] = int32(start)
		if walk := tr.walker(w.walk, w.random); len(walk) > 1 {
			tr.addWalk(&w.batch, walk, w.random)
		}
	}
	w.used, w.firsts = w.used[:0], w.firsts[:0]
	rows := w.batch.rows
	for _, size := range w.batch.steps {
		w.firsts = append(w.firsts, len(w.used))
		for k, row := range rows[:size.inputs+size.outputs] {
			if w.numbers[row] == 0 {
				w.used = append(w.used, row)
				w.numbers[row] = int32(len(w.used))
			}
			rows[k] = w.numbers[row] - 1
		}
		rows = rows[size.inputs+size.outputs:]
	}
	w.firsts = append(w.firsts, len(w.used), len(w.used))
	for _, row := range w.used {
		w.numbers[row] = 0
	}
}

// train takes the minibatch's steps. It copies a shared row at its first use, when prefetching has put it in the cache.
func (w *worker) train(table matrix.Dense, rate float32) {
	rows, labels, s := w.batch.rows, w.batch.labels, &step{rate: rate}
	for k, position := range rows {
		rows[k] = w.slots[position]
	}
	for i, size := range w.batch.steps {
		for k := w.firsts[i]; k < w.firsts[i+1]; k++ {
			if w.slots[k] != w.used[k] {
				copy(table.Row(int(w.slots[k])), table.Row(int(w.used[k])))
			}
		}
		s.inputs, s.outputs, rows = rows[:size.inputs], rows[size.inputs:][:size.outputs], rows[size.inputs+size.outputs:]
		s.labels, labels = labels[:size.outputs], labels[size.outputs:]
		s.next = w.used[w.firsts[i+1]:w.firsts[i+2]]
		w.learn(s)
	}
}
