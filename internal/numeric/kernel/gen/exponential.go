package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// exponential loads its constants and returns the constant 1 and a function that emits exp of register 0, in place.
// With n = round(x/ln 2) and r = x - n ln 2, exp x is 2ⁿ times a Taylor polynomial in r.
func (s isa) exponential() (one reg.Register, emit func()) {
	const ln2High = 355.0 / 512 // few enough bits for n*ln2High to be exact
	x, n, sum := s.vector(0), s.vector(1), s.vector(2)
	lowest, highest := s.constant(3, -88), s.constant(4, 89)
	log2e, high, low := s.constant(5, math.Log2E), s.constant(6, ln2High), s.constant(7, math.Ln2-ln2High)
	one = s.constant(8, 1)
	taylor := []reg.Register{one, one}
	for power := 2; power <= 6; power++ {
		taylor = append(taylor, s.constant(7+power, float32(1/math.Gamma(float64(power+1)))))
	}
	return one, func() {
		VMAXPS(x, lowest, x) // in this order a NaN survives
		VMINPS(x, highest, x)
		VMULPS(log2e, x, n)
		VCVTPS2DQ(n, n)
		VCVTDQ2PS(n, sum)
		VFNMADD231PS(high, sum, x)
		VFNMADD231PS(low, sum, x)
		VMOVAPS(taylor[6], sum)
		for power := 5; power >= 0; power-- {
			VFMADD213PS(taylor[power], x, sum)
		}
		VPSLLD(U8(23), n, n)
		VPADDD(one, n, n)
		VMULPS(n, sum, x)
	}
}

func (s isa) sigmoid() {
	s.begin("sigmoid", "func(x []float32)")
	one, exp := s.exponential()
	minusOne := s.constant(14, -1)
	s.each(1, []string{"x"}, func(p position) {
		x := p.get("x", 0)
		VMULPS(minusOne, x, x)
		exp()
		VADDPS(one, x, x)
		VDIVPS(x, one, x)
		p.put("x", x)
	})
	end()
}

func (s isa) radial() {
	s.begin("radial", "func(dots, squares []float32, square, gamma float32)")
	_, exp := s.exponential()
	s.each(1, []string{"dots", "squares"}, func(p position) {
		x := p.get("dots", 0)
		VADDPS(x, x, x)
		VSUBPS(s.scalar(1, "square"), x, x)
		VSUBPS(p.get("squares", 1), x, x)
		VMULPS(s.scalar(1, "gamma"), x, x)
		s.zero(1)
		VMINPS(x, s.vector(1), x)
		exp()
		p.put("dots", x)
	})
	end()
}

// log writes x as 2ⁿ·m with m within a factor of √2 of 1. Then ln m is 2 atanh r, a series in r = (m-1)/(m+1).
func (s isa) log() {
	s.begin("log", "func(x []float32)")
	n, r, sum := s.vector(1), s.vector(2), s.vector(3)
	least, one, ln2 := s.constant(4, math.Sqrt2/2), s.constant(5, 1), s.constant(6, math.Ln2)
	var series []reg.Register
	for k := range 5 {
		series = append(series, s.constant(7+k, 2/float32(2*k+1)))
	}
	s.each(1, []string{"x"}, func(p position) {
		x := p.get("x", 0)
		VPSUBD(least, x, n)
		VPSRAD(U8(23), n, n)
		VPSLLD(U8(23), n, r)
		VPSUBD(r, x, x)
		VSUBPS(one, x, r)
		VADDPS(one, x, x)
		VDIVPS(x, r, r)
		VMULPS(r, r, x)
		VMOVAPS(series[4], sum)
		for k := 3; k >= 0; k-- {
			VFMADD213PS(series[k], x, sum)
		}
		VMULPS(r, sum, sum)
		VCVTDQ2PS(n, n)
		VFMADD231PS(ln2, n, sum)
		p.put("x", sum)
	})
	end()
}
