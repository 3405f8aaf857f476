package embedding

import (
	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A weightTable holds the trained rows, followed by the workers' private copies of those that several use in a round.
type weightTable struct {
	matrix.Dense
	usages []usage // by row; all zero between rounds
	shared []sharedRow
}

// A usage counts the workers that use a row.
type usage struct {
	workers int32
	shared  int32 // 1 + its position in shared, or 0
}

// A sharedRow is a row that several workers use in one round.
type sharedRow struct {
	workers int32
	rows    [1 + maxWorkers]int32 // the row, then its copies
}

func (r *sharedRow) slots() []int32 { return r.rows[:1+r.workers] }

// assign gives every worker a slot for each row that it uses, which no other worker writes.
func (t *weightTable) assign(workers []*worker) {
	for _, w := range workers {
		for _, row := range w.used {
			t.usages[row].workers++
		}
	}
	t.shared = t.shared[:0]
	free := int32(len(t.usages))
	for _, w := range workers {
		w.slots = append(w.slots[:0], w.used...)
		for k, row := range w.used {
			u := &t.usages[row]
			if u.workers > 1 && u.shared == 0 {
				t.shared = append(t.shared, sharedRow{rows: [1 + maxWorkers]int32{row}})
				u.shared = int32(len(t.shared))
			}
			if u.shared > 0 {
				shared := &t.shared[u.shared-1]
				shared.workers++
				shared.rows[shared.workers], w.slots[k] = free, free
				free++
			}
			if u.workers--; u.workers == 0 {
				u.shared = 0
			}
		}
	}
}

// merge updates one part of the shared rows by twice the mean change of their copies. For two workers that is the
// sum of the changes. For more the sum would diverge: twice the mean is the largest step that stays stable.
func (t *weightTable) merge(part, parts int) {
	sum, release := kernel.Scratch(1, t.Cols)
	defer release()
	weights := [1 + maxWorkers]float32{-1}
	for i := part; i < len(t.shared); i += parts {
		row, next := &t.shared[i], &t.shared[min(i+parts, len(t.shared)-1)]
		for k := range row.workers {
			weights[1+k] = 2 / float32(row.workers)
		}
		kernel.Gather(sum.Data, weights[:1+row.workers], kernel.Pick(t.Dense, row.slots()).Then(next.slots()))
		copy(t.Row(int(row.rows[0])), sum.Data)
	}
}
