package classifier

import (
	"cmp"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A packed holds all machines' supports and coefficients in two arrays, which a query reads from start to end.
//
// A machine's negative examples are a run of positions. So the machines are ordered
// by their median support, and each finds most of its kernel values already in the cache.
type packed struct {
	spans        []span
	supports     []uint16
	coefficients []float32
	biases       []float32 // by term
}

// A span is one machine's part of the arrays.
type span struct{ term, length int32 }

// pack moves the machines' supports and coefficients into the arrays.
func pack(machines []machine) packed {
	var s packed
	medians, total := make([]uint16, len(machines)), 0
	for term, m := range machines {
		s.spans, s.biases = append(s.spans, span{int32(term), int32(len(m.supports))}), append(s.biases, m.bias)
		if total += len(m.supports); len(m.supports) > 0 {
			medians[term] = m.supports[len(m.supports)/2]
		}
	}
	slices.SortFunc(s.spans, func(a, b span) int { return cmp.Compare(medians[a.term], medians[b.term]) })
	s.supports, s.coefficients = make([]uint16, total), kernel.NewMatrix(1, total).Data
	s.each(func(term int, supports []uint16, coefficients []float32) {
		m := &machines[term]
		copy(supports, m.supports)
		copy(coefficients, m.coefficients)
		m.supports, m.coefficients = supports, coefficients
	})
	return s
}

func (s *packed) each(visit func(term int, supports []uint16, coefficients []float32)) {
	start := 0
	for _, m := range s.spans {
		end := start + int(m.length)
		visit(int(m.term), s.supports[start:end], s.coefficients[start:end])
		start = end
	}
}

// decide turns up to [kernel.SparseLanes] queries' similarities into their decision values.
func (s *packed) decide(similarities, out matrix.Dense) {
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

func (s *packed) sumOne(similarities, out []float32) {
	s.each(func(term int, supports []uint16, coefficients []float32) {
		out[term] = kernel.SparseDot(supports, coefficients, similarities)
	})
}

func (s *packed) sumLanes(similarities, out matrix.Dense) {
	lanes, release := kernel.Scratch(similarities.Cols+out.Cols, kernel.SparseLanes)
	defer release()
	byPosition, byTerm := lanes.Slice(0, similarities.Cols), lanes.Slice(similarities.Cols, lanes.Rows)
	if out.Rows < kernel.SparseLanes {
		clear(byPosition.Data) // unused SIMD lanes may hold denormals, which are slow
	}
	kernel.Transpose(byPosition.Columns(0, out.Rows), similarities)
	s.each(func(term int, supports []uint16, coefficients []float32) {
		kernel.SparseDots(byTerm.Row(term), supports, coefficients, byPosition.Data)
	})
	kernel.Transpose(out, byTerm.Columns(0, out.Rows))
}
