package kernel

import "iter"

// Panels holds a matrix b in the order in which products a·bᵀ read it: 64 rows
// at a time, transposed. That pays for a matrix that is multiplied again and again.
type Panels struct {
	Rows, Cols int
	data       []float32
}

// IntoPanels rearranges a matrix without gaps in place. The caller must not use it afterwards.
func IntoPanels(m Matrix) Panels {
	mustFit(m.Stride == m.Cols)
	p := Panels{m.Rows, m.Cols, m.Data}
	for first := 0; first < m.Rows; first += panelWidth {
		panel := p.panel(first)
		rows, release := Scratch(panel.Cols, m.Cols)
		copy(rows.Data, panel.Data)
		Transpose(panel, rows)
		release()
	}
	return p
}

// panel returns the transpose of the rows from first on.
func (p Panels) panel(first int) Matrix {
	width := min(panelWidth, p.Rows-first)
	return AsMatrix(p.Cols, width, p.data[first*p.Cols:][:width*p.Cols])
}

// Row returns a copy of row i.
func (p Panels) Row(i int) []float32 {
	row, panel := make([]float32, p.Cols), p.panel(i-i%panelWidth)
	for j := range row {
		row[j] = panel.Row(j)[i%panelWidth]
	}
	return row
}

// All yields the rows much faster than [Panels.Row] gives them. A row is valid until the next.
func (p Panels) All() iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		rows := NewMatrix(min(panelWidth, p.Rows), p.Cols)
		for i := range p.Rows {
			if i%panelWidth == 0 {
				panel := p.panel(i)
				Transpose(rows.Slice(0, panel.Cols), panel)
			}
			if !yield(i, rows.Row(i%panelWidth)) {
				return
			}
		}
	}
}

// Matrix returns a copy in the ordinary order.
func (p Panels) Matrix() Matrix {
	m := NewMatrix(p.Rows, p.Cols)
	for i, row := range p.All() {
		copy(m.Row(i), row)
	}
	return m
}

// MulPanels sets c = a·bᵀ. The rounding of an element depends only on its two rows.
func MulPanels(c, a Matrix, b Panels) {
	mustFit(c.Rows == a.Rows && c.Cols == b.Rows && a.Cols == b.Cols)
	if a.Cols == 0 {
		c.Clear()
		return
	}
	mustBeWhole(a)
	mustBeWhole(c)
	for row := 0; row < c.Rows; row += blockDepth {
		height := min(blockDepth, c.Rows-row)
		for first := 0; first < b.Rows; first += panelWidth {
			panel := b.panel(first)
			tiles := leading(c.Block(row, first, height, panel.Cols))
			for k := 0; k < b.Cols; k += blockDepth {
				block := leading(panel.Slice(k, min(k+blockDepth, b.Cols)))
				addMul(&tiles, a.Data[row*a.Stride+k:], a.Stride, 1, &block, k == 0)
			}
		}
	}
}
