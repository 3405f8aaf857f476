package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"gonum.org/v1/gonum/interp"

	"rnago/classifier"
	"rnago/internal/numeric/kernel"
)

// A sampledTerm is a balanced training set that both sides train on, and the peer's results for it.
type sampledTerm struct {
	term int
	rows []int32 // positives, then as many negatives

	Train, TrainOnGram, Answer float64 // seconds
	// By held-out protein. Optimum has the decision values of LIBSVM run to a far smaller tolerance.
	Decisions, Optimum, Probabilities []float32
}

func compareSVMs(ctx context.Context, r *harness) ([]row, error) {
	task, err := newSVMTask(ctx, r)
	if err != nil {
		return nil, err
	}
	// Both sides then use the C and γ that this first run chooses.
	svms, err := classifier.Train(ctx, task.vectors, task.positives, classifier.DefaultOptions())
	if err != nil {
		return nil, err
	}
	o := classifier.DefaultOptions()
	o.C, o.Gamma = svms.C(), svms.Gamma()
	training, err := fastest(2, func() error {
		_, err := classifier.Train(ctx, task.vectors, task.positives, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	answer := medianQueryTime(svms, task.queries)

	peer := struct {
		Gram  float64
		Terms []sampledTerm
	}{Terms: task.sampleAcrossSizes(o.MaxPerClass)}
	if err := task.save(r, peer.Terms); err != nil {
		return nil, err
	}
	err = r.python(ctx, "svm.py", &peer, fmt.Sprint(task.vectors.Cols), fmt.Sprint(o.C), fmt.Sprint(o.Gamma), fmt.Sprint(len(peer.Terms)))
	if err != nil {
		return nil, err
	}
	quality, equal, err := task.agreement(ctx, peer.Terms, o)
	if err != nil {
		return nil, err
	}

	// The peer's training is credited with a perfect spread over the cores. Each side answers on one.
	cores := time.Duration(runtime.GOMAXPROCS(0))
	allTerms := func(cost func(sampledTerm) float64) time.Duration { return task.extrapolate(peer.Terms, cost) }
	work := fmt.Sprintf("%d terms' SVMs with probabilities, %d proteins, %d dimensions", svms.Len(), svms.Rows(), svms.Dimensions())
	return []row{
		{
			work: work, peer: "LIBSVM through scikit-learn", target: 30, quality: quality, equallyGood: equal,
			ours: training, theirs: allTerms(func(t sampledTerm) float64 { return t.Train }) / cores,
		},
		{
			work: "The same", peer: "LIBSVM given one Gram matrix for all terms", target: 2, quality: "as above", equallyGood: equal,
			ours: training, theirs: seconds(peer.Gram) + allTerms(func(t sampledTerm) float64 { return t.TrainOnGram })/cores,
		},
		{
			work: "An RNA's first answer, all those terms", peer: "LIBSVM's predict, term by term", target: 100, quality: "as above", equallyGood: equal,
			ours: answer, theirs: allTerms(func(t sampledTerm) float64 { return t.Answer }),
		},
	}, nil
}

// medianQueryTime times single queries, from vector to probabilities.
func medianQueryTime(svms *classifier.OneVsRest, queries kernel.Matrix) time.Duration {
	scores := kernel.NewMatrix(1, svms.Len())
	times := make([]time.Duration, min(300, queries.Rows))
	for i := range times {
		start := time.Now()
		svms.Decide(queries.Slice(i, i+1), scores)
		svms.Probabilities(scores.Data)
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// sampleAcrossSizes takes terms whose sizes rise by steps of at least a third, up to the largest training set.
func (t *svmTask) sampleAcrossSizes(maxPerClass int) (sample []sampledTerm) {
	random := rand.New(rand.NewPCG(1, 1))
	terms := random.Perm(len(t.positives))
	slices.SortStableFunc(terms, func(a, b int) int { return len(t.positives[a]) - len(t.positives[b]) })
	next := 0
	for _, term := range terms {
		size := min(len(t.positives[term]), t.vectors.Rows-len(t.positives[term]), maxPerClass)
		if size < next {
			continue
		}
		var positives, negatives []int32
		for _, row := range random.Perm(t.vectors.Rows) {
			if _, has := slices.BinarySearch(t.positives[term], int32(row)); has {
				positives = append(positives, int32(row))
			} else {
				negatives = append(negatives, int32(row))
			}
		}
		sample = append(sample, sampledTerm{term: term, rows: slices.Concat(positives[:size], negatives[:size])})
		if size == maxPerClass {
			break
		}
		next = min(size+size/3, maxPerClass)
	}
	return sample
}

// extrapolate sums a cost over all terms, interpolating between the sampled sizes on logarithmic axes.
func (t *svmTask) extrapolate(sample []sampledTerm, cost func(sampledTerm) float64) time.Duration {
	var sizes, costs []float64
	for _, s := range sample {
		sizes, costs = append(sizes, math.Log(float64(len(s.rows)/2))), append(costs, math.Log(cost(s)))
	}
	var curve interp.PiecewiseLinear // level beyond the last size, as the training sets are
	_ = curve.Fit(sizes, costs)      // documented to return nil
	var total float64
	for _, rows := range t.positives {
		total += math.Exp(curve.Predict(math.Log(float64(len(rows)))))
	}
	return seconds(total)
}
