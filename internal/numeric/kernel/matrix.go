package kernel

// A Matrix is a row-major view of Data: row i starts at Data[i*Stride].
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// AsMatrix returns the matrix without gaps between its rows that holds the values.
func AsMatrix(rows, cols int, values []float32) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: values}
}

// NewMatrix returns a zero matrix without gaps between its rows. A large one asks
// for huge pages, which spare it most of its page faults and address-cache misses.
func NewMatrix(rows, cols int) Matrix {
	values := make([]float32, rows*cols)
	preferHugePages(values)
	return AsMatrix(rows, cols, values)
}

// BorrowMatrix is [NewMatrix] outside the collected heap, with the function that gives the memory
// back. On the heap, a very large matrix would outstay its use and let as much garbage again pile up.
func BorrowMatrix(rows, cols int) (m Matrix, release func(), err error) {
	values, release, err := mapValues(rows * cols)
	preferHugePages(values)
	return AsMatrix(rows, cols, values), release, err
}

// CopyRows returns a new matrix of the given rows of m.
func CopyRows[Index ~int32](m Matrix, rows []Index) Matrix {
	copied := NewMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(copied.Row(i), m.Row(int(row)))
	}
	return copied
}

// Row returns row i, sharing its storage.
func (m Matrix) Row(i int) []float32 {
	start := i * m.Stride
	return m.Data[start : start+m.Cols : start+m.Cols]
}

// Slice returns rows [lo, hi), sharing their storage.
func (m Matrix) Slice(lo, hi int) Matrix {
	if lo < 0 || hi < lo || hi > m.Rows {
		panic("kernel: rows out of range")
	}
	return m.view(lo, 0, hi-lo, m.Cols)
}

// Columns returns columns [lo, hi), sharing their storage.
func (m Matrix) Columns(lo, hi int) Matrix {
	if lo < 0 || hi < lo || hi > m.Cols {
		panic("kernel: columns out of range")
	}
	return m.view(0, lo, m.Rows, hi-lo)
}

// Clear sets every element to zero.
func (m Matrix) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

func (m Matrix) view(row, col, rows, cols int) Matrix {
	if rows == 0 || cols == 0 {
		return Matrix{Rows: rows, Cols: cols, Stride: cols}
	}
	start := row*m.Stride + col
	return Matrix{Rows: rows, Cols: cols, Stride: m.Stride, Data: m.Data[start : start+(rows-1)*m.Stride+cols]}
}

// mustBeWhole stands in for the bounds checks that assembly lacks.
func (m Matrix) mustBeWhole() {
	mustFit(m.Rows == 0 || m.Cols == 0 || m.Cols > 0 && m.Stride >= 0 && (m.Rows-1)*m.Stride+m.Cols <= len(m.Data))
}
