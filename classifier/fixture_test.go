package classifier

import (
	"math/rand/v2"
	"slices"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// planted returns unit vectors and, for each size, a term of that many rows:
// those that lie furthest along a random direction, after noise.
func planted(rows, dimensions int, sizes []int, noise float32) (matrix.Dense, [][]int32) {
	random := rand.New(rand.NewPCG(7, 7))
	unit := func(v []float32) []float32 {
		for d := range v {
			v[d] = float32(random.NormFloat64()) / float32(1+d/8)
		}
		kernel.Normalize(v)
		return v
	}
	vectors := kernel.NewMatrix(rows, dimensions)
	for row := range rows {
		unit(vectors.Row(row))
	}
	positives := make([][]int32, len(sizes))
	scores := make([]float32, rows)
	for term, size := range sizes {
		direction := unit(make([]float32, dimensions))
		for row := range scores {
			scores[row] = kernel.Dot(direction, vectors.Row(row)) + noise*float32(random.NormFloat64())
		}
		for row, sorted := 0, slices.Sorted(slices.Values(scores)); row < rows && size > 0; row++ {
			if scores[row] >= sorted[rows-size] {
				positives[term] = append(positives[term], int32(row))
			}
		}
	}
	return vectors, positives
}

func mustTrain(tb testing.TB, vectors matrix.Dense, positives [][]int32, o Options) *OneVsRest {
	tb.Helper()
	model, err := Train(tb.Context(), vectors, positives, o)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func fixedOptions(c, gamma float64) Options {
	o := DefaultOptions()
	o.C, o.Gamma = c, gamma
	return o
}

func decisions(model *OneVsRest, queries matrix.Dense) matrix.Dense {
	out := kernel.NewMatrix(queries.Rows, model.Len())
	model.Decide(queries, out)
	return out
}

func largestDifference(a, b []float32) (largest float32) {
	for i := range a {
		largest = max(largest, a[i]-b[i], b[i]-a[i])
	}
	return largest
}

func marshal(tb testing.TB, model *OneVsRest) []byte {
	tb.Helper()
	data, err := model.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}
