// Package classifier trains one calibrated support vector machine per term, all on the same vectors.
//
// The machines share one radial kernel, exp(-γ|x-y|²). So training needs one Gram matrix for all terms,
// and a query needs one row of kernel values, after which a term costs a sparse dot product.
package classifier

import (
	"iter"

	"rnago/internal/numeric/kernel"
)

// A OneVsRest holds one trained machine per term. It is immutable and safe for concurrent use.
type OneVsRest struct {
	shuffle
	c        float64
	vectors  kernel.Centers // by position
	machines []machine      // by term
	sweep    sweep
	// vectorSteps is nil unless the bank is quantised. Then each vector is a whole multiple of its step.
	vectorSteps []float32
}

// A machine's decision value is bias + Σ coefficients[k]·K(x, vector at supports[k]).
type machine struct {
	supports     []uint16  // positions in the space, ascending
	coefficients []float32 // above 0 for positive examples, below for negative ones
	bias         float32
	sigmoid      sigmoid
	steps        coefficientSteps // zero unless quantised
}

func newOneVsRest(c float64, s shuffle, vectors kernel.Centers, vectorSteps []float32, machines []machine) *OneVsRest {
	return &OneVsRest{shuffle: s, c: c, vectors: vectors, vectorSteps: vectorSteps, machines: machines, sweep: newSweep(machines)}
}

// Only returns a bank of the given terms' machines, which decide as they do here.
func (b *OneVsRest) Only(terms []int32) *OneVsRest {
	machines := make([]machine, len(terms))
	for i, term := range terms {
		machines[i] = b.machines[term]
	}
	return newOneVsRest(b.c, b.shuffle, b.vectors, b.vectorSteps, machines)
}

// Len returns the number of terms.
func (b *OneVsRest) Len() int { return len(b.machines) }

// Rows returns the number of training vectors.
func (b *OneVsRest) Rows() int { return b.vectors.Rows }

// Dimensions returns the length of a vector.
func (b *OneVsRest) Dimensions() int { return b.vectors.Cols }

// C returns the penalty that the machines were trained with.
func (b *OneVsRest) C() float64 { return b.c }

// Gamma returns the kernel's γ.
func (b *OneVsRest) Gamma() float64 { return float64(b.vectors.Gamma) }

// Vectors yields the training rows as the bank holds them, in no particular order. A vector is valid until the next.
func (b *OneVsRest) Vectors() iter.Seq2[int32, []float32] {
	return func(yield func(int32, []float32) bool) {
		for position, vector := range b.vectors.All() {
			if !yield(b.rows[position], vector) {
				return
			}
		}
	}
}

// Supports yields the training rows that are a term's support vectors, with their coefficients.
func (b *OneVsRest) Supports(term int) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		m := &b.machines[term]
		for k, position := range m.supports {
			if !yield(b.rows[position], m.coefficients[k]) {
				return
			}
		}
	}
}

// LogOdds turns one query's decision values, one per term, into log-odds, in place.
// They hold for a query that is as likely as not to have the term beforehand,
// and they always rise with the decision value.
func (b *OneVsRest) LogOdds(decisions []float32) {
	for term := range b.machines {
		s := b.machines[term].sigmoid
		decisions[term] = s.Slope*decisions[term] + s.Offset
	}
}

// Probabilities is [OneVsRest.LogOdds] followed by the logistic function.
func (b *OneVsRest) Probabilities(decisions []float32) {
	b.LogOdds(decisions)
	kernel.Sigmoid(decisions)
}

// Slope returns how far a term's log-odds rise with one unit of its decision value.
func (b *OneVsRest) Slope(term int) float32 { return b.machines[term].sigmoid.Slope }
