package kernel

// Picked is a matrix made of chosen rows of another, without copying them.
type Picked struct {
	data         []float32
	rows, next   []int32
	cols, stride int
}

// Pick returns the matrix of the given rows. It shares storage with m and with the list.
func Pick(m Matrix, rows []int32) Picked {
	mustBeWhole(m)
	for _, row := range rows {
		if uint(row) >= uint(m.Rows) {
			panic("kernel: row out of range")
		}
	}
	return Picked{data: m.Data, rows: rows, cols: m.Cols, stride: m.Stride}
}

// Then names rows of the same matrix to prefetch.
// [MulPicked], [AddMulTN] and [Gather] prefetch those of their b while they compute.
func (p Picked) Then(next []int32) Picked {
	p.next = next
	return p
}

// Len returns the number of rows.
func (p Picked) Len() int { return len(p.rows) }

// leading is Pick for rows 0 to m.Rows-1, of which there are at most blockDepth.
func leading(m Matrix) Picked {
	return Picked{data: m.Data, rows: counting[:m.Rows], cols: m.Cols, stride: m.Stride}
}

var counting = func() (rows [blockDepth]int32) {
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}()

// Dots sets c = a·bᵀ. The rounding of an element depends only on its two rows.
func Dots(c Matrix, a, b Picked) {
	mustFit(c.Rows == len(a.rows) && c.Cols == len(b.rows) && a.cols == b.cols)
	mustBeWhole(c)
	if c.Cols == 0 {
		return
	}
	for i := 0; i < c.Rows; {
		n := tileRows(c.Rows-i, active.dotRows)
		active.dots(c.Data[i*c.Stride:], c.Stride, a.data, a.rows[i:i+n], a.stride, b.data, b.rows, b.stride, a.cols)
		i += n
	}
}

// MulPicked sets c = a·b, for up to 256 rows of c and at least one of b.
func MulPicked(c, a Matrix, b Picked) {
	mustFit(a.Rows == c.Rows && a.Cols == len(b.rows) && a.Cols > 0 && c.Cols == b.cols)
	mustBeWhole(a)
	mustBeWhole(c)
	rows := leading(c)
	addMul(&rows, a.Data, a.Stride, 1, &b, true)
}

// AddMulTN adds aᵀ·b to c. A row that c picks twice gets both sums.
func AddMulTN(c Picked, a Matrix, b Picked) {
	mustFit(a.Cols == len(c.rows) && a.Rows == len(b.rows) && c.cols == b.cols)
	mustBeWhole(a)
	addMul(&c, a.Data, 1, a.Stride, &b, false)
}

// Gather sets sum to the sum of weights[k] times row k of b: one row of a sparse matrix times a dense one.
func Gather(sum, weights []float32, b Picked) {
	mustFit(len(weights) == len(b.rows) && len(sum) == b.cols)
	if len(weights) == 0 {
		clear(sum)
		return
	}
	active.addMul(sum, counting[:1], 0, weights, 0, 1, b.data, b.rows, b.next, b.stride, b.cols, true)
}

// Scatter adds weights[i] times x to each row i of c.
func Scatter(c Picked, weights, x []float32) {
	mustFit(len(weights) == len(c.rows) && len(x) == c.cols)
	for i, row := range c.rows {
		active.axpy(weights[i], x, c.data[int(row)*c.stride:][:c.cols])
	}
}

func addMul(c *Picked, a []float32, aDown, aAcross int, b *Picked, overwrite bool) {
	if len(b.rows) == 0 || b.cols == 0 {
		return
	}
	for i := 0; i < len(c.rows); {
		n := tileRows(len(c.rows)-i, addMulRows)
		next := b.next[len(b.next)*i/len(c.rows) : len(b.next)*(i+n)/len(c.rows)]
		active.addMul(c.data, c.rows[i:i+n], c.stride, a[i*aDown:], aDown, aAcross, b.data, b.rows, next, b.stride, b.cols, overwrite)
		i += n
	}
}

// tileRows returns how many of the remaining rows the next tile takes.
// The last two tiles split theirs evenly, since a thin tile is bound by memory.
func tileRows(left, most int) int {
	if left > most && left < 2*most {
		return (left + 1) / 2
	}
	return min(left, most)
}
