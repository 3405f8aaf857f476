package ridge

import (
	"math"

	"rnago/internal/numeric/kernel"
)

// invertFactor replaces a symmetric matrix S, of which it reads the lower triangle, by the
// inverse of its Cholesky factor: the lower triangular T with TᵀT = S⁻¹. No eigenvalue of S
// may be below floor. It fails if rounding leaves S indefinite. It halves S recursively,
// so that all the work is matrix products:
//
//	S = [A ·; B D]    L = B·T(A)ᵀ    E = D − L·Lᵀ
//	T(S) = [T(A) 0; −T(E)·L·T(A) T(E)]
func invertFactor(s kernel.Matrix, floor float32) (ok bool) {
	n, half := s.Rows, s.Rows/2
	if n == 1 {
		ok = s.Data[0] > 0
		s.Data[0] = float32(1 / math.Sqrt(float64(max(s.Data[0], floor)))) // rounding can take a pivot below the floor
		return ok
	}
	top, bottom := s.Slice(0, half), s.Slice(half, n)
	a, b, d := top.Columns(0, half), bottom.Columns(0, half), bottom.Columns(half, n)
	top.Columns(half, n).Clear()

	if !invertFactor(a, floor) {
		return false
	}
	l, product := kernel.NewMatrix(n-half, half), kernel.NewMatrix(n-half, n-half)
	kernel.MulNT(l, b, a)
	kernel.MulNT(product, l, l)
	for i := range d.Rows {
		kernel.Axpy(-1, product.Row(i), d.Row(i))
	}
	if !invertFactor(d, floor) {
		return false
	}

	product = product.Columns(0, half)
	kernel.Scale(-1, l.Data)
	kernel.MulNN(product, l, a)
	kernel.MulNN(b, d, product)
	return true
}
