package hypergeom

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestTailMatchesExactSums(t *testing.T) {
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	rapid.Check(t, func(t *rapid.T) {
		total := rapid.IntRange(1, 200).Draw(t, "total")
		marked, drawn := rapid.IntRange(0, total).Draw(t, "marked"), rapid.IntRange(0, total).Draw(t, "drawn")
		hits := rapid.IntRange(0, drawn).Draw(t, "hits")
		ways := new(big.Int)
		for k := hits; k <= drawn; k++ {
			ways.Add(ways, new(big.Int).Mul(choose(marked, k), choose(total-marked, drawn-k)))
		}
		want, _ := new(big.Rat).SetFrac(ways, choose(total, drawn)).Float64()
		if got := (Dist{total, marked, drawn}).AtLeast(hits); !(math.Abs(got-want) <= 1e-9*want) {
			t.Fatalf("got %g, want %g", got, want)
		}
	})
}
