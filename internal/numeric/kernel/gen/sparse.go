package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const sparseLanes = 16

// eachEntry calls add for each index and value, spreading them over four partial sums; the
// first takes what is left after whole rounds. It returns false at an index of rows or more.
func eachEntry(rows reg.Register, add func(part int, index reg.Register, value Mem), finish func()) {
	const ahead = 512 // entries; the next machines' follow in memory
	indices, values, left, outside := base("indices"), base("values"), length("indices"), newLabel("outside")
	for _, parts := range []int{4, 1} {
		countDown(left, parts, func() {
			if parts > 1 {
				PREFETCHT0(Mem{Base: indices, Disp: 2 * ahead})
				PREFETCHT0(Mem{Base: values, Disp: 4 * ahead})
			}
			for part := range parts {
				index := GP64()
				MOVWQZX(Mem{Base: indices, Disp: 2 * part}, index)
				CMPQ(index, rows)
				JCC(LabelRef(outside))
				add(part, index, Mem{Base: values, Disp: 4 * part})
			}
			ADDQ(U8(2*parts), indices)
			ADDQ(U8(4*parts), values)
		})
	}
	finish()
	Label(outside)
	inRange := GP8()
	TESTQ(left, left)
	SETEQ(inRange)
	Store(inRange, Return("inRange"))
	end()
}

func sparseDot() {
	avx2.begin("sparseDot", "func(indices []uint16, values, dense []float32) (sum float32, inRange bool)")
	x := func(i int) reg.Register { return sized(i, reg.S128) }
	for part := range 4 {
		avx2.zero(part)
	}
	dense := base("dense")
	eachEntry(length("dense"), func(part int, index reg.Register, value Mem) {
		VMOVSS(Mem{Base: dense, Index: index, Scale: 4}, x(4))
		VFMADD231SS(value, x(4), x(part))
	}, func() {
		VADDSS(x(1), x(0), x(0))
		VADDSS(x(3), x(2), x(2))
		VADDSS(x(2), x(0), x(0))
		Store(x(0), Return("sum"))
	})
}

func (s isa) sparseDots() {
	s.begin("sparseDots", "func(sums []float32, indices []uint16, values, dense []float32) (inRange bool)")
	vectors := sparseLanes / s.lanes
	sum := func(part, nth int) reg.Register { return s.vector(part*vectors + nth) }
	for i := range 4 * vectors {
		s.zero(i)
	}
	dense, rows, weight := base("dense"), length("dense"), s.vector(4*vectors)
	SHRQ(U8(4), rows)
	eachEntry(rows, func(part int, index reg.Register, value Mem) {
		SHLQ(U8(6), index)
		VBROADCASTSS(value, weight)
		for nth := range vectors {
			VFMADD231PS(Mem{Base: dense, Index: index, Scale: 1, Disp: nth * s.bytes()}, weight, sum(part, nth))
		}
	}, func() {
		sums := base("sums")
		for nth := range vectors {
			VADDPS(sum(1, nth), sum(0, nth), sum(0, nth))
			VADDPS(sum(3, nth), sum(2, nth), sum(2, nth))
			VADDPS(sum(2, nth), sum(0, nth), sum(0, nth))
			VMOVUPS(sum(0, nth), Mem{Base: sums, Disp: nth * s.bytes()})
		}
	})
}
