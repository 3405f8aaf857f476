package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The solver's loops exist only for AVX2: they wait for memory, not for arithmetic.

var laneNumbers = func() Mem {
	table := GLOBL("laneNumbers", RODATA|NOPTR)
	for lane := range avx2.lanes {
		DATA(4*lane, U32(lane))
	}
	return table
}()

// argmax returns the first index at which value is largest, or -1 if it never exceeds floor.
// The slices are a whole number of vectors long. value may use the registers below 10.
func argmax(slices []string, floor float32, value func(position) reg.Register) {
	s, v := avx2, avx2.vector
	best, bestAt, at, stride, spare := s.constant(15, floor), v(14), v(13), v(12), v(11)
	VPCMPEQD(bestAt, bestAt, bestAt)
	VMOVDQU(laneNumbers, at)
	s.constant(12, math.Float32frombits(uint32(s.lanes)))
	pointers := bases(slices)
	countDown(length(slices[0]), s.lanes, func() {
		offered := value(position{isa: s, slices: pointers})
		VCMPPS(U8(greaterThan), best, offered, spare)
		VMAXPS(best, offered, best)
		VBLENDVPS(spare, at, bestAt, bestAt)
		VPADDD(stride, at, at)
		for _, name := range slices {
			ADDQ(U8(s.bytes()), pointers[name])
		}
	})

	// acrossLanes leaves in every lane of y the result of folding them all.
	acrossLanes := func(fold func(...Op), y reg.Register) {
		VPERM2F128(U8(1), y, y, spare)
		fold(spare, y, y)
		for _, swap := range []U8{0x4e, 0xb1} {
			VPSHUFD(swap, y, spare)
			fold(spare, y, y)
		}
	}
	beaten := v(10)
	VMOVAPS(best, beaten)
	acrossLanes(VMAXPS, beaten)
	VCMPPS(U8(greaterThan), best, beaten, beaten)
	VPOR(beaten, bestAt, bestAt)
	acrossLanes(VPMINUD, bestAt)
	narrow, index := GP32(), GP64()
	VMOVD(sized(14, reg.S128), narrow)
	MOVLQSX(narrow, index)
	Store(index, ReturnIndex(0))
	end()
}

func stepAndSelect() {
	avx2.begin("stepAndSelect", "func(gradient, first, second, barrier []float32, step float32) int")
	step := avx2.scalar(0, "step")
	argmax([]string{"gradient", "first", "second", "barrier"}, float32(math.Inf(-1)), func(p position) reg.Register {
		x := p.get("first", 1)
		VSUBPS(p.at("second"), x, x)
		VFNMADD213PS(p.at("gradient"), step, x)
		p.put("gradient", x)
		VADDPS(p.at("barrier"), x, x)
		return x
	})
}

func selectPartner() {
	avx2.begin("selectPartner", "func(gradient, similarity, barrier []float32, top, minCurvature float32) int")
	top, minCurvature, zero, one := avx2.scalar(0, "top"), avx2.scalar(1, "minCurvature"), avx2.constant(2, 0), avx2.constant(3, 1)
	argmax([]string{"gradient", "similarity", "barrier"}, 0, func(p position) reg.Register {
		gain, curvature := p.vector(4), p.vector(5)
		VSUBPS(p.at("gradient"), top, gain)
		VADDPS(p.at("barrier"), gain, gain)
		VMAXPS(zero, gain, gain)
		VSUBPS(p.at("similarity"), one, curvature)
		VMAXPS(minCurvature, curvature, curvature)
		VMULPS(gain, gain, gain)
		VDIVPS(curvature, gain, gain)
		return gain
	})
}
