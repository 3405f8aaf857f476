package query

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"rnago/internal/numeric/hypergeom"
)

// An outcome is the result of testing one term, at the top share that did best.
type outcome struct {
	position, level int
	observed        int
	expected, p     float64
}

// A tester tests terms against one sample. It is for one goroutine.
type tester struct {
	draws []draw
	// nulls holds, for each draw, the distribution of its count under the null hypothesis.
	nulls []hypergeom.Dist
	// minZ is the z-score below which a term cannot reach the false discovery rate asked for.
	minZ       float64
	masses     map[hypergeom.Dist][]float64
	sum, spare []float64
}

func newTester(draws []draw, maxFDR float64) *tester {
	t := &tester{draws: draws, masses: map[hypergeom.Dist][]float64{}}
	for _, d := range draws {
		t.nulls = append(t.nulls, hypergeom.Dist{Total: d.background.len(), Drawn: d.list.len()})
	}
	// To be listed a term needs an exact tail of maxFDR/2 or less. Where the normal
	// approximation gives four times that, the exact one is not worth computing.
	t.minZ = -distuv.UnitNormal.Quantile(min(1, 2*max(maxFDR, 0.01)))
	return t
}

// test returns the term's one-sided p-value, with Bonferroni's correction for trying each top share.
func (t *tester) test(position int) outcome {
	var best outcome
	for level := range topShares {
		o := outcome{position: position, level: level, p: 1}
		var variance float64
		for i, d := range t.draws {
			top := d.group.top[position][level]
			t.nulls[i].Marked = top.shared(d.background)
			o.observed += top.shared(d.list)
			o.expected += t.nulls[i].Mean()
			variance += t.nulls[i].Variance()
		}
		if variance > 0 && float64(o.observed)-o.expected > t.minZ*math.Sqrt(variance) {
			o.p = min(1, t.tail(t.nulls, o.observed)*float64(len(topShares)))
		}
		if level == 0 || o.p < best.p {
			best = o
		}
	}
	return best
}

// tail returns the exact probability that the sum of the counts is at least observed, by convolving their distributions.
func (t *tester) tail(nulls []hypergeom.Dist, observed int) float64 {
	if observed == 0 {
		return 1
	}
	var reached float64
	t.sum = append(t.sum[:0], 1) // the probability of each count so far that is below observed
	for _, u := range nulls {
		masses, ok := t.masses[u]
		if !ok {
			for k := range min(u.Marked, u.Drawn) + 1 {
				masses = append(masses, u.Prob(k))
			}
			t.masses[u] = masses
		}
		next := append(t.spare[:0], make([]float64, len(t.sum)+len(masses)-1)...)
		for k, mass := range masses {
			floats.AddScaled(next[k:k+len(t.sum)], mass, t.sum)
		}
		if len(next) > observed {
			reached += floats.Sum(next[observed:])
			next = next[:observed]
		}
		t.sum, t.spare = next, t.sum
	}
	return reached
}

// falseDiscoveryRates adjusts ascending p-values as Benjamini and Hochberg (1995) do.
func falseDiscoveryRates(outcomes []outcome) []float64 {
	rates := make([]float64, len(outcomes))
	least := 1.0
	for i := len(outcomes) - 1; i >= 0; i-- {
		least = min(least, outcomes[i].p*float64(len(outcomes))/float64(i+1))
		rates[i] = least
	}
	return rates
}
