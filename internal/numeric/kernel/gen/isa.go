package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set. Vector registers are assigned by number; avo assigns the others.
type isa struct {
	name      string
	width     reg.Spec
	lanes     int
	registers int
}

var (
	avx2   = isa{name: "AVX2", width: reg.S256, lanes: 8, registers: 16}
	avx512 = isa{name: "AVX512", width: reg.S512, lanes: 16, registers: 32}
)

// greaterThan is a predicate of VCMPPS.
const greaterThan = 0x1e

func (s isa) bytes() int { return 4 * s.lanes }

func (s isa) vector(i int) reg.Register { return sized(i, s.width) }

func sized(i int, width reg.Spec) reg.Register { return reg.Vector.Lookup(reg.Index(i), width) }

func (s isa) begin(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

func (s isa) zero(i int) { VXORPS(sized(i, reg.S128), sized(i, reg.S128), sized(i, reg.S128)) }

// laneMasks is 16 set lanes and then 16 clear ones: a load from the right offset has its first n lanes set.
var laneMasks = func() Mem {
	table := GLOBL("laneMasks", RODATA|NOPTR)
	for i := range 16 {
		DATA(8*i, U64(math.MaxUint64*uint64(1-i/8)))
	}
	return table
}()

// setMask limits masked loads and stores to the first min(n, lanes) lanes.
// AVX2 keeps the mask in its last vector register.
func (s isa) setMask(n reg.Register) {
	offset, table, mask := GP64(), GP64(), s.vector(s.registers-1)
	MOVQ(U32(s.lanes), offset)
	CMPQ(n, offset)
	CMOVQLT(n, offset)
	NEGQ(offset)
	LEAQ(laneMasks, table)
	VMOVUPS(Mem{Base: table, Index: offset, Scale: 4, Disp: 64}, mask)
	if s == avx512 {
		VPMOVD2M(mask, reg.K1)
	}
}

// load reads a vector; lanes that are masked out become zero.
func (s isa) load(from Mem, to reg.Register, masked bool) {
	switch {
	case !masked:
		VMOVUPS(from, to)
	case s == avx512:
		VMOVUPS_Z(from, reg.K1, to)
	default:
		VMASKMOVPS(from, s.vector(s.registers-1), to)
	}
}

func (s isa) store(from reg.Register, to Mem, masked bool) {
	switch {
	case !masked:
		VMOVUPS(from, to)
	case s == avx512:
		VMOVUPS(from, reg.K1, to)
	default:
		VMASKMOVPS(from, s.vector(s.registers-1), to)
	}
}

// constant fills vector register i with a value.
func (s isa) constant(i int, value float32) reg.Register {
	bits := GP32()
	MOVL(U32(math.Float32bits(value)), bits)
	VMOVD(bits, sized(i, reg.S128))
	VBROADCASTSS(sized(i, reg.S128), s.vector(i))
	return s.vector(i)
}

// scalar fills vector register i with a float32 parameter.
func (s isa) scalar(i int, parameter string) reg.Register {
	VBROADCASTSS(address(parameter), s.vector(i))
	return s.vector(i)
}

// sums leaves the horizontal sums of four vector registers in the low lanes of the first,
// using the register spare. A sum's rounding does not depend on its place among the four.
func (s isa) sums(v [4]int, spare int) reg.Register {
	a, b, c, d, t := s.vector(v[0]), s.vector(v[1]), s.vector(v[2]), s.vector(v[3]), s.vector(spare)
	for _, pair := range [][2]reg.Register{{a, b}, {c, d}} {
		VUNPCKLPS(pair[1], pair[0], t)
		VUNPCKHPS(pair[1], pair[0], pair[0])
		VADDPS(t, pair[0], pair[0])
	}
	VUNPCKLPD(c, a, t)
	VUNPCKHPD(c, a, a)
	VADDPS(t, a, a)
	half, quarter := sized(v[0], reg.S256), sized(v[0], reg.S128)
	if s == avx512 {
		VEXTRACTF32X8(U8(1), a, sized(spare, reg.S256))
		VADDPS(sized(spare, reg.S256), half, half)
		VEXTRACTF32X4(U8(1), half, sized(spare, reg.S128))
	} else {
		VEXTRACTF128(U8(1), half, sized(spare, reg.S128))
	}
	VADDPS(sized(spare, reg.S128), quarter, quarter)
	return quarter
}

// sum is sums for one register; it overwrites two spare ones.
func (s isa) sum(v, spare1, spare2 int) reg.Register {
	s.zero(spare1)
	return s.sums([4]int{v, spare1, spare1, spare1}, spare2)
}

func address(parameter string) Mem {
	basic, err := Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func base(slice string) reg.Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

// stride loads a parameter that counts float32s, as bytes.
func stride(parameter string) reg.Register {
	r := Load(Param(parameter), GP64())
	SHLQ(U8(2), r)
	return r
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// countDown runs body, and takes step from left, for as long as left is at least step.
func countDown(left reg.Register, step int, body func()) {
	loop, done := newLabel("loop"), newLabel("done")
	CMPQ(left, U32(step))
	JL(LabelRef(done))
	Label(loop)
	body()
	SUBQ(U32(step), left)
	CMPQ(left, U32(step))
	JGE(LabelRef(loop))
	Label(done)
}

// sweep covers left elements with steps of wide vectors, then with single ones, of which the last is masked.
func (s isa) sweep(left reg.Register, wide int, step func(vectors int, masked bool)) {
	countDown(left, wide*s.lanes, func() { step(wide, false) })
	if wide > 1 {
		countDown(left, s.lanes, func() { step(1, false) })
	}
	done := newLabel("done")
	TESTQ(left, left)
	JZ(LabelRef(done))
	s.setMask(left)
	step(1, true)
	Label(done)
}

// byLength emits one body for each length, from 1 to most, that a slice parameter may have.
func byLength(slice string, most int, body func(n int)) {
	for n := most; n > 0; n-- {
		next := newLabel("shorter")
		if n > 1 {
			CMPQ(length(slice), U32(n))
			JNE(LabelRef(next))
		}
		body(n)
		end()
		if n > 1 {
			Label(next)
		}
	}
}
