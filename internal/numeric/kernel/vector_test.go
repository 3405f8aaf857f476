package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachSet runs a test with every set of kernels that this processor has.
func eachSet(t *testing.T, test func(*testing.T, *rand.Rand)) {
	defer func(s set) { active = s }(active)
	for _, active = range supported {
		t.Run(active.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

// guarded returns a random matrix amid NaNs, which spoil any result that reads them.
// When the test ends they must all still be there.
func guarded(t *testing.T, random *rand.Rand, rows, cols int) Matrix {
	const guard = 0x7fc0beef
	stride, start := cols+random.IntN(3), 16+random.IntN(16)
	all := slices.Repeat([]float32{math.Float32frombits(guard)}, start+rows*stride+64)
	m := Matrix{Rows: rows, Cols: cols, Stride: stride, Data: all[start : start+rows*stride]}
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = 2*random.Float32() - 1
		}
	}
	t.Cleanup(func() {
		guards := 0
		for _, v := range all {
			if math.Float32bits(v) == guard {
				guards++
			}
		}
		if guards != len(all)-rows*cols {
			t.Errorf("%d guards overwritten around a %d x %d matrix", len(all)-rows*cols-guards, rows, cols)
		}
	})
	return m
}

func wantNear(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s = %g, want %g", what, got, want)
	}
}

func wantPanic(t *testing.T, what string, call func()) {
	t.Helper()
	defer func() {
		if recover() == nil {
			t.Errorf("%s: no panic", what)
		}
	}()
	call()
}

func TestElementwise(t *testing.T) {
	tests := map[string]struct {
		run  func(x, y, z []float32)
		want func(x, y, z float64) float64 // the new z
	}{
		"Axpy":       {func(x, _, z []float32) { Axpy(3, x, z) }, func(x, _, z float64) float64 { return z + 3*x }},
		"Scale":      {func(_, _, z []float32) { Scale(3, z) }, func(_, _, z float64) float64 { return 3 * z }},
		"AddProduct": {func(x, y, z []float32) { AddProduct(z, x, y) }, func(x, y, z float64) float64 { return z + x*y }},
		"Sigmoid":    {func(_, _, z []float32) { Sigmoid(z) }, func(_, _, z float64) float64 { return 1 / (1 + math.Exp(-z)) }},
		"Radial":     {func(x, _, z []float32) { Radial(z, x, 0.5, 0.7) }, func(x, _, z float64) float64 { return math.Exp(-0.7 * max(0, 0.5+x-2*z)) }},
		"Log":        {func(_, _, z []float32) { Sigmoid(z); Log(z) }, func(_, _, z float64) float64 { return -math.Log(1 + math.Exp(-z)) }},
		"NoisyOr":    {func(x, _, z []float32) { NoisyOr(x, z) }, func(x, _, z float64) float64 { return 1 - (1-max(x, 0))*(1-max(z, 0)) }},
		// From zero moments, Adam's first step is the rate, against the gradient.
		"Adam": {
			func(x, _, z []float32) {
				NewAdamStep(0.1, 1).Apply(z, make([]float32, len(x)), make([]float32, len(x)), x)
			},
			func(x, _, z float64) float64 { return z - 0.1*x/(math.Abs(x)+1e-8) },
		},
	}
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for name, test := range tests {
			for n := range 150 {
				m := guarded(t, random, 2, n)
				x, y, z := m.Row(0), m.Row(1), guarded(t, random, 1, n).Row(0)
				old := slices.Clone(z)
				test.run(x, y, z)
				for i := range z {
					wantNear(t, name, z[i], test.want(float64(x[i]), float64(y[i]), float64(old[i])), 1e-6)
				}
			}
		}
	})
}

func TestAdamFollowsThePaper(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		state := NewMatrix(3, 1)
		var weight, mean, square float64
		for step := 1.0; step <= 20; step++ {
			g := random.NormFloat64()
			NewAdamStep(0.01, int(step)).Apply(state.Row(0), state.Row(1), state.Row(2), []float32{float32(g)})
			mean, square = 0.9*mean+0.1*g, 0.999*square+0.001*g*g
			weight -= 0.01 * mean / (1 - math.Pow(0.9, step)) / (math.Sqrt(square/(1-math.Pow(0.999, step))) + 1e-8)
			wantNear(t, "weight", state.Data[0], weight, 1e-6)
		}
	})
}

func exactDot(x, y []float32) (sum float64) {
	for i := range x {
		sum += float64(x[i]) * float64(y[i])
	}
	return sum
}

func TestDot(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for n := range 300 {
			m := guarded(t, random, 2, n)
			wantNear(t, fmt.Sprint("Dot of ", n), Dot(m.Row(0), m.Row(1)), exactDot(m.Row(0), m.Row(1)), 1e-5)
		}
	})
}

func TestExponentialsOverTheirRange(t *testing.T) {
	eachSet(t, func(t *testing.T, _ *rand.Rand) {
		for distance := float32(0); distance < 87; distance += 0.0037 {
			got, want := []float32{0}, math.Exp(-float64(distance))
			Radial(got, []float32{0}, distance, 1)
			wantNear(t, "Radial", got[0], want, 4e-7*want)
		}
		inf := float32(math.Inf(1))
		radials, sigmoids := []float32{-inf, -1000, 0, 1000}, []float32{-inf, -1000, 0, 1000, inf, inf - inf}
		Radial(radials, make([]float32, len(radials)), 0, 1)
		Sigmoid(sigmoids)
		if got := fmt.Sprint(radials, sigmoids); got != "[0 0 1 1] [0 0 0.5 1 1 NaN]" {
			t.Errorf("at the extremes: %s", got)
		}
	})
}

func TestLogOverItsRange(t *testing.T) {
	eachSet(t, func(t *testing.T, _ *rand.Rand) {
		for x := float32(1e-37); x < 1e38; x *= 1.0037 {
			got, want := []float32{x}, math.Log(float64(x))
			Log(got)
			wantNear(t, "Log", got[0], want, 3e-7*math.Abs(want))
		}
	})
}

func TestLargestAgreesWithSorting(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for range 200 {
			keep, levels := 1+random.IntN(40), float32(1+random.IntN(500))
			largest := NewLargest(keep, 0.25)
			for range 2 {
				row := guarded(t, random, 1, random.IntN(1500)).Row(0)
				var want []int32
				for i := range row {
					if row[i] = float32(int(row[i]*levels)) / levels; row[i] > 0.25 { // with ties
						want = append(want, int32(i))
					}
				}
				slices.SortStableFunc(want, func(a, b int32) int { return int(1e6 * (row[b] - row[a])) })
				want = want[:min(keep, len(want))]

				cut := random.IntN(len(row) + 1)
				largest.Add(cut, row[cut:])
				largest.Add(0, row[:cut])
				kept := largest.Take()
				slices.Sort(kept)
				var got []int32
				for _, k := range slices.Backward(kept) {
					got = append(got, k.Position())
					wantNear(t, "value", k.Value(), float64(row[k.Position()]), 0)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("kept %v, want %v", got, want)
				}
			}
		}
	})
}
