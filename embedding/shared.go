package embedding

import (
	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A sharedTable holds a course's rows, followed by the lanes' copies of those that several use.
type sharedTable struct {
	matrix.Dense
	claims    []claim // by row; all zero between rounds
	contested []contest
}

type claim struct {
	lanes   int32
	contest int32 // 1 + its position in contested, or 0
}

type contest struct {
	lanes int32
	rows  [1 + maxLanes]int32 // the row, then its copies
}

func (c *contest) places() []int32 { return c.rows[:1+c.lanes] }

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
				t.contested = append(t.contested, contest{rows: [1 + maxLanes]int32{row}})
				c.contest = int32(len(t.contested))
			}
			if c.contest > 0 {
				shared := &t.contested[c.contest-1]
				shared.lanes++
				shared.rows[shared.lanes], l.places[k] = free, free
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
	sum, release := kernel.Scratch(1, t.Cols)
	defer release()
	weights := [1 + maxLanes]float32{-1}
	for i := part; i < len(t.contested); i += parts {
		c, next := &t.contested[i], &t.contested[min(i+parts, len(t.contested)-1)]
		for k := range c.lanes {
			weights[1+k] = 2 / float32(c.lanes)
		}
		kernel.Gather(sum.Data, weights[:1+c.lanes], kernel.Pick(t.Dense, c.places()).Then(next.places()))
		copy(t.Row(int(c.rows[0])), sum.Data)
	}
}
