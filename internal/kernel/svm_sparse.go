package kernel

// SparseLanes is the number of dot products that [SparseDots] computes at once.
const SparseLanes = 32

// SparseDot returns the sum of values[k]*dense[indices[k]].
func SparseDot(indices []int32, values, dense []float32) float32 {
	values = values[:len(indices)]
	var a, b, c, d float32
	for ; len(indices) >= 4 && len(values) >= 4; indices, values = indices[4:], values[4:] {
		a += values[0] * dense[indices[0]]
		b += values[1] * dense[indices[1]]
		c += values[2] * dense[indices[2]]
		d += values[3] * dense[indices[3]]
	}
	for k, i := range indices {
		a += values[k] * dense[i]
	}
	return (a + b) + (c + d)
}

// SparseDots sets sums to the sum of values[k]*dense.Row(indices[k]).
// The matrix has [SparseLanes] columns and no gaps between its rows.
func SparseDots(sums *[SparseLanes]float32, indices []int32, values []float32, dense Matrix) {
	if dense.Cols != SparseLanes || dense.Stride != SparseLanes || len(values) != len(indices) {
		panic("kernel: shapes disagree")
	}
	sparseDots(sums, indices, values, dense.Data)
}

func sparseDotsPortable(sums *[SparseLanes]float32, indices []int32, values, dense []float32) {
	clear(sums[:])
	for k, i := range indices {
		row := (*[SparseLanes]float32)(dense[int(i)*SparseLanes:])
		for lane := range sums {
			sums[lane] += values[k] * row[lane]
		}
	}
}
