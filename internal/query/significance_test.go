package query

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"rnago/internal/numeric/hypergeom"
	"rnago/internal/numeric/kernel"
)

// The reference counts every way to draw from the groups.
func TestTailAgreesWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var nulls []hypergeom.Dist
		counts := []int{0} // marked RNAs, for each equally likely draw
		for range rapid.IntRange(1, 3).Draw(t, "nulls") {
			u := hypergeom.Dist{Total: rapid.IntRange(1, 6).Draw(t, "total")}
			u.Marked, u.Drawn = rapid.IntRange(0, u.Total).Draw(t, "marked"), rapid.IntRange(1, u.Total).Draw(t, "drawn")
			nulls = append(nulls, u)
			var next []int
			for set := range uint(1) << u.Total {
				for _, count := range counts {
					if bits.OnesCount(set) == u.Drawn {
						next = append(next, count+bits.OnesCount(set&(1<<u.Marked-1)))
					}
				}
			}
			counts = next
		}
		observed, ways := rapid.IntRange(0, 8).Draw(t, "observed"), float64(len(counts))
		want := float64(len(slices.DeleteFunc(counts, func(count int) bool { return count < observed }))) / ways
		if got := newTester(nil, 1).tail(nulls, observed); math.Abs(got-want) > 1e-12 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// 5p/rank is 0.005, 0.05, 0.04, 0.05 and 0.9, and then the least from there on.
func TestFalseDiscoveryRates(t *testing.T) {
	got := falseDiscoveryRates([]outcome{{p: 0.001}, {p: 0.02}, {p: 0.024}, {p: 0.04}, {p: 0.9}})
	if want := []float64{0.005, 0.04, 0.04, 0.05, 0.9}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTopQuantilesAreTheTopOfTheirGroup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 60), func(i int) float32 { return float32(i) }), 1, groupSize).Draw(t, "scores")
		var candidates []kernel.Ranked
		for member, score := range scores {
			if score > 0 {
				candidates = append(candidates, kernel.NewRanked(int32(member), score))
			}
		}
		for level, set := range topQuantiles(candidates, len(scores)) {
			for member, score := range scores {
				asHigh := len(slices.DeleteFunc(slices.Clone(scores), func(other float32) bool { return other < score }))
				if want := float64(asHigh) <= topShares[level]*float64(len(scores)); set.has(member) != want {
					t.Fatalf("share %v, member %d: want %v", topShares[level], member, want)
				}
			}
		}
	})
}
