// Package classifier trains one calibrated support vector machine per term, all on the same vectors.
//
// The machines share one radial kernel, exp(-γ|x-y|²). So training needs one Gram matrix for all terms,
// and a query needs one row of kernel values, after which a term costs a sparse dot product.
package classifier

import (
	"iter"
	"slices"

	"rnago/internal/numeric/kernel"
)

// A OneVsRest holds one trained SVM, or machine, per term. It is immutable and safe for concurrent use.
type OneVsRest struct {
	shuffle
	c        float64
	vectors  kernel.Centers // by position
	machines []machine      // by term
	packed   packed
	// vectorSteps is nil unless the model is quantised. Then each vector is a whole multiple of its step.
	vectorSteps []float32
}

// A machine's decision value is bias + Σ coefficients[k]·K(x, vector at supports[k]).
type machine struct {
	supports     []uint16  // positions in the shuffled data set, ascending
	coefficients []float32 // above 0 for positive examples, below for negative ones
	bias         float32
	sigmoid      sigmoid
	steps        coefficientSteps // zero unless quantised
}

func newOneVsRest(c float64, s shuffle, vectors kernel.Centers, vectorSteps []float32, machines []machine) *OneVsRest {
	return &OneVsRest{shuffle: s, c: c, vectors: vectors, vectorSteps: vectorSteps, machines: machines, packed: pack(machines)}
}

// Only returns a model of only the given terms' machines, with the same decision values.
func (o *OneVsRest) Only(terms []int32) *OneVsRest {
	machines := make([]machine, len(terms))
	for i, term := range terms {
		machines[i] = o.machines[term]
	}
	return newOneVsRest(o.c, o.shuffle, o.vectors, o.vectorSteps, machines)
}

// Shifted returns a model whose log-odds are higher by an amount for each term. A term's
// prior log-odds make its probabilities hold for any query, not only in a balanced sample.
func (o *OneVsRest) Shifted(logOdds []float32) *OneVsRest {
	shifted := *o
	shifted.machines = slices.Clone(o.machines)
	for term, shift := range logOdds {
		shifted.machines[term].sigmoid.Offset += shift
	}
	return &shifted
}

// Len returns the number of terms.
func (o *OneVsRest) Len() int { return len(o.machines) }

// Rows returns the number of training vectors.
func (o *OneVsRest) Rows() int { return o.vectors.Rows }

// Dimensions returns the length of a vector.
func (o *OneVsRest) Dimensions() int { return o.vectors.Cols }

// C returns the penalty that the machines were trained with.
func (o *OneVsRest) C() float64 { return o.c }

// Gamma returns the kernel's γ.
func (o *OneVsRest) Gamma() float64 { return float64(o.vectors.Gamma) }

// CopyVector sets vector to a training row as the model stores it.
func (o *OneVsRest) CopyVector(vector []float32, row int) {
	o.vectors.CopyRow(vector, int(o.positions[row]))
}

// Supports yields the training rows that are a term's support vectors, with their coefficients.
func (o *OneVsRest) Supports(term int) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		m := &o.machines[term]
		for k, position := range m.supports {
			if !yield(o.rows[position], m.coefficients[k]) {
				return
			}
		}
	}
}

// LogOdds turns one query's decision values, one per term, into log-odds, in place.
// They assume a prior of one half,
// and they always rise with the decision value.
func (o *OneVsRest) LogOdds(decisions []float32) {
	for term := range o.machines {
		s := o.machines[term].sigmoid
		decisions[term] = s.Slope*decisions[term] + s.Offset
	}
}

// Probabilities is [OneVsRest.LogOdds] followed by the logistic function.
func (o *OneVsRest) Probabilities(decisions []float32) {
	o.LogOdds(decisions)
	kernel.Sigmoid(decisions)
}

// Slope returns how far a term's log-odds rise with one unit of its decision value.
func (o *OneVsRest) Slope(term int) float32 { return o.machines[term].sigmoid.Slope }
