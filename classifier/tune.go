package classifier

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

const (
	tuningFolds    = 10
	tuningTerms    = 48
	tuningPerClass = 150
)

// The grid. Widths are γ times the mean squared distance between vectors, so they suit any scale.
var (
	penalties = []float64{0.3, 1, 3, 10}
	widths    = []float64{0.5, 1, 2, 4, 8}
)

// tune fills in whichever of C and γ is zero in o, with the values that give a
// sample of the terms the least cross-entropy under cross-validation.
func (s *dataset) tune(ctx context.Context, positives [][]int32, o Options) (c, gamma float64, err error) {
	cs, gammas := []float64{o.C}, []float64{o.Gamma}
	if o.C == 0 {
		cs = penalties
	}
	if o.Gamma == 0 {
		const coincident = 1e-6
		gammas = slices.Clone(widths)
		spread := max(s.meanSquaredDistance(), coincident)
		for i := range gammas {
			gammas[i] /= spread
		}
	}
	if len(cs)*len(gammas) == 1 {
		return o.C, o.Gamma, nil
	}

	samples := s.tuningSamples(positives, o)
	stage := progress.Begin(ctx, "choosing C and gamma", len(samples))
	defer stage.End()
	losses := make([][]float64, len(samples))
	err = parallel.For(ctx, len(samples), func(i int) {
		losses[i] = s.gridLosses(samples[i], cs, gammas)
		stage.Add(1)
	})
	totals := make([]float64, len(cs)*len(gammas))
	for _, grid := range losses {
		for point, loss := range grid {
			totals[point] += loss
		}
	}
	best := slices.Index(totals, slices.Min(totals))
	return cs[best%len(cs)], gammas[best/len(cs)], err
}

func (s *dataset) tuningSamples(positives [][]int32, o Options) []sample {
	o.MaxPerClass = min(o.MaxPerClass, tuningPerClass)
	var samples []sample
	for _, term := range rand.New(rand.NewPCG(o.Seed, 1)).Perm(len(positives)) {
		if drawn := s.draw(positives[term], o); min(drawn.positives, drawn.negatives()) >= 2 {
			samples = append(samples, drawn)
		}
		if len(samples) == tuningTerms {
			break
		}
	}
	return samples
}

// gridLosses returns a sample's cross-validated loss for each γ and, within it, each C.
func (s *dataset) gridLosses(examples sample, cs, gammas []float64) []float64 {
	size := len(examples.positions)
	all := make([]int32, size)
	for i := range all {
		all[i] = int32(i)
	}
	local := newDataset(s.vectors, examples.positions)
	gram := kernel.NewMatrix(size, size)
	var solver solver
	var losses []float64
	for _, gamma := range gammas {
		local.fillGram(gram, float32(gamma), 0, size)
		solver.load(gram, sample{positions: all, positives: examples.positives})
		for _, c := range cs {
			values := solver.crossValidate(c, tuningFolds, math.MaxInt)
			_, loss := values.fit()
			losses = append(losses, loss)
		}
	}
	return losses
}
