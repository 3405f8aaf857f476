package query

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// An outcome is the result of testing one term, at the top share that did best.
type outcome struct {
	position, level int
	observed        int
	expected, p     float64
}

// An urn is one peer group under the null hypothesis: of its total RNAs in the
// background, some are marked as standing out, and the list draws some at random.
type urn struct{ total, marked, drawn int }

func (u urn) mean() float64 { return float64(u.drawn*u.marked) / float64(u.total) }

func (u urn) variance() float64 {
	if u.total == 1 {
		return 0
	}
	return u.mean() * float64((u.total-u.marked)*(u.total-u.drawn)) / float64(u.total*(u.total-1))
}

// masses returns the hypergeometric probability of drawing 0, 1, 2... marked RNAs.
func (u urn) masses() []float64 {
	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	masses := make([]float64, min(u.marked, u.drawn)+1)
	for k := max(0, u.drawn-(u.total-u.marked)); k < len(masses); k++ {
		masses[k] = math.Exp(logChoose(u.marked, k) + logChoose(u.total-u.marked, u.drawn-k) - logChoose(u.total, u.drawn))
	}
	return masses
}

// A tester tests terms against one sample. It is for one goroutine.
type tester struct {
	draws []draw
	urns  []urn
	// hopeless is the z-score below which a term cannot reach the false discovery rate asked for.
	hopeless   float64
	masses     map[urn][]float64
	sum, spare []float64
}

func newTester(draws []draw, maxFDR float64) *tester {
	t := &tester{draws: draws, masses: map[urn][]float64{}}
	for _, d := range draws {
		t.urns = append(t.urns, urn{total: d.background.len(), drawn: d.list.len()})
	}
	// To be listed a term needs an exact tail of maxFDR/2 or less. Where the normal
	// approximation gives four times that, the exact one is not worth computing.
	t.hopeless = -distuv.UnitNormal.Quantile(min(1, 2*max(maxFDR, 0.01)))
	return t
}

// test returns the term's one-sided p-value, with Bonferroni's correction for trying each top share.
func (t *tester) test(position int) outcome {
	var best outcome
	for level := range topShares {
		o := outcome{position: position, level: level, p: 1}
		var variance float64
		for i, d := range t.draws {
			leaders := d.group.leaders[position][level]
			t.urns[i].marked = leaders.shared(d.background)
			o.observed += leaders.shared(d.list)
			o.expected += t.urns[i].mean()
			variance += t.urns[i].variance()
		}
		if variance > 0 && float64(o.observed)-o.expected > t.hopeless*math.Sqrt(variance) {
			o.p = min(1, t.tail(t.urns, o.observed)*float64(len(topShares)))
		}
		if level == 0 || o.p < best.p {
			best = o
		}
	}
	return best
}

// tail returns the exact probability that the urns together yield at least
// observed marked RNAs, by convolving their distributions.
func (t *tester) tail(urns []urn, observed int) float64 {
	if observed == 0 {
		return 1
	}
	var reached float64
	t.sum = append(t.sum[:0], 1) // the probability of each count so far that is below observed
	for _, u := range urns {
		masses, ok := t.masses[u]
		if !ok {
			masses = u.masses()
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
