//go:build !noasm

package kernel

// The AVX2 loops serve under AVX-512 too: they wait for memory, not for arithmetic.
var svmAssembly = len(assemblySets()) > 0

func stepAndSelect(gradient, first, second, barrier []float32, step float32) int {
	if svmAssembly {
		return stepAndSelectAVX2(gradient, first, second, barrier, step)
	}
	return stepAndSelectPortable(gradient, first, second, barrier, step)
}

func selectPartner(gradient, similarity, barrier []float32, top float32) int {
	if svmAssembly {
		return selectPartnerAVX2(gradient, similarity, barrier, top, MinCurvature)
	}
	return selectPartnerPortable(gradient, similarity, barrier, top)
}

func sparseDot(indices []uint16, values, dense []float32) float32 {
	if !svmAssembly {
		return sparseDotPortable(indices, values, dense)
	}
	sum, inRange := sparseDotAVX2(indices, values, dense)
	mustFit(inRange)
	return sum
}

func sparseDots(sums *[SparseLanes]float32, indices []uint16, values, dense []float32) {
	if !svmAssembly {
		sparseDotsPortable(sums, indices, values, dense)
		return
	}
	mustFit(sparseDotsAVX2(sums, indices, values, dense))
}

//go:noescape
func sparseDotAVX2(indices []uint16, values, dense []float32) (sum float32, inRange bool)

//go:noescape
func stepAndSelectAVX2(gradient, first, second, barrier []float32, step float32) int

//go:noescape
func selectPartnerAVX2(gradient, similarity, barrier []float32, top, minCurvature float32) int

//go:noescape
func sparseDotsAVX2(sums *[SparseLanes]float32, indices []uint16, values, dense []float32) (inRange bool)
