package classifier

import (
	"math"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

const (
	// Tolerance is LIBSVM's default stopping tolerance, within which decision values are of the optimum in practice.
	Tolerance = 1e-3
	// finalTolerance is the largest violation of optimality left in a trained machine.
	// It is tighter, since values between the examples can be off by a few times as much.
	finalTolerance = Tolerance / 4
	// foldTolerance serves for machines that only supply held-out values to a sigmoid.
	foldTolerance = 0.1
	// maxStepsPerExample ends a search that rounding keeps from converging. A usual one takes about 1.
	maxStepsPerExample = 1000
)

var minusInf = float32(math.Inf(-1))

// A solver solves the dual of the C-SVM in signed coefficients β = y·α:
//
//	maximise   yᵀβ - βᵀKβ/2
//	subject to Σβ = 0,  0 ≤ β ≤ C₊ where y = +1,  -C₋ ≤ β ≤ 0 where y = -1
//
// by sequential minimal optimisation with second-order selection of the pair: WSS 2 in Fan, Chen and
// Lin, JMLR 6 (2005). The kernel's diagonal is 1. One solver serves many samples in turn.
type solver struct {
	sample       sample
	gram         matrix.Dense
	upper, lower float32 // C₊ and -C₋
	beta         []float32
	// gradient is y - Kβ. It is kept for held-out examples too, which gives their decision values.
	gradient []float32
	// up and down are 0 where a coefficient may move that way (the sets I_up and I_low), and -Inf elsewhere.
	up, down []float32
}

// load sets up the problem for a sample with both classes, whose positions index gram.
func (s *solver) load(gram matrix.Dense, examples sample) {
	n := len(examples.positions)
	width := (n + kernel.SMOLanes - 1) / kernel.SMOLanes * kernel.SMOLanes
	// An odd number of cache lines to a row keeps a column from crowding into a few cache sets.
	const line = 16
	stride := ((width+line-1)/line | 1) * line
	s.sample = examples
	s.gram = matrix.Dense{Rows: n, Cols: width, Stride: stride, Data: resize(s.gram.Data, n*stride)}
	pickGram(s.gram, gram, examples.positions)
	s.beta, s.gradient, s.up, s.down = resize(s.beta, n), resize(s.gradient, width), resize(s.up, width), resize(s.down, width)
}

// resize returns n values of no particular content, reusing the array if it is large enough.
func resize(values []float32, n int) []float32 {
	if cap(values) < n {
		return kernel.NewMatrix(1, n).Data
	}
	return values[:n]
}

// restart zeroes the coefficients and sets the penalty, weighted so that the two classes count alike.
func (s *solver) restart(c float64) {
	half := c * float64(len(s.beta)) / 2
	s.upper, s.lower = float32(half/float64(s.sample.positives)), float32(-half/float64(s.sample.negatives()))
	clear(s.beta)
	for i := range s.gradient {
		s.gradient[i] = s.sample.label(i)
		s.holdOut(i)
	}
	s.releaseHeldOut()
}

// holdOut keeps an example, whose coefficient must be 0, out of the problem.
func (s *solver) holdOut(i int) { s.up[i], s.down[i] = minusInf, minusInf }

// releaseHeldOut ends every hold-out. The coefficients stay feasible, so solving can go on from them.
func (s *solver) releaseHeldOut() {
	for i, beta := range s.beta {
		s.set(i, beta)
	}
}

func (s *solver) bounds(i int) (lower, upper float32) {
	if i < s.sample.positives {
		return 0, s.upper
	}
	return s.lower, 0
}

// set moves a coefficient, snapping it to a bound that it misses only by rounding.
func (s *solver) set(i int, beta float32) {
	lower, upper := s.bounds(i)
	slack := (upper - lower) * 1e-6
	s.beta[i], s.up[i], s.down[i] = beta, 0, 0
	if beta >= upper-slack {
		s.beta[i], s.up[i] = upper, minusInf
	} else if beta <= lower+slack {
		s.beta[i], s.down[i] = lower, minusInf
	}
}

func (s *solver) solve(tolerance float32) {
	i := kernel.StepAndSelect(s.gradient, s.gradient, s.gradient, s.up, 0)
	for steps := maxStepsPerExample * len(s.beta); i >= 0 && steps > 0; steps-- {
		rowI := s.gram.Row(i)
		// Only a pair that is beyond the tolerance may be chosen. Otherwise two coinciding
		// vectors, whose gradients differ by rounding, can look best at every step for ever.
		j := kernel.SelectPartner(s.gradient, rowI, s.down, s.gradient[i]-tolerance)
		if j < 0 {
			return
		}
		_, upper := s.bounds(i)
		lower, _ := s.bounds(j)
		curvature := 2 * max(1-rowI[j], kernel.MinCurvature)
		step := min((s.gradient[i]-s.gradient[j])/curvature, upper-s.beta[i], s.beta[j]-lower)
		s.set(i, s.beta[i]+step)
		s.set(j, s.beta[j]-step)
		i = kernel.StepAndSelect(s.gradient, rowI, s.gram.Row(j), s.up, step)
	}
}

// bias is the mean gradient of the free coefficients or, if there are none,
// the middle of the range that the others allow.
func (s *solver) bias() float32 {
	var sum, free float64
	atLeast, atMost := minusInf, -minusInf
	for i, g := range s.gradient[:len(s.beta)] {
		switch canRise, canFall := s.up[i] == 0, s.down[i] == 0; {
		case canRise && canFall:
			sum += float64(g)
			free++
		case canRise:
			atLeast = max(atLeast, g)
		case canFall:
			atMost = min(atMost, g)
		}
	}
	if free > 0 {
		return float32(sum / free)
	}
	return (atLeast + atMost) / 2
}

// crossValidate cuts the sample into folds, or fewer if a class is smaller than that. For one fold after
// another it solves without the fold and records the fold's decision values, until it has enough of each class.
// It leaves the last fold's coefficients in place, a good start for solving the whole sample.
func (s *solver) crossValidate(c float64, folds, enough int) heldOut {
	var values heldOut
	folds = min(folds, s.sample.positives, s.sample.negatives())
	if folds < 2 {
		s.restart(c)
		return values
	}
	for fold := 0; fold < folds && min(len(values.positives), len(values.negatives)) < enough; fold++ {
		s.restart(c)
		for i := range s.beta {
			if s.sample.fold(i, folds) == fold {
				s.holdOut(i)
			}
		}
		s.solve(foldTolerance)
		bias := s.bias()
		for i := range s.beta {
			if s.sample.fold(i, folds) == fold {
				label := s.sample.label(i)
				values.add(label, label-s.gradient[i]+bias)
			}
		}
	}
	s.releaseHeldOut()
	return values
}
