//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

var svmAssembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func stepAndSelect(gradient, first, second, barrier []float32, step float32) int {
	if svmAssembly {
		return stepAndSelectAVX2(gradient, first, second, barrier, step)
	}
	return stepAndSelectPortable(gradient, first, second, barrier, step)
}

func selectPartner(gradient, similarity, barrier []float32, top float32) (int, float32) {
	if svmAssembly {
		return selectPartnerAVX2(gradient, similarity, barrier, top, MinCurvature)
	}
	return selectPartnerPortable(gradient, similarity, barrier, top)
}

func sparseDots(sums *[SparseLanes]float32, indices []int32, values, dense []float32) {
	if !svmAssembly {
		sparseDotsPortable(sums, indices, values, dense)
	} else if !sparseDotsAVX2(sums, indices, values, dense) {
		panic("kernel: index out of range")
	}
}

//go:noescape
func stepAndSelectAVX2(gradient, first, second, barrier []float32, step float32) int

//go:noescape
func selectPartnerAVX2(gradient, similarity, barrier []float32, top, minCurvature float32) (index int, widest float32)

//go:noescape
func sparseDotsAVX2(sums *[SparseLanes]float32, indices []int32, values, dense []float32) (inRange bool)
