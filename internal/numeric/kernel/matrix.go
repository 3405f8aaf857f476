package kernel

import "rnago/matrix"

// Matrix is the public matrix type, which the kernels work on in place.
type Matrix = matrix.Dense

// AsMatrix is [matrix.Of].
func AsMatrix(rows, cols int, values []float32) Matrix { return matrix.Of(rows, cols, values) }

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

// mustBeWhole stands in for the bounds checks that assembly lacks.
func mustBeWhole(m Matrix) {
	mustFit(m.Rows == 0 || m.Cols == 0 || m.Cols > 0 && m.Stride >= 0 && (m.Rows-1)*m.Stride+m.Cols <= len(m.Data))
}
