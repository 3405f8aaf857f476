package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func transposed(t *testing.T, random *rand.Rand, m Matrix) Matrix {
	out := guarded(t, random, m.Cols, m.Rows)
	Transpose(out, m)
	return out
}

func TestProducts(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		shapes := [][3]int{{0, 3, 3}, {3, 0, 3}, {3, 3, 0}, {70, 3, 0}, {1, 700, 300}, {67, 270, 530}, {101, 64, 256}, {260, 65, 3}}
		for range 150 {
			shapes = append(shapes, [3]int{1 + random.IntN(15), 1 + random.IntN(150), 1 + random.IntN(70)})
		}
		for _, shape := range shapes {
			a, bT := guarded(t, random, shape[0], shape[2]), guarded(t, random, shape[1], shape[2])
			aT, b := transposed(t, random, a), transposed(t, random, bT)
			for name, multiply := range map[string]func(Matrix){
				"MulNT":     func(c Matrix) { MulNT(c, a, bT) },
				"MulNN":     func(c Matrix) { MulNN(c, a, b) },
				"MulTN":     func(c Matrix) { MulTN(c, aT, b) },
				"MulPanels": func(c Matrix) { MulPanels(c, a, panelsOf(bT)) },
			} {
				c, what := guarded(t, random, shape[0], shape[1]), fmt.Sprint(name, shape)
				multiply(c)
				for i := range c.Rows {
					for j, got := range c.Row(i) {
						wantNear(t, what, got, exactDot(a.Row(i), bT.Row(j)), 1e-4)
					}
				}
			}
		}
	})
}

func panelsOf(m Matrix) Panels {
	whole := NewMatrix(m.Rows, m.Cols)
	for i := range m.Rows {
		copy(whole.Row(i), m.Row(i))
	}
	return IntoPanels(whole)
}

func TestPanelsKeepTheirRowsAndRoundABatchAsSingleRows(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		a, b := guarded(t, random, 23, 300), guarded(t, random, 139, 300)
		panels := panelsOf(b)
		for i, whole := 0, panels.Matrix(); i < b.Rows; i++ {
			if !slices.Equal(panels.Row(i), b.Row(i)) || !slices.Equal(whole.Row(i), b.Row(i)) {
				t.Fatalf("row %d of b changed", i)
			}
		}
		batch, single := NewMatrix(a.Rows, b.Rows), NewMatrix(1, b.Rows-1)
		MulPanels(batch, a, panels)
		for i := range a.Rows {
			MulPanels(single, a.Slice(i, i+1), panelsOf(b.Slice(1, b.Rows)))
			if !slices.Equal(single.Data, batch.Row(i)[1:]) {
				t.Fatalf("row %d differs", i)
			}
		}
	})
}

func TestQuantizedPanelsGiveTheBitsOfTheirFloats(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		a, b := guarded(t, random, 23, 300), NewMatrix(139, 300)
		levels, steps := make([]byte, len(b.Data)), guarded(t, random, 1, b.Rows).Row(0)
		for i := range levels {
			levels[i] = byte(random.Uint32())
			b.Data[i] = float32(int8(levels[i])) * steps[i/b.Cols]
		}
		quantized, got, want := QuantizedPanels(b.Cols, levels, steps), NewMatrix(a.Rows, b.Rows), NewMatrix(a.Rows, b.Rows)
		MulPanels(got, a, quantized)
		MulPanels(want, a, panelsOf(b))
		if !slices.Equal(got.Data, want.Data) || !slices.Equal(quantized.Matrix().Data, b.Data) || !slices.Equal(quantized.Row(130), b.Row(130)) {
			t.Error("the product or the rows differ")
		}
		rows := []int32{138, 0, 64, 64}
		for _, p := range []Panels{quantized, panelsOf(b)} {
			if !slices.Equal(p.Only(rows).Matrix().Data, CopyRows(b, rows).Data) {
				t.Error("some rows differ")
			}
		}
	})
}

func TestPickedProducts(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		someRows := func() []int32 { // with repeats
			rows := make([]int32, random.IntN(16))
			for i := range rows {
				rows[i] = random.Int32N(9)
			}
			return rows
		}
		for width := 1; width < 150; width++ {
			cRows, bRows := someRows(), someRows()
			a, b := guarded(t, random, len(cRows), len(bRows)), guarded(t, random, 9, width)
			want := NewMatrix(9, width)
			for i, to := range cRows {
				for k, from := range bRows {
					axpyGo(a.Row(i)[k], b.Row(int(from)), want.Row(int(to)))
				}
			}
			for name, add := range map[string]func(Matrix){
				"MulPicked": func(c Matrix) {
					if product := guarded(t, random, a.Rows, width); a.Cols > 0 {
						MulPicked(product, a, Pick(b, bRows).Then(cRows))
						for i, row := range cRows {
							Axpy(1, product.Row(i), c.Row(int(row)))
						}
					}
				},
				"AddMulTN": func(c Matrix) { AddMulTN(Pick(c, cRows), transposed(t, random, a), Pick(b, bRows)) },
				"Gather and Scatter": func(c Matrix) {
					for i := range cRows {
						sum := guarded(t, random, 1, width).Row(0)
						Gather(sum, a.Row(i), Pick(b, bRows))
						Scatter(Pick(c, []int32{cRows[i], cRows[i]}), []float32{0.25, 0.75}, sum)
					}
				},
			} {
				c := guarded(t, random, 9, width)
				c.Clear()
				add(c)
				for i := range c.Rows {
					for j, got := range c.Row(i) {
						wantNear(t, name, got, float64(want.Row(i)[j]), 1e-5)
					}
				}
			}
			Dots(a, Pick(want, cRows), Pick(b, bRows))
			for i, x := range cRows {
				for k, y := range bRows {
					wantNear(t, "Dots", a.Row(i)[k], exactDot(want.Row(int(x)), b.Row(int(y))), 1e-3)
				}
			}
		}
	})
}

func TestBadShapesPanic(t *testing.T) {
	m := NewMatrix(2, 2)
	short := AsMatrix(2, 2, make([]float32, 3))
	for name, call := range map[string]func(){
		"lengths":      func() { Dot(m.Data, m.Row(0)) },
		"inner size":   func() { MulNN(m, m, NewMatrix(3, 2)) },
		"short a":      func() { MulNT(m, short, m) },
		"short c":      func() { MulTN(short, m, m) },
		"row too high": func() { Pick(m, []int32{2}) },
		"negative row": func() { Pick(m, []int32{-1}) },
	} {
		wantPanic(t, name, call)
	}
}

func BenchmarkMulNT(b *testing.B) {
	defer func(s set) { active = s }(active)
	for _, active = range supported {
		for _, s := range [][3]int{{1, 16000, 256}, {64, 16000, 256}, {256, 512, 32}, {1024, 1024, 1024}} {
			c, x, y := NewMatrix(s[0], s[1]), NewMatrix(s[0], s[2]), NewMatrix(s[1], s[2])
			Sigmoid(x.Data)
			Sigmoid(y.Data)
			b.Run(fmt.Sprint(active.name, s), func(b *testing.B) {
				for b.Loop() {
					MulNT(c, x, y)
				}
				b.ReportMetric(2*float64(s[0]*s[1]*s[2]*b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
	}
}
