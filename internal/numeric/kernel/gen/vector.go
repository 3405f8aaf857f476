package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A position reads and writes one vector's worth of each slice parameter.
type position struct {
	isa
	slices map[string]reg.Register
	nth    int // vector within an unrolled step
	masked bool
}

func (p position) at(slice string) Mem { return Mem{Base: p.slices[slice], Disp: p.nth * p.bytes()} }

func (p position) get(slice string, register int) reg.Register {
	p.load(p.at(slice), p.vector(register), p.masked)
	return p.vector(register)
}

func (p position) put(slice string, from reg.Register) { p.store(from, p.at(slice), p.masked) }

func bases(slices []string) map[string]reg.Register {
	pointers := map[string]reg.Register{}
	for _, name := range slices {
		pointers[name] = base(name)
	}
	return pointers
}

// each runs body along slices that are as long as the first.
func (s isa) each(unroll int, slices []string, body func(position)) {
	pointers := bases(slices)
	s.sweep(length(slices[0]), unroll, func(vectors int, masked bool) {
		for nth := range vectors {
			body(position{s, pointers, nth, masked})
		}
		for _, name := range slices {
			ADDQ(U32(vectors*s.bytes()), pointers[name])
		}
	})
}

func (s isa) dot() {
	s.begin("dot", "func(x, y []float32) float32")
	for i := range 4 {
		s.zero(i)
	}
	s.each(4, []string{"x", "y"}, func(p position) { VFMADD231PS(p.get("x", 4), p.get("y", 5), s.vector(p.nth)) })
	VADDPS(s.vector(1), s.vector(0), s.vector(0))
	VADDPS(s.vector(3), s.vector(2), s.vector(2))
	VADDPS(s.vector(2), s.vector(0), s.vector(0))
	sum := s.sum(0, 1, 2)
	VZEROUPPER()
	Store(sum, ReturnIndex(0))
	RET()
}

func (s isa) axpy() {
	s.begin("axpy", "func(a float32, x, y []float32)")
	a := s.scalar(0, "a")
	s.each(4, []string{"x", "y"}, func(p position) {
		y := p.get("y", 1)
		VFMADD231PS(p.get("x", 2), a, y)
		p.put("y", y)
	})
	end()
}

func (s isa) scale() {
	s.begin("scale", "func(a float32, x []float32)")
	a := s.scalar(0, "a")
	s.each(4, []string{"x"}, func(p position) {
		x := p.get("x", 1)
		VMULPS(a, x, x)
		p.put("x", x)
	})
	end()
}

func (s isa) addProduct() {
	s.begin("addProduct", "func(z, x, y []float32)")
	s.each(1, []string{"z", "x", "y"}, func(p position) {
		z := p.get("z", 0)
		VFMADD231PS(p.get("x", 1), p.get("y", 2), z)
		p.put("z", z)
	})
	end()
}

func (s isa) noisyOr() {
	s.begin("noisyOr", "func(x, y []float32)")
	zero := s.constant(0, 0)
	s.each(1, []string{"x", "y"}, func(p position) {
		x, y := p.get("x", 1), p.get("y", 2)
		VMAXPS(zero, x, x)
		VMAXPS(zero, y, y)
		VFNMADD231PS(x, y, y)
		VADDPS(x, y, y)
		p.put("y", y)
	})
	end()
}

func (s isa) adam() {
	s.begin("adam", "func(weights, mean, square, gradient []float32, rate, meanRate, squareRate, epsilon float32)")
	rate, meanRate, squareRate, epsilon := s.scalar(0, "rate"), s.scalar(1, "meanRate"), s.scalar(2, "squareRate"), s.scalar(3, "epsilon")
	s.each(1, []string{"weights", "mean", "square", "gradient"}, func(p position) {
		weight, mean, square, gradient, t := p.get("weights", 4), p.get("mean", 5), p.get("square", 6), p.get("gradient", 7), s.vector(8)
		VSUBPS(mean, gradient, t)
		VFMADD231PS(t, meanRate, mean)
		VFMSUB213PS(square, gradient, gradient)
		VFMADD231PS(gradient, squareRate, square)
		VSQRTPS(square, t)
		VADDPS(epsilon, t, t)
		VDIVPS(t, mean, t)
		VFNMADD231PS(t, rate, weight)
		p.put("weights", weight)
		p.put("mean", mean)
		p.put("square", square)
	})
	end()
}

func (s isa) above() {
	s.begin("above", "func(positions []int32, x []float32, floor float32) int")
	floor, positions := s.scalar(0, "floor"), base("positions")
	found, start := GP64(), GP32()
	XORQ(found, found)
	XORL(start, start)
	s.each(1, []string{"x"}, func(p position) {
		x, hits, lane := p.get("x", 1), GP32(), GP32()
		if s == avx512 {
			VCMPPS(U8(greaterThan), floor, x, reg.K2)
			KMOVW(reg.K2, hits)
		} else {
			VCMPPS(U8(greaterThan), floor, x, x)
			VMOVMSKPS(x, hits)
		}
		hit, done := newLabel("hit"), newLabel("done")
		TESTL(hits, hits)
		JZ(LabelRef(done))
		Label(hit)
		TZCNTL(hits, lane)
		ADDL(start, lane)
		MOVL(lane, Mem{Base: positions, Index: found, Scale: 4})
		INCQ(found)
		BLSRL(hits, hits)
		JNZ(LabelRef(hit))
		Label(done)
		ADDL(U8(s.lanes), start)
	})
	Store(found, ReturnIndex(0))
	end()
}

// dequantize keeps a panel's steps in registers, and converts one row of the panel at a time.
func (s isa) dequantize() {
	const panelWidth = 64
	s.begin("dequantize", "func(x []float32, levels []byte, steps []float32)")
	x, levels, steps, vectors := base("x"), base("levels"), base("steps"), panelWidth/s.lanes
	for nth := range vectors {
		VMOVUPS(Mem{Base: steps, Disp: nth * s.bytes()}, s.vector(nth))
	}
	countDown(length("levels"), panelWidth, func() {
		for nth := range vectors {
			value := s.vector(vectors + nth%4)
			VPMOVSXBD(Mem{Base: levels, Disp: nth * s.lanes}, value)
			VCVTDQ2PS(value, value)
			VMULPS(s.vector(nth), value, value)
			VMOVUPS(value, Mem{Base: x, Disp: nth * s.bytes()})
		}
		ADDQ(U32(panelWidth), levels)
		ADDQ(U32(4*panelWidth), x)
	})
	end()
}
