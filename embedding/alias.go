package embedding

import (
	"math"
	"math/rand/v2"
)

// An aliasTable draws a column from any row of a sparse matrix, in proportion to its value, in constant time (Vose 1991).
type aliasTable struct {
	starts []int
	cells  []aliasCell
}

// An aliasCell gives own with probability cut/2³², and otherwise alias.
type aliasCell struct {
	cut        uint32
	own, alias int32
}

func newAliasTable(s *Sparse) aliasTable {
	t := aliasTable{s.Starts, make([]aliasCell, len(s.Columns))}
	var fill []float64
	var under, over []int
	for row := range s.Rows {
		columns, values := s.Row(row)
		cells, total := t.cells[s.Starts[row]:], 0.0
		for _, v := range values {
			total += float64(v)
		}
		fill, under, over = fill[:0], under[:0], over[:0]
		for k, v := range values {
			cells[k] = aliasCell{own: columns[k], alias: columns[k]}
			if fill = append(fill, float64(v)*float64(len(values))/total); fill[k] < 1 {
				under = append(under, k)
			} else {
				over = append(over, k)
			}
		}
		for len(under) > 0 && len(over) > 0 {
			small, large := under[len(under)-1], over[len(over)-1]
			under = under[:len(under)-1]
			cells[small].cut, cells[small].alias = uint32(fill[small]*math.MaxUint32), columns[large]
			if fill[large] -= 1 - fill[small]; fill[large] < 1 {
				under, over = append(under, large), over[:len(over)-1]
			}
		}
	}
	return t
}

func (t aliasTable) isEmpty(row int) bool { return t.starts[row] == t.starts[row+1] }

// draw needs a row that is not empty.
func (t aliasTable) draw(row int, random *rand.Rand) int32 {
	cells, bits := t.cells[t.starts[row]:t.starts[row+1]], random.Uint64()
	cell := cells[(bits>>32)*uint64(len(cells))>>32]
	if uint32(bits) < cell.cut {
		return cell.own
	}
	return cell.alias
}
