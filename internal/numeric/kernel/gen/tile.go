package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// row returns the address of the row whose number is stored at index.
func row(data reg.Register, index Mem, strideParameter string) reg.Register {
	r := GP64()
	MOVLQSX(index, r)
	IMULQ(address(strideParameter), r)
	LEAQ(Mem{Base: data, Index: r, Scale: 4}, r)
	return r
}

// dots multiplies a few rows of a by all the given rows of b, four of them at a time.
func (s isa) dots() {
	s.begin("dots", "func(c []float32, cStride int, a []float32, aRows []int32, aStride int, b []float32, bRows []int32, bStride, depth int)")
	mostRows := map[isa]int{avx2: 3, avx512: 4}[s]
	byLength("aRows", mostRows, func(m int) {
		var a []reg.Register
		data, indexes := base("a"), base("aRows")
		for i := range m {
			a = append(a, row(data, Mem{Base: indexes, Disp: 4 * i}, "aStride"))
		}
		c, bRows, left := base("c"), base("bRows"), length("bRows")
		for _, n := range []int{4, 1} {
			countDown(left, n, func() {
				s.dotTile(c, a, bRows, n)
				ADDQ(U8(4*n), c)
				ADDQ(U8(4*n), bRows)
			})
		}
	})
}

func (s isa) dotTile(c reg.Register, a []reg.Register, bRows reg.Register, n int) {
	var b []reg.Register
	data := base("b")
	for j := range n {
		b = append(b, row(data, Mem{Base: bRows, Disp: 4 * j}, "bStride"))
	}
	spare := len(a) * n
	for i := range spare {
		s.zero(i)
	}
	offset := GP64()
	XORQ(offset, offset)
	at := func(row reg.Register) Mem { return Mem{Base: row, Index: offset, Scale: 1} }
	s.sweep(Load(Param("depth"), GP64()), 1, func(_ int, masked bool) {
		for j := range b {
			s.load(at(b[j]), s.vector(spare), masked)
			for i := range a {
				held := s.vector(spare + 1 + i)
				if masked { // the mask may need a register, so a is read anew each time
					held = s.vector(spare + 1)
				}
				if masked || j == 0 {
					s.load(at(a[i]), held, masked)
				}
				VFMADD231PS(held, s.vector(spare), s.vector(i*n+j))
			}
		}
		ADDQ(U8(s.bytes()), offset)
	})
	out, step := GP64(), stride("cStride")
	MOVQ(c, out)
	for i := range a {
		if n == 1 {
			VMOVSS(s.sum(i, spare, spare+1), Mem{Base: out})
		} else {
			VMOVUPS(s.sums([4]int{4 * i, 4*i + 1, 4*i + 2, 4*i + 3}, spare), Mem{Base: out})
		}
		ADDQ(step, out)
	}
}

// addMul keeps a tile of up to six rows of c in registers while it runs down the given rows of b.
func (s isa) addMul() {
	s.begin("addMul", "func(c []float32, cRows []int32, cStride int, a []float32, aDown, aAcross int, b []float32, bRows, bNext []int32, bStride, width int, overwrite bool)")
	byLength("cRows", 6, func(m int) {
		wide := 4
		if (m+1)*wide >= s.registers {
			wide = 2
		}
		c, b := base("c"), base("b")
		s.sweep(Load(Param("width"), GP64()), wide, func(vectors int, masked bool) {
			s.prefetch(b, vectors)
			s.accumulate(b, m, vectors, masked)
			s.writeTile(c, m, vectors, masked)
			ADDQ(U32(vectors*s.bytes()), b)
			ADDQ(U32(vectors*s.bytes()), c)
		})
	})
}

// prefetch asks for the tile's columns of the rows bNext.
func (s isa) prefetch(b reg.Register, vectors int) {
	const cacheLine = 64
	index := base("bNext")
	countDown(length("bNext"), 1, func() {
		next := row(b, Mem{Base: index}, "bStride")
		for offset := 0; offset < vectors*s.bytes(); offset += cacheLine {
			PREFETCHT1(Mem{Base: next, Disp: offset})
		}
		ADDQ(U8(4), index)
	})
}

func (s isa) accumulate(b reg.Register, m, vectors int, masked bool) {
	spare := m * vectors
	for i := range spare {
		s.zero(i)
	}
	down, across := stride("aDown"), stride("aAcross")
	a := []reg.Register{base("a")} // rows 0 and 3; the others are one or two steps down from these
	if m > 3 {
		a = append(a, GP64())
		LEAQ(Mem{Base: a[0], Index: down, Scale: 2}, a[1])
		ADDQ(down, a[1])
	}
	index, left, loop := base("bRows"), length("bRows"), newLabel("depth")
	Label(loop)
	from := row(b, Mem{Base: index}, "bStride")
	for j := range vectors {
		s.load(Mem{Base: from, Disp: j * s.bytes()}, s.vector(spare+j), masked)
	}
	for i := range m {
		element, weight := Mem{Base: a[i/3]}, s.vector(spare+vectors)
		if i%3 > 0 {
			element = element.Idx(down, uint8(i%3))
		}
		VBROADCASTSS(element, weight)
		for j := range vectors {
			VFMADD231PS(weight, s.vector(spare+j), s.vector(i*vectors+j))
		}
	}
	for _, pointer := range a {
		ADDQ(across, pointer)
	}
	ADDQ(U8(4), index)
	DECQ(left)
	JNZ(LabelRef(loop))
}

// writeTile finishes one row before it reads the next, so a row that is listed twice gets both sums.
func (s isa) writeTile(c reg.Register, m, vectors int, masked bool) {
	indexes, old := base("cRows"), s.vector(m*vectors)
	for i := range m {
		to, write := row(c, Mem{Base: indexes, Disp: 4 * i}, "cStride"), newLabel("write")
		CMPB(address("overwrite"), U8(0))
		JNE(LabelRef(write))
		for j := range vectors {
			s.load(Mem{Base: to, Disp: j * s.bytes()}, old, masked)
			VADDPS(old, s.vector(i*vectors+j), s.vector(i*vectors+j))
		}
		Label(write)
		for j := range vectors {
			s.store(s.vector(i*vectors+j), Mem{Base: to, Disp: j * s.bytes()}, masked)
		}
	}
}

// transpose turns eight rows into eight columns, four elements of each at a time.
func transpose() {
	avx2.begin("transpose", "func(to []float32, toStride int, from []float32, fromStride, width int)")
	to, toStep, from, fromStep := base("to"), stride("toStride"), base("from"), stride("fromStride")
	v := avx2.vector
	countDown(Load(Param("width"), GP64()), 4, func() {
		source := GP64()
		MOVQ(from, source)
		for i := range 4 {
			VMOVUPS(Mem{Base: source}, sized(i, reg.S128))
			VINSERTF128(U8(1), Mem{Base: source, Index: fromStep, Scale: 4}, v(i), v(i))
			ADDQ(fromStep, source)
		}
		VUNPCKLPS(v(1), v(0), v(4))
		VUNPCKLPS(v(3), v(2), v(5))
		VUNPCKHPS(v(1), v(0), v(6))
		VUNPCKHPS(v(3), v(2), v(7))
		VUNPCKLPD(v(5), v(4), v(0))
		VUNPCKHPD(v(5), v(4), v(1))
		VUNPCKLPD(v(7), v(6), v(2))
		VUNPCKHPD(v(7), v(6), v(3))
		for i := range 4 {
			VMOVUPS(v(i), Mem{Base: to})
			ADDQ(toStep, to)
		}
		ADDQ(U8(16), from)
	})
	end()
}
