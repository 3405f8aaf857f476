// Package matrix defines the float32 matrix that the packages embedding and classifier take and return.
package matrix

// Dense is a row-major view of Data: row i starts at Data[i*Stride].
type Dense struct {
	Rows, Cols, Stride int
	Data               []float32
}

// Of returns the matrix whose rows lie end to end in values. It does not copy them.
func Of(rows, cols int, values []float32) Dense {
	return Dense{Rows: rows, Cols: cols, Stride: cols, Data: values}
}

// Row returns row i, sharing its storage.
func (m Dense) Row(i int) []float32 {
	start := i * m.Stride
	return m.Data[start : start+m.Cols : start+m.Cols]
}

// Slice returns rows [lo, hi), sharing their storage.
func (m Dense) Slice(lo, hi int) Dense { return m.Block(lo, 0, hi-lo, m.Cols) }

// Columns returns columns [lo, hi), sharing their storage.
func (m Dense) Columns(lo, hi int) Dense { return m.Block(0, lo, m.Rows, hi-lo) }

// Block returns the rows×cols block whose first element is (row, col), sharing its storage.
func (m Dense) Block(row, col, rows, cols int) Dense {
	if row|col|rows|cols < 0 || row+rows > m.Rows || col+cols > m.Cols {
		panic("matrix: block out of range")
	}
	if rows == 0 || cols == 0 {
		return Dense{Rows: rows, Cols: cols, Stride: cols}
	}
	start := row*m.Stride + col
	return Dense{Rows: rows, Cols: cols, Stride: m.Stride, Data: m.Data[start : start+(rows-1)*m.Stride+cols]}
}

// Clear sets every element to zero.
func (m Dense) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}
