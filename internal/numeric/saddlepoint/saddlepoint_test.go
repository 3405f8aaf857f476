package saddlepoint

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// subsetSums returns the probability of each sum of k of the values, drawn without replacement.
func subsetSums(values []int, k int) []float64 {
	ways := make([][]float64, k+1)
	for i := range ways {
		ways[i] = make([]float64, 64*k+1)
	}
	ways[0][0] = 1
	subsets := 1.0
	for i := range k {
		subsets *= float64(len(values)-i) / float64(i+1)
	}
	for _, value := range values {
		for i := k; i > 0; i-- {
			for sum := value; sum < len(ways[i]); sum++ {
				ways[i][sum] += ways[i-1][sum-value]
			}
		}
	}
	for sum := range ways[k] {
		ways[k][sum] /= subsets
	}
	return ways[k]
}

func TestTailIsNearTheExactOneOfSkewedValues(t *testing.T) {
	random, worstLow, worstHigh := rand.New(rand.NewPCG(1, 1)), 1.0, 1.0
	for range 100 {
		var strata []Stratum
		exact := []float64{1}
		for range 2 + random.IntN(3) {
			values, k := make([]int, 40+random.IntN(100)), 1+random.IntN(5)
			s := Stratum{Shares: []float64{1 - float64(k)/float64(len(values)), float64(k) / float64(len(values))}}
			for i := range values {
				if random.IntN(4) == 0 {
					values[i] = min(3+int(4*random.ExpFloat64()), 63)
				}
				s.Values = append(s.Values, Value{float64(values[i]), 1})
			}
			sums := subsetSums(values, k)
			both := make([]float64, len(exact)+len(sums))
			for i, p := range exact {
				for j, q := range sums {
					both[i+j] += p * q
				}
			}
			strata, exact = append(strata, s), both
		}
		for x, tail := len(exact)-1, 0.0; tail < 0.003; x-- {
			if tail += exact[x]; tail > 1e-7 && tail < 0.003 {
				ratio := Tail(strata, float64(x)-0.5) / tail
				worstLow, worstHigh = min(worstLow, ratio), max(worstHigh, ratio)
			}
		}
	}
	if t.Logf("from %.2f to %.2f times the exact tail", worstLow, worstHigh); !(worstLow > 0.5 && worstHigh < 4) {
		t.Fail()
	}
}

func TestTailOfAnyArrangementIsAProbability(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var strata []Stratum
		x, leastLog := 0.0, 0.0
		for range rapid.IntRange(1, 4).Draw(t, "strata") {
			values, s := rapid.SliceOfN(rapid.IntRange(0, 63), 1, 30).Draw(t, "values"), Stratum{Shares: make([]float64, 17)}
			for i, value := range values {
				weight := rapid.OneOf(rapid.Just(0), rapid.Just(value/4), rapid.IntRange(0, 16)).Draw(t, "weight")
				s.Values, x = append(s.Values, Value{float64(value), 1}), x+float64(weight*value)
				s.Shares[weight] += 1 / float64(len(values))
				leastLog -= math.Log(float64(i + 1))
			}
			strata = append(strata, s)
		}
		// No p-value can be far below the chance of one permutation.
		if p := Tail(strata, x); !(p <= 1 && math.Log(p) > leastLog-3) {
			t.Fatalf("p is %v", p)
		}
	})
}
