package embedding

import "rnago/internal/kernel"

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
