//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func assemblySets() []set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 {
		return nil
	}
	avx2 := set{
		name: "avx2", dot: dotAVX2, axpy: axpyAVX2, scale: scaleAVX2, addProduct: addProductAVX2,
		sigmoid: sigmoidAVX2, radial: radialAVX2, log: logAVX2, noisyOr: noisyOrAVX2, adam: adamAVX2, above: aboveAVX2,
		transpose: transposeAVX2, dequantize: dequantizeAVX2, addMul: addMulAVX2, dots: dotsAVX2, dotRows: 3,
		sparseDot: sparseDotAVX2, sparseDots: sparseDotsAVX2, stepAndSelect: stepAndSelectAVX2, selectPartner: selectPartnerAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return []set{avx2}
	}
	avx512 := set{
		name: "avx512", dot: dotAVX512, axpy: axpyAVX512, scale: scaleAVX512, addProduct: addProductAVX512,
		sigmoid: sigmoidAVX512, radial: radialAVX512, log: logAVX512, noisyOr: noisyOrAVX512, adam: adamAVX512, above: aboveAVX512,
		transpose: transposeAVX2, dequantize: dequantizeAVX512, addMul: addMulAVX512, dots: dotsAVX512, dotRows: 4,
		sparseDot: sparseDotAVX2, sparseDots: sparseDotsAVX512, stepAndSelect: stepAndSelectAVX2, selectPartner: selectPartnerAVX2,
	}
	return []set{avx512, avx2}
}
