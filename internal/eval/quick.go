package eval

import (
	"context"
	"fmt"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/eval/metric"
	"rnago/internal/method"
	"rnago/internal/method/baseline"
	"rnago/internal/model"
	"rnago/ontology"
)

// Quick cross-validates a method that has learned from all proteins, and the
// baselines, on the miRNA and lncRNA benchmarks. It measures biological
// process only, on one split, and gives the same figures as [Run] with that
// seed. An AUC for which no term qualifies is 0.
func Quick(ctx context.Context, in *method.Input, learned method.Learned, proteins, rnas labels.Set, name method.Name, seed uint64) ([]model.Figure, error) {
	known := curated{proteins, rnas, in.Kinds, func(n naming.Node) int { return in.Families[n] }}
	t := trial{proteins, []split{known.crossValidation(MiRNA, seed), known.crossValidation(LncRNA, seed)}}
	scope := metric.NewScope(in.Ontology, ontology.BiologicalProcess, false, nil)

	var figures []model.Figure
	record := func(name method.Name) visitor {
		return func(s split, predictions []prediction) error {
			a, err := metric.Assess(ctx, scope, casesOf(predictions), metric.DefaultResamples)
			if err != nil || a.Cases == 0 {
				return err
			}
			f := figuresOf(a)
			figures = append(figures, model.Figure{
				Benchmark: string(s.benchmark), Method: string(name), Cases: f.Cases,
				Fmax: f.Fmax.Value, FmaxLow: f.Fmax.Low, FmaxHigh: f.Fmax.High,
				TermAUC: valueOrZero(f.TermAUC), MatchedAUC: valueOrZero(f.MatchedAUC),
			})
			return nil
		}
	}
	if err := t.predict(ctx, in, Variant{Method: name, Network: Full}, learned, record(name)); err != nil {
		return nil, err
	}
	for _, baseline := range baseline.Baselines {
		c := Variant{Method: baseline, Network: Full}
		if err := (dataVariant{trials: []trial{t}}).predict(ctx, in, c, method.DefaultSettings(), record(baseline)); err != nil {
			return nil, fmt.Errorf("%s: %w", baseline, err)
		}
	}
	return figures, nil
}

func valueOrZero(e *metric.Estimate) float64 {
	if e == nil {
		return 0
	}
	return e.Value
}
