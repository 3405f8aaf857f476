package classifier

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// MaxRows bounds the training vectors, so that an index fits in 16 bits.
// Their Gram matrix takes 4·rows² bytes: 1 GiB for 16,384 and 16 GiB at this limit.
const MaxRows = 1 << 16

const (
	plattFolds = 5
	// plattExamples held-out values of each class are enough to fit a sigmoid; a large term needs only one fold for them.
	plattExamples = 150
)

// Options steer training. The same vectors, terms and options give the same model on any number of cores.
type Options struct {
	// C is the penalty and Gamma the kernel's γ. One that is 0 is chosen
	// by 10-fold cross-validation on a sample of the terms.
	C, Gamma float64
	// Seed decides, with a term's own positives, which examples the term is trained on.
	Seed uint64
	// MaxPerClass limits a term's positive examples. It gets as many negative ones.
	MaxPerClass int
	// MinNegatives gives a term with fewer positives this many negatives all the same.
	// Classes of unequal size are weighted to count alike.
	MinNegatives int
}

// DefaultOptions returns balanced samples of up to 1,500 a class, with C and γ left to cross-validation.
func DefaultOptions() Options { return Options{Seed: 1, MaxPerClass: 1500} }

// Validate reports the first option that is out of range.
func (o Options) Validate() error {
	const smallest, largest = 1e-9, 1e9
	usable := func(v float64) bool { return v == 0 || v >= smallest && v <= largest }
	switch {
	case !usable(o.C) || !usable(o.Gamma):
		return fmt.Errorf("C (%g) and gamma (%g) must be 0 or between %g and %g", o.C, o.Gamma, smallest, largest)
	case o.MaxPerClass < 1:
		return fmt.Errorf("the limit on examples per class (%d) must be at least 1", o.MaxPerClass)
	case o.MinNegatives < 0:
		return fmt.Errorf("the least number of negatives (%d) must not be negative", o.MinNegatives)
	}
	return nil
}

// Train trains one machine per term. positives[term] lists the rows of vectors
// that have the term, ascending; all other rows lack it.
func Train(ctx context.Context, vectors matrix.Dense, positives [][]int32, o Options) (*OneVsRest, error) {
	if err := cmp.Or(o.Validate(), checkExamples(vectors, positives)); err != nil {
		return nil, err
	}
	dataset := shuffledDataset(vectors, o.Seed)
	c, gamma, err := dataset.tune(ctx, positives, o)
	if err != nil {
		return nil, err
	}
	gram, release, err := kernel.BorrowMatrix(vectors.Rows, vectors.Rows)
	if err != nil {
		return nil, fmt.Errorf("no memory for the Gram matrix of %d vectors: %w", vectors.Rows, err)
	}
	defer release()
	if err := dataset.computeGram(ctx, gram, float32(gamma)); err != nil {
		return nil, err
	}

	machines, order := make([]machine, len(positives)), largestFirst(positives)
	stage := progress.Begin(ctx, "SVMs", len(positives))
	defer stage.End()
	err = parallel.Workers(ctx, len(order), func() func(int) {
		var solver solver
		return func(i int) {
			machines[order[i]] = solver.train(gram, dataset.draw(positives[order[i]], o), c)
			stage.Add(1)
		}
	})
	if err != nil {
		return nil, err
	}
	return newOneVsRest(c, dataset.shuffle, kernel.IntoCenters(dataset.vectors, float32(gamma)), nil, machines), nil
}

func checkExamples(vectors matrix.Dense, positives [][]int32) error {
	if vectors.Rows < 1 || vectors.Rows > MaxRows || vectors.Cols < 1 {
		return fmt.Errorf("cannot train on %d vectors of %d dimensions: need 1 to %d that are not empty", vectors.Rows, vectors.Cols, MaxRows)
	}
	for row := range vectors.Rows {
		if notFinite(kernel.Dot(vectors.Row(row), vectors.Row(row))) {
			return fmt.Errorf("training vector %d is not finite", row)
		}
	}
	for term, rows := range positives {
		if !ascendingBelow(rows, vectors.Rows) {
			return fmt.Errorf("the positives of term %d are not ascending rows below %d", term, vectors.Rows)
		}
	}
	return nil
}

// largestFirst orders the terms so that scratch memory is sized once and the cores finish together.
func largestFirst(positives [][]int32) []int {
	order := make([]int, len(positives))
	for term := range order {
		order[term] = term
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(len(positives[b]), len(positives[a])) })
	return order
}

// train fits a machine and its sigmoid. With only one class, the machine always predicts that class.
func (s *solver) train(gram matrix.Dense, examples sample, c float64) machine {
	if examples.positives == 0 || examples.negatives() == 0 {
		const certain = 10 // log-odds
		return machine{bias: examples.label(0), sigmoid: sigmoid{Slope: certain}}
	}
	s.load(gram, examples)
	values := s.crossValidate(c, plattFolds, plattExamples)
	s.solve(finalTolerance)

	var supporting []int
	for i, beta := range s.beta {
		if beta != 0 {
			supporting = append(supporting, i)
		}
	}
	slices.SortFunc(supporting, func(i, j int) int { return cmp.Compare(examples.positions[i], examples.positions[j]) })
	m := machine{supports: make([]uint16, len(supporting)), coefficients: make([]float32, len(supporting)), bias: s.bias()}
	for k, i := range supporting {
		m.supports[k], m.coefficients[k] = uint16(examples.positions[i]), s.beta[i]
	}
	m.sigmoid, _ = values.fit()
	return m
}

func ascendingBelow(indices []int32, limit int) bool {
	previous := int32(-1)
	for _, i := range indices {
		if i <= previous {
			return false
		}
		previous = i
	}
	return int(previous) < limit
}

func notFinite(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }
