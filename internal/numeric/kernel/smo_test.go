package kernel

import (
	"math"
	"math/rand/v2"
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
	agree := func(t *rapid.T) {
		n := SMOLanes * rapid.IntRange(1, 5).Draw(t, "vectors")
		first, second, barrier, scalars := eighths(t, n), eighths(t, n), eighths(t, n), eighths(t, 3)
		for i, v := range barrier {
			if barrier[i] = 0; v <= scalars[2] {
				barrier[i] = float32(math.Inf(-1))
			}
		}
		got := eighths(t, n+1) // the last is a guard
		want := slices.Clone(got)
		i, wantI := StepAndSelect(got[:n], first, second, barrier, scalars[0]), stepAndSelectGo(want[:n], first, second, barrier, scalars[0])
		if i != wantI || !slices.Equal(got, want) {
			t.Fatalf("StepAndSelect gave %d and %v, want %d and %v", i, got, wantI, want)
		}
		if j, wantJ := SelectPartner(got[:n], first, barrier, scalars[1]), selectPartnerGo(got[:n], first, barrier, scalars[1], MinCurvature); j != wantJ {
			t.Fatalf("SelectPartner gave %d, want %d", j, wantJ)
		}
	}
	eachSet(t, func(t *testing.T, _ *rand.Rand) { rapid.Check(t, agree) })
}
