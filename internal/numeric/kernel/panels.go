package kernel

import "iter"

// Panels holds a matrix b in the order in which products a·bᵀ read it: 64 rows
// at a time, transposed. That pays for a matrix that is multiplied again and again.
type Panels struct {
	Rows, Cols int
	data       []float32
	// A quantised matrix has int8 multiples of each row's step in place of data. Both are padded to whole panels.
	levels []byte
	steps  []float32
}

// IntoPanels rearranges a matrix without gaps in place. The caller must not use it afterwards.
func IntoPanels(m Matrix) Panels {
	mustFit(m.Stride == m.Cols)
	p := Panels{Rows: m.Rows, Cols: m.Cols, data: m.Data}
	for first := 0; first < m.Rows; first += panelWidth {
		panel := p.panel(first)
		rows, release := Scratch(panel.Cols, m.Cols)
		copy(rows.Data, panel.Data)
		Transpose(panel, rows)
		release()
	}
	return p
}

// QuantizedPanels returns the matrix whose row i is steps[i] times row i of levels, which are int8s. It takes
// a quarter of the memory of [IntoPanels] and gives the same bits.
func QuantizedPanels(cols int, levels []byte, steps []float32) Panels {
	mustFit(cols > 0 && len(levels) == len(steps)*cols)
	p := newQuantized(len(steps), cols)
	copy(p.steps, steps)
	for i := range steps {
		row := p.levels[p.firstLevel(i):]
		for j, level := range levels[i*cols:][:cols] {
			row[j*panelWidth] = level
		}
	}
	return p
}

func newQuantized(rows, cols int) Panels {
	padded := (rows + panelWidth - 1) / panelWidth * panelWidth
	return Panels{Rows: rows, Cols: cols, levels: make([]byte, padded*cols), steps: make([]float32, padded)}
}

// firstLevel returns where row i starts. Its further levels follow at intervals of panelWidth.
func (p Panels) firstLevel(i int) int { return (i-i%panelWidth)*p.Cols + i%panelWidth }

// dequantizeGo sets x to levels, which are whole rows of a panel, times their columns' steps.
func dequantizeGo(x []float32, levels []byte, steps []float32) {
	for i, level := range levels {
		x[i] = float32(int8(level)) * steps[i%panelWidth]
	}
}

// block returns the transpose of columns [lo, hi) of the rows from first on. It may use spare, of blockDepth rows, to hold them.
func (p Panels) block(first, lo, hi int, spare Matrix) Matrix {
	if p.steps == nil {
		return p.panel(first).Slice(lo, hi)
	}
	levels := p.levels[first*p.Cols:][lo*panelWidth : hi*panelWidth]
	active.dequantize(spare.Data[:len(levels)], levels, p.steps[first:first+panelWidth])
	return spare.Block(0, 0, hi-lo, min(panelWidth, p.Rows-first))
}

// panel returns the transpose of the rows from first on.
func (p Panels) panel(first int) Matrix {
	width := min(panelWidth, p.Rows-first)
	return AsMatrix(p.Cols, width, p.data[first*p.Cols:][:width*p.Cols])
}

// Row returns a copy of row i.
func (p Panels) Row(i int) []float32 {
	row := make([]float32, p.Cols)
	p.CopyRow(row, i)
	return row
}

// CopyRow sets row to row i.
func (p Panels) CopyRow(row []float32, i int) {
	mustFit(len(row) == p.Cols && 0 <= i && i < p.Rows)
	if p.steps != nil {
		levels := p.levels[p.firstLevel(i):]
		for j := range row {
			row[j] = float32(int8(levels[j*panelWidth])) * p.steps[i]
		}
		return
	}
	panel := p.panel(i - i%panelWidth)
	for j := range row {
		row[j] = panel.Data[j*panel.Stride+i%panelWidth]
	}
}

// Only returns a copy of some rows, which is quantised if p is.
func (p Panels) Only(rows []int32) Panels {
	if p.steps == nil {
		m := NewMatrix(len(rows), p.Cols)
		for i, row := range rows {
			p.CopyRow(m.Row(i), int(row))
		}
		return IntoPanels(m)
	}
	only := newQuantized(len(rows), p.Cols)
	for i, row := range rows {
		from, to := p.levels[p.firstLevel(int(row)):], only.levels[only.firstLevel(i):]
		for j := 0; j < p.Cols*panelWidth; j += panelWidth {
			to[j] = from[j]
		}
		only.steps[i] = p.steps[row]
	}
	return only
}

// All yields the rows much faster than [Panels.Row] gives them. A row is valid until the next.
func (p Panels) All() iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		rows := NewMatrix(min(panelWidth, p.Rows), p.Cols)
		spare, release := Scratch(blockDepth, panelWidth)
		defer release()
		for i := range p.Rows {
			for k := 0; k < p.Cols && i%panelWidth == 0; k += blockDepth {
				block := p.block(i, k, min(k+blockDepth, p.Cols), spare)
				Transpose(rows.Block(0, k, block.Cols, block.Rows), block)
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
	spare, release := Scratch(blockDepth, panelWidth)
	defer release()
	for row := 0; row < c.Rows; row += blockDepth {
		height := min(blockDepth, c.Rows-row)
		for first := 0; first < b.Rows; first += panelWidth {
			tiles := leading(c.Block(row, first, height, min(panelWidth, b.Rows-first)))
			for k := 0; k < b.Cols; k += blockDepth {
				block := leading(b.block(first, k, min(k+blockDepth, b.Cols), spare))
				addMul(&tiles, a.Data[row*a.Stride+k:], a.Stride, 1, &block, k == 0)
			}
		}
	}
}
