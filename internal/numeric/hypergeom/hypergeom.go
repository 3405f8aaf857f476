// Package hypergeom implements the hypergeometric distribution.
package hypergeom

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// A Dist is the distribution of the number of marked items among those drawn, without replacement, from a total.
type Dist struct{ Total, Marked, Drawn int }

// Mean returns the expected number of marked items drawn.
func (d Dist) Mean() float64 { return float64(d.Drawn*d.Marked) / float64(d.Total) }

// Variance returns the variance of that number.
func (d Dist) Variance() float64 {
	return d.Mean() * float64((d.Total-d.Marked)*(d.Total-d.Drawn)) / float64(d.Total*max(d.Total-1, 1))
}

// Prob returns the probability of drawing exactly k marked items.
func (d Dist) Prob(k int) float64 {
	if k < max(0, d.Drawn-(d.Total-d.Marked)) || k > min(d.Marked, d.Drawn) {
		return 0
	}
	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	return math.Exp(logChoose(d.Marked, k) + logChoose(d.Total-d.Marked, d.Drawn-k) - logChoose(d.Total, d.Drawn))
}

// AtLeast returns the probability of drawing k or more marked items.
func (d Dist) AtLeast(k int) float64 {
	unmarked := d.Total - d.Marked
	if k*(d.Total+2) < (d.Drawn+1)*(d.Marked+1) { // below the mode, sum the other tail, whose terms fall
		return 1 - Dist{d.Total, unmarked, d.Drawn}.AtLeast(d.Drawn-k+1)
	}
	var sum float64
	for term := d.Prob(k); term > sum*1e-12; k++ {
		sum += term
		term *= float64(d.Marked-k) * float64(d.Drawn-k) / (float64(k+1) * float64(unmarked-d.Drawn+k+1))
	}
	return min(sum, 1)
}
