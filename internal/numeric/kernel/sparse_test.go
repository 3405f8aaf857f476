package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestSparseDotsAreRightAndRoundAsSingleOnes(t *testing.T) {
	const rows = 7
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for n := range 40 {
			dense, values, sums := guarded(t, random, 1, rows*SparseLanes).Row(0), guarded(t, random, 1, n).Row(0), guarded(t, random, 1, SparseLanes).Row(0)
			indices := make([]uint16, n)
			for k := range indices {
				indices[k] = uint16(random.IntN(rows))
			}
			SparseDots(sums, indices, values, dense)
			columns := transposed(t, random, AsMatrix(rows, SparseLanes, dense))
			for lane := range sums {
				column, want := columns.Row(lane), 0.0
				for k, i := range indices {
					want += float64(values[k]) * float64(column[i])
				}
				wantNear(t, "SparseDots", sums[lane], want, 1e-5)
				wantNear(t, "SparseDot", SparseDot(indices, values, column), float64(sums[lane]), 0)
			}
		}
	})
}

func TestSparseDotsCheckIndices(t *testing.T) {
	eachSet(t, func(t *testing.T, _ *rand.Rand) {
		for at := range 6 {
			indices, values := make([]uint16, 6), make([]float32, 6)
			indices[at] = 2
			wantPanic(t, "SparseDot", func() { SparseDot(indices, values, make([]float32, 2)) })
			wantPanic(t, "SparseDots", func() { SparseDots(make([]float32, SparseLanes), indices, values, make([]float32, 2*SparseLanes)) })
		}
	})
}
