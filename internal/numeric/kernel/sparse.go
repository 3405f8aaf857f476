package kernel

// SparseLanes is the number of dot products that [SparseDots] computes at once.
const SparseLanes = 16

// SparseDot returns the sum of values[k]*dense[indices[k]].
func SparseDot(indices []uint16, values, dense []float32) float32 {
	mustFit(len(values) == len(indices))
	sum, inRange := active.sparseDot(indices, values, dense)
	mustFit(inRange)
	return sum
}

// SparseDots is [SparseDot] with each column of dense, and gives the same bits.
// Dense holds whole rows of [SparseLanes] columns, without gaps.
func SparseDots(sums []float32, indices []uint16, values, dense []float32) {
	mustFit(len(sums) == SparseLanes && len(values) == len(indices))
	mustFit(active.sparseDots(sums, indices, values, dense))
}

// Both versions spread the products over four partial sums, and the conversions keep the compiler from fusing in only one.

func sparseDotGo(indices []uint16, values, dense []float32) (sum float32, inRange bool) {
	var parts [4]float32
	for k, i := range indices {
		parts[partOf(k, len(indices))] += float32(values[k] * dense[i])
	}
	return (parts[0] + parts[1]) + (parts[2] + parts[3]), true
}

func sparseDotsGo(sums []float32, indices []uint16, values, dense []float32) (inRange bool) {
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
	return true
}

// partOf returns the sum that takes product k of n. The first takes what is left after whole rounds.
func partOf(k, n int) int {
	if k >= n&^3 {
		return 0
	}
	return k & 3
}
