package kernel

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// eighths draws numbers whose sums and products are exact, so that ties are common
// and every implementation must agree to the bit.
func eighths(t *rapid.T, n int) []float32 {
	return rapid.SliceOfN(rapid.Map(rapid.IntRange(-8, 8), func(v int) float32 { return float32(v) / 8 }), n, n).Draw(t, "values")
}

func TestSMOKernelsMatchThePortableOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := SMOLanes * rapid.IntRange(1, 5).Draw(t, "vectors")
		first, second, barrier, scalars := eighths(t, n), eighths(t, n), eighths(t, n), eighths(t, 3)
		for i, v := range barrier {
			if barrier[i] = 0; v <= scalars[2] {
				barrier[i] = float32(math.Inf(-1))
			}
		}
		got := eighths(t, n+1) // the last is a guard
		want := slices.Clone(got)
		i, wantI := StepAndSelect(got[:n], first, second, barrier, scalars[0]), stepAndSelectPortable(want[:n], first, second, barrier, scalars[0])
		if i != wantI || !slices.Equal(got, want) {
			t.Fatalf("StepAndSelect gave %d and %v, want %d and %v", i, got, wantI, want)
		}
		if j, wantJ := SelectPartner(got[:n], first, barrier, scalars[1]), selectPartnerPortable(got[:n], first, barrier, scalars[1]); j != wantJ {
			t.Fatalf("SelectPartner gave %d, want %d", j, wantJ)
		}
	})
}

func TestSparseDots(t *testing.T) {
	const rows = 5
	rapid.Check(t, func(t *rapid.T) {
		dense := Matrix{Rows: rows, Cols: SparseLanes, Stride: SparseLanes, Data: eighths(t, rows*SparseLanes)}
		indices := rapid.SliceOfN(rapid.Uint16Range(0, rows-1), 0, 40).Draw(t, "indices")
		values := eighths(t, len(indices))
		var got, want [SparseLanes]float32
		var wantOne float32
		for k, i := range indices {
			Axpy(values[k], dense.Row(int(i)), want[:])
			wantOne += values[k] * dense.Data[i]
		}
		SparseDots(&got, indices, values, dense)
		if one := SparseDot(indices, values, dense.Data); got != want || one != wantOne {
			t.Fatalf("got %v and %g, want %v and %g", got, one, want, wantOne)
		}
	})
}

func TestSparseDotsCheckIndices(t *testing.T) {
	indices, values := []uint16{0, 2}, []float32{1, 1}
	for name, call := range map[string]func(){
		"SparseDot":  func() { SparseDot(indices, values, values) },
		"SparseDots": func() { SparseDots(new([SparseLanes]float32), indices, values, NewMatrix(2, SparseLanes)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
