package model

import (
	"slices"

	"rnago/classifier"
	"rnago/internal/kernel"
	"rnago/internal/naming"
	"rnago/internal/scoring"
	"rnago/internal/wire"
	"rnago/ontology"
)

// appendView stores all of a view but its bank, which holds the vectors of the training proteins.
func appendView(data []byte, v *scoring.View, quantized bool) []byte {
	others := slices.DeleteFunc(v.Placed(), func(node naming.Node) bool {
		_, trained := slices.BinarySearch(v.Proteins, node)
		return trained
	})
	data = wire.AppendInts(wire.AppendInts(wire.AppendInts(data, v.Terms), v.Proteins), others)
	data = appendFloats(appendFloats(data, v.Offset), v.Slope)
	vectors := scoring.Gather(v.Vectors, others)
	if !quantized {
		return appendFloats(data, vectors.Data)
	}
	steps, row := make([]float32, len(others)), make([]int8, vectors.Cols)
	var multiples []byte
	for i := range others {
		steps[i] = classifier.QuantizeVector(row, vectors.Row(i))
		for _, multiple := range row {
			multiples = append(multiples, byte(multiple))
		}
	}
	return appendText(appendFloats(data, steps), string(multiples))
}

// readView completes a view that has its bank.
func readView(r *wire.Reader, s shape, scored *ontology.Subset, v *scoring.View, quantized bool) {
	columns, dimensions := v.Bank.Len(), v.Bank.Dimensions()
	v.Terms, v.Proteins = sized(r, s.ascendingTerms(r), columns), sized(r, s.ascendingNodes(r), v.Bank.Rows())
	for _, term := range v.Terms {
		_, ok := scored.Index(term)
		r.Require(ok)
	}
	others := s.ascendingNodes(r)
	v.Offset, v.Slope = sized(r, readFloats(r), columns), sized(r, readFloats(r), columns)
	values := readFloats(r)
	if quantized {
		values = dequantize(r, values, dimensions)
	}
	// The rows of nodes without a vector take memory that no stored byte accounts for.
	const maxUnaccounted = 1 << 25
	placed := len(others) + len(v.Proteins)
	ok := s.nodes > 0 && len(values) == len(others)*dimensions && s.nodes*dimensions <= maxUnaccounted+16*placed*dimensions
	if r.Require(ok); !ok {
		return
	}
	v.Vectors = kernel.NewMatrix(s.nodes, dimensions)
	for i, node := range others {
		copy(v.Vectors.Row(int(node)), values[i*dimensions:])
	}
	for row, node := range v.Proteins {
		copy(v.Vectors.Row(int(node)), v.Bank.Vector(int32(row)))
	}
}

func dequantize(r *wire.Reader, steps []float32, dimensions int) []float32 {
	multiples := readText(r)
	if len(multiples) != len(steps)*dimensions {
		r.Require(false)
		return nil
	}
	values := make([]float32, len(multiples))
	for row, step := range steps {
		for i := row * dimensions; i < (row+1)*dimensions; i++ {
			values[i] = step * float32(int8(multiples[i]))
		}
	}
	return values
}

// appendHeads stores the heads in the order of their kinds.
func (m *Model) appendHeads(data []byte) []byte {
	for _, head := range m.scorer.Heads {
		if head != nil {
			data = appendFloats(appendFloats(data, head.Offset), head.Scale)
		}
	}
	return data
}

// readHeads reads a head for each kind over the one view or,
// of two views, the proteins' head over the first and the lncRNAs' over the second.
func (m *Model) readHeads(r *wire.Reader, s shape, views []*scoring.View) {
	if len(views) == 1 {
		views = slices.Repeat(views, len(m.scorer.Heads))
	}
	for kind, view := range views {
		m.scorer.Heads[kind] = &scoring.Head{View: view, Offset: sized(r, readFloats(r), s.scored), Scale: sized(r, readFloats(r), s.scored)}
	}
}
