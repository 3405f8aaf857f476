package classifier

import (
	"cmp"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A sweep lays all machines end to end, so that a query reads them as two streams.
//
// A machine's negative examples are a run of positions. So in the order of their
// middle supports, each machine finds most of its similarities already in the cache.
type sweep struct {
	stretches    []stretch
	supports     []uint16
	coefficients []float32
	biases       []float32 // by term
}

// A stretch is one machine's part of the streams.
type stretch struct{ term, length int32 }

// newSweep moves the machines' supports and coefficients into its streams.
func newSweep(machines []machine) sweep {
	var s sweep
	middles, total := make([]uint16, len(machines)), 0
	for term, m := range machines {
		s.stretches, s.biases = append(s.stretches, stretch{int32(term), int32(len(m.supports))}), append(s.biases, m.bias)
		if total += len(m.supports); len(m.supports) > 0 {
			middles[term] = m.supports[len(m.supports)/2]
		}
	}
	slices.SortFunc(s.stretches, func(a, b stretch) int { return cmp.Compare(middles[a.term], middles[b.term]) })
	s.supports, s.coefficients = make([]uint16, total), kernel.NewMatrix(1, total).Data
	s.each(func(term int, supports []uint16, coefficients []float32) {
		m := &machines[term]
		copy(supports, m.supports)
		copy(coefficients, m.coefficients)
		m.supports, m.coefficients = supports, coefficients
	})
	return s
}

func (s *sweep) each(visit func(term int, supports []uint16, coefficients []float32)) {
	start := 0
	for _, m := range s.stretches {
		end := start + int(m.length)
		visit(int(m.term), s.supports[start:end], s.coefficients[start:end])
		start = end
	}
}

// decide turns up to [kernel.SparseLanes] queries' similarities into their decision values.
func (s *sweep) decide(similarities, out matrix.Dense) {
	// With fewer queries, taking them one by one beats filling all lanes.
	const minBatch = 3
	if out.Rows >= minBatch {
		s.sumLanes(similarities, out)
	} else {
		for i := range out.Rows {
			s.sumOne(similarities.Row(i), out.Row(i))
		}
	}
	for i := range out.Rows {
		kernel.Axpy(1, s.biases, out.Row(i))
	}
}

func (s *sweep) sumOne(similarities, out []float32) {
	s.each(func(term int, supports []uint16, coefficients []float32) {
		out[term] = kernel.SparseDot(supports, coefficients, similarities)
	})
}

func (s *sweep) sumLanes(similarities, out matrix.Dense) {
	lanes, release := kernel.Scratch(similarities.Cols+out.Cols, kernel.SparseLanes)
	defer release()
	byPosition, byTerm := lanes.Slice(0, similarities.Cols), lanes.Slice(similarities.Cols, lanes.Rows)
	if out.Rows < kernel.SparseLanes {
		clear(byPosition.Data) // what is left in the idle lanes may be slow to multiply
	}
	kernel.Transpose(byPosition.Columns(0, out.Rows), similarities)
	s.each(func(term int, supports []uint16, coefficients []float32) {
		kernel.SparseDots(byTerm.Row(term), supports, coefficients, byPosition.Data)
	})
	kernel.Transpose(out, byTerm.Columns(0, out.Rows))
}
