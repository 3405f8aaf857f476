package model

import (
	"slices"

	"rnago/classifier"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/ridge"
	"rnago/internal/numeric/wire"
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
	data = appendRows(data, kernel.CopyRows(v.Vectors, others), quantized)
	if v.Broad == nil {
		return wire.AppendInts[int32](data, nil)
	}
	b := v.Broad
	data = wire.AppendInts(wire.AppendInts(data, b.Columns), b.Rows)
	for _, column := range [][]float32{{b.Landmarks.Gamma}, b.Means, b.Offsets, b.Floors, b.Shares} {
		data = appendFloats(data, column)
	}
	return appendRows(data, b.Weights.Matrix(), quantized)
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
	vectors := readRows(r, len(others), dimensions, quantized)
	// The rows of nodes without a vector take memory that no stored byte accounts for.
	const maxUnaccounted = 1 << 25
	placed := len(others) + len(v.Proteins)
	ok := s.nodes > 0 && vectors.Rows == len(others) && s.nodes*dimensions <= maxUnaccounted+16*placed*dimensions
	if r.Require(ok); !ok {
		return
	}
	v.Vectors = kernel.NewMatrix(1+int(slices.Max(slices.Concat(others, v.Proteins))), dimensions)
	for i, node := range others {
		copy(v.Vectors.Row(int(node)), vectors.Row(i))
	}
	for row, vector := range v.Bank.Vectors() {
		copy(v.Vectors.Row(int(v.Proteins[row])), vector)
	}
	v.Broad = readBroad(r, v, quantized)
}

func readBroad(r *wire.Reader, v *scoring.View, quantized bool) *scoring.Broad {
	b := &scoring.Broad{Regressions: new(ridge.Regressions), Columns: wire.Ints(r, 0, int32(v.Bank.Len()-1))}
	terms := len(b.Columns)
	if terms == 0 {
		return nil
	}
	b.Rows = ascending(r, wire.Ints(r, 0, int32(v.Bank.Rows()-1)))
	gamma := sized(r, readFloats(r), 1)[0]
	b.Means, b.Offsets = sized(r, readShares(r), len(b.Rows)), sized(r, readFloats(r), terms)
	b.Floors, b.Shares = sized(r, readShares(r), terms), sized(r, readShares(r), terms)
	b.Weights = kernel.IntoPanels(readRows(r, terms, len(b.Rows), quantized))
	ok := gamma > 0 && len(b.Rows) > 0 && len(b.Rows) <= v.Bank.Rows()
	if r.Require(ok); ok {
		landmarks := make([]naming.Node, len(b.Rows))
		for i, row := range b.Rows {
			landmarks[i] = v.Proteins[row]
		}
		b.Landmarks = kernel.IntoCenters(kernel.CopyRows(v.Vectors, landmarks), gamma)
	}
	return b
}

// appendRows stores a matrix without gaps, if quantized as a step for each row and 8-bit multiples of it.
func appendRows(data []byte, m kernel.Matrix, quantized bool) []byte {
	if !quantized {
		return appendFloats(data, m.Data)
	}
	steps, row := make([]float32, m.Rows), make([]int8, m.Cols)
	multiples := make([]byte, 0, len(m.Data))
	for i := range m.Rows {
		steps[i] = classifier.QuantizeVector(row, m.Row(i))
		for _, multiple := range row {
			multiples = append(multiples, byte(multiple))
		}
	}
	return wire.AppendBytes(appendFloats(data, steps), multiples)
}

// readRows returns an empty matrix if the stored one has another shape.
func readRows(r *wire.Reader, rows, cols int, quantized bool) kernel.Matrix {
	values := readFloats(r)
	if quantized {
		steps, multiples := sized(r, values, rows), r.Bytes()
		values = make([]float32, len(multiples))
		for row := 0; row < rows && len(values) == rows*cols; row++ {
			for i := row * cols; i < (row+1)*cols; i++ {
				values[i] = steps[row] * float32(int8(multiples[i]))
			}
		}
	}
	if r.Require(len(values) == rows*cols); len(values) != rows*cols {
		return kernel.Matrix{}
	}
	return kernel.AsMatrix(rows, cols, values)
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
