package embedding

import "slices"

// Sparse is a matrix in compressed sparse row form.
// Row i has the entries [Starts[i], Starts[i+1]) of Columns and Values, by ascending column.
type Sparse struct {
	Rows, Cols int
	Starts     []int
	Columns    []int32
	Values     []float32
}

// Row returns the columns and values of row i, sharing their storage.
func (s *Sparse) Row(i int) ([]int32, []float32) {
	lo, hi := s.Starts[i], s.Starts[i+1]
	return s.Columns[lo:hi:hi], s.Values[lo:hi:hi]
}

// Transpose returns a transposed copy of s.
func (s *Sparse) Transpose() *Sparse {
	return collect(s.Cols, s.Rows, func(add func(row, column int32, value float32)) {
		for i := range s.Rows {
			columns, values := s.Row(i)
			for k, column := range columns {
				add(column, int32(i), values[k])
			}
		}
	})
}

// collect builds a matrix by running entries twice: to count, then to fill.
// Each row keeps its entries in the order they were added.
func collect(rows, cols int, entries func(add func(row, column int32, value float32))) *Sparse {
	s := new(Sparse)
	s.refill(rows, cols, entries)
	return s
}

// refill is collect into the storage that s already has.
func (s *Sparse) refill(rows, cols int, entries func(add func(row, column int32, value float32))) {
	// next[i+1] is where row i's next entry goes, and so ends up as the start of row i+1.
	next := append(s.Starts[:0], make([]int, rows+2)...)
	entries(func(row, _ int32, _ float32) { next[row+2]++ })
	for i := range rows {
		next[i+2] += next[i+1]
	}
	size := next[rows+1]
	*s = Sparse{
		Rows: rows, Cols: cols, Starts: next[:rows+1],
		Columns: slices.Grow(s.Columns[:0], size)[:size], Values: slices.Grow(s.Values[:0], size)[:size],
	}
	entries(func(row, column int32, value float32) {
		at := next[row+1]
		s.Columns[at], s.Values[at] = column, value
		next[row+1]++
	})
}
