// Command gen writes the amd64 kernels. Each is described once. Those written
// over an [isa] come out in an AVX2 and an AVX-512 version.
package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("amd64,!noasm")
	for _, s := range []isa{avx2, avx512} {
		s.dot()
		s.axpy()
		s.scale()
		s.addProduct()
		s.sigmoid()
		s.radial()
		s.log()
		s.noisyOr()
		s.adam()
		s.above()
		s.dequantize()
		s.dots()
		s.addMul()
		s.sparseDots()
	}
	transpose()
	sparseDot()
	stepAndSelect()
	selectPartner()
	Generate()
}
