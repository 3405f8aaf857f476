package eval

import (
	"context"
	"fmt"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/eval/metric"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

// A prediction is a held-out node's scores beside its truth.
type prediction struct {
	node naming.Node
	metric.Case[float32]
}

// A visitor receives the predictions for one split.
type visitor func(split, []prediction) error

// input builds the data set variant's network. No label is within its reach.
func (w dataVariant) input(ctx context.Context, network Network, settings method.Settings) (*method.Input, error) {
	data := w.data
	if len(w.standIns) > 0 {
		data = disguise(data, w.standIns)
	}
	return method.NewInput(ctx, network.evidence(data), settings)
}

// predict runs the method on every split of the data set variant, embedding only once.
func (w dataVariant) predict(ctx context.Context, in *method.Input, c Variant, settings method.Settings, visit visitor) error {
	if c.Dimensions != 0 {
		settings.SetDimensions(c.Dimensions)
	}
	embedded, err := lookup(c.Method)(ctx, in, settings)
	if err != nil {
		return err
	}
	for _, t := range w.trials {
		learned, err := embedded.LearnProteins(ctx, t.proteins)
		if err != nil {
			return err
		}
		if err := t.predict(ctx, in, c, learned, visit); err != nil {
			return err
		}
	}
	return nil
}

func (t trial) predict(ctx context.Context, in *method.Input, c Variant, learned method.Learned, visit visitor) error {
	stage := progress.Begin(ctx, fmt.Sprintf("test %s", c), len(t.splits))
	defer stage.End()
	ctx = progress.With(ctx, nil)
	for _, s := range t.splits {
		predictions, err := s.predict(ctx, in, learned)
		if err != nil {
			return fmt.Errorf("%s benchmark: %w", s.benchmark, err)
		}
		if err := visit(s, predictions); err != nil {
			return err
		}
		stage.Add(1)
	}
	return nil
}

// predict returns the predictions of all folds in order of node.
func (s split) predict(ctx context.Context, in *method.Input, learned method.Learned) ([]prediction, error) {
	byFold := make([][]prediction, len(s.folds))
	err := parallel.Try(ctx, len(s.folds), func(i int) (err error) {
		byFold[i], err = s.predictFold(ctx, in, learned, i)
		return err
	})
	predictions := slices.Concat(byFold...)
	slices.SortFunc(predictions, func(a, b prediction) int { return int(a.node - b.node) })
	return predictions, err
}

func (s split) predictFold(ctx context.Context, in *method.Input, learned method.Learned, i int) ([]prediction, error) {
	const batch = 64
	f := s.folds[i]
	predictor, err := learned.LearnRNAs(ctx, f.rnas)
	if err != nil {
		return nil, err
	}
	terms := predictor.Terms().Terms()
	scores := kernel.NewMatrix(len(f.test), len(terms))
	predictions := make([]prediction, len(f.test))
	for row, node := range f.test {
		predictions[row] = prediction{node, metric.Case[float32]{
			Family: uint64(in.Families[node]),
			// Telling a miRNA from a lncRNA in a mixed test set earns no AUC.
			Fold:  i + foldCount*int(in.Kinds[node]),
			Truth: s.truth.Of(node), Terms: terms, Scores: scores.Row(row),
		}}
	}
	return predictions, parallel.Blocks(ctx, len(f.test), batch, func(lo, hi int) { predictor.Predict(f.test[lo:hi], scores.Slice(lo, hi)) })
}

func casesOf(predictions []prediction) []metric.Case[float32] {
	cases := make([]metric.Case[float32], len(predictions))
	for i, p := range predictions {
		cases[i] = p.Case
	}
	return cases
}
