package kernel

// SparseLanes is the number of dot products that [SparseDots] computes at once.
const SparseLanes = 16

// SparseDot returns the sum of values[k]*dense[indices[k]].
func SparseDot(indices []uint16, values, dense []float32) float32 {
	mustFit(len(values) == len(indices))
	return sparseDot(indices, values, dense)
}

// SparseDots is [SparseDot] with each column of dense, and gives the same bits.
// The matrix has [SparseLanes] columns and no gaps between its rows.
func SparseDots(sums *[SparseLanes]float32, indices []uint16, values []float32, dense Matrix) {
	mustFit(dense.Cols == SparseLanes && dense.Stride == SparseLanes && len(values) == len(indices))
	sparseDots(sums, indices, values, dense.Data)
}

// All versions deal the products out over four sums, and the conversions keep the compiler from fusing the two steps.

func sparseDotPortable(indices []uint16, values, dense []float32) float32 {
	var parts [4]float32
	for k, i := range indices {
		parts[partOf(k, len(indices))] += float32(values[k] * dense[i])
	}
	return (parts[0] + parts[1]) + (parts[2] + parts[3])
}

func sparseDotsPortable(sums *[SparseLanes]float32, indices []uint16, values, dense []float32) {
	var parts [4][SparseLanes]float32
	for k, i := range indices {
		part := &parts[partOf(k, len(indices))]
		for lane, v := range (*[SparseLanes]float32)(dense[int(i)*SparseLanes:]) {
			part[lane] += float32(values[k] * v)
		}
	}
	for lane := range sums {
		sums[lane] = (parts[0][lane] + parts[1][lane]) + (parts[2][lane] + parts[3][lane])
	}
}

// partOf returns the sum that takes product k of n. The first takes what is left after whole rounds.
func partOf(k, n int) int {
	if k >= n&^3 {
		return 0
	}
	return k & 3
}
