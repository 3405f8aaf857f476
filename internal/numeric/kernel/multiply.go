package kernel

import "sync"

// A product is cut up as in Goto and van de Geijn (2008): a block of b is packed into panels
// that stay in the second-level cache while the rows of a pass over them.
const (
	panelWidth  = 64
	blockWidth  = 4 * panelWidth
	blockDepth  = 256
	blockHeight = 8 * addMulRows
)

type packing struct {
	b [blockDepth * blockWidth]float32
	a [blockDepth * blockHeight]float32
}

var packings = sync.Pool{New: func() any { return new(packing) }}

// MulNT sets c = a·bᵀ.
func MulNT(c, a, b Matrix) {
	mustFit(c.Rows == a.Rows && c.Cols == b.Rows && a.Cols == b.Cols)
	const worthPacking = 64 // rows of a
	if a.Rows > worthPacking {
		multiply(c, operand{Matrix: a}, operand{b, true})
		return
	}
	mustBeWhole(a)
	mustBeWhole(b)
	const rowsInCache = 16
	for lo := 0; lo < b.Rows; lo += rowsInCache {
		hi := min(lo+rowsInCache, b.Rows)
		Dots(c.Columns(lo, hi), leading(a), leading(b.Slice(lo, hi)))
	}
}

// MulNN sets c = a·b.
func MulNN(c, a, b Matrix) {
	mustFit(c.Rows == a.Rows && c.Cols == b.Cols && a.Cols == b.Rows)
	multiply(c, operand{Matrix: a}, operand{Matrix: b})
}

// MulTN sets c = aᵀ·b.
func MulTN(c, a, b Matrix) {
	mustFit(c.Rows == a.Cols && c.Cols == b.Cols && a.Rows == b.Rows)
	multiply(c, operand{a, true}, operand{Matrix: b})
}

// An operand is a matrix or its transpose.
type operand struct {
	Matrix
	transposed bool
}

// block returns the storage of a block of the operand, transposed if the operand is.
func (o operand) block(row, col, rows, cols int) Matrix {
	if o.transposed {
		return o.Block(col, row, cols, rows)
	}
	return o.Block(row, col, rows, cols)
}

func multiply(c Matrix, a, b operand) {
	depth := a.Cols
	if a.transposed {
		depth = a.Rows
	}
	if depth == 0 {
		c.Clear()
	}
	p := packings.Get().(*packing)
	defer packings.Put(p)
	var panels [blockWidth / panelWidth]Picked
	for col := 0; col < c.Cols; col += blockWidth {
		width := min(blockWidth, c.Cols-col)
		for k := 0; k < depth; k += blockDepth {
			deep := min(blockDepth, depth-k)
			for j := 0; j < width; j += panelWidth {
				panel := b.block(k, col+j, deep, min(panelWidth, width-j))
				if b.transposed || c.Rows > addMulRows {
					panel = pack(p.b[j*deep:], panelWidth, panel, b.transposed)
				}
				panels[j/panelWidth] = leading(panel)
			}
			for row := 0; row < c.Rows; row += blockHeight {
				height := min(blockHeight, c.Rows-row)
				left := a.block(row, k, height, deep)
				down, across := left.Stride, 1
				if a.transposed {
					left, down, across = pack(p.a[:], blockHeight, left, false), 1, blockHeight
				}
				for j := 0; j < width; j += panelWidth {
					panel := &panels[j/panelWidth]
					tiles := leading(c.Block(row, col+j, height, panel.cols))
					addMul(&tiles, left.Data, down, across, panel, k == 0)
				}
			}
		}
	}
}

// pack copies m, or its transpose, into a buffer.
func pack(buffer []float32, stride int, m Matrix, transpose bool) Matrix {
	packed := Matrix{Rows: m.Rows, Cols: m.Cols, Stride: stride, Data: buffer}
	if transpose {
		packed.Rows, packed.Cols = m.Cols, m.Rows
		Transpose(packed, m)
		return packed
	}
	for i := range m.Rows {
		copy(packed.Row(i), m.Row(i))
	}
	return packed
}

// Transpose sets to = fromᵀ. The two must not overlap.
func Transpose(to, from Matrix) {
	mustFit(to.Rows == from.Cols && to.Cols == from.Rows)
	mustBeWhole(to)
	mustBeWhole(from)
	if from.Cols == 0 {
		return
	}
	rows, cols := from.Rows&^7, from.Cols&^3
	for i := 0; i < rows; i += 8 {
		active.transpose(to.Data[i:], to.Stride, from.Data[i*from.Stride:], from.Stride, cols)
	}
	for i := range from.Rows {
		j := cols
		if i >= rows {
			j = 0
		}
		for ; j < from.Cols; j++ {
			to.Data[j*to.Stride+i] = from.Data[i*from.Stride+j]
		}
	}
}
