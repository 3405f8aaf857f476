// Package eval measures methods on labels that were held out from them,
// always beside the frequency baselines.
//
// A method sees labels only as the arguments of its two learning stages, so
// what a fold withholds there is out of its reach.
package eval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/source"
	"rnago/internal/eval/metric"
	"rnago/internal/eval/role"
	"rnago/internal/method"
)

// Run carries out the plan.
func Run(ctx context.Context, data *source.Dataset, plan Plan) (*Results, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	settings, err := json.Marshal(plan.Settings)
	if err != nil {
		return nil, err
	}
	known := newCurated(data, data.Annotations)
	if len(known.proteins) == 0 {
		return nil, errors.New("the sources annotate no protein")
	}
	r := &run{
		plan: plan, data: data, known: known,
		weights: metric.Accretion(data.Ontology, maps.Values(known.proteins)),
		results: Results{Format: resultsFormat, GORelease: data.Ontology.Release(), Sources: data.Reports, Settings: settings},
	}
	for _, network := range plan.Networks {
		if err := r.onNetwork(ctx, network); err != nil {
			return nil, err
		}
	}
	if slices.Contains(plan.Benchmarks, Role) && slices.Contains(plan.Methods, method.Default) {
		in, err := method.NewInput(ctx, data, plan.Settings)
		if err == nil {
			r.results.Roles, err = role.Evaluate(ctx, data, in, known.proteins, plan.RoleSets, plan.Seeds[0])
		}
		if err != nil {
			return nil, err
		}
	}
	if len(r.entries) == 0 && len(r.results.Studies) == 0 && r.results.Roles == nil {
		return nil, errors.New("nothing to evaluate: the chosen benchmarks have no annotated cases in the chosen networks")
	}
	r.results.Rows = rowsOf(r.entries)
	r.results.Notes = r.notes()
	return &r.results, nil
}

type run struct {
	plan    Plan
	data    *source.Dataset
	known   curated
	weights []float64
	entries []*entry
	results Results
}

func (r *run) onNetwork(ctx context.Context, network Network) error {
	dataVariants, err := r.plan.dataVariants(r.data, r.known, network)
	if err != nil {
		return err
	}
	for _, w := range dataVariants {
		in, err := w.input(ctx, network, r.plan.Settings)
		if err != nil {
			return err
		}
		for _, c := range r.plan.variants(network) {
			err := w.predict(ctx, in, c, r.plan.Settings, func(s split, predictions []prediction) error {
				return r.record(ctx, c, s, predictions)
			})
			if err != nil {
				return fmt.Errorf("%s: %w", c, err)
			}
		}
	}
	return nil
}

func (r *run) record(ctx context.Context, c Variant, s split, predictions []prediction) error {
	if s.benchmark == caseStudy {
		for _, p := range predictions {
			r.results.Studies = append(r.results.Studies, newStudy(r.data, c, p))
		}
		return nil
	}
	dag, cases := r.data.Ontology, casesOf(predictions)
	for _, aspect := range labels.Aspects {
		assessment, err := metric.Assess(ctx, metric.NewScope(dag, aspect, false, r.weights), cases, r.plan.Resamples)
		if err != nil {
			return err
		}
		if assessment.Cases == 0 {
			continue
		}
		key := Key{s.benchmark, dag.AspectName(aspect), c}
		i := slices.IndexFunc(r.entries, func(e *entry) bool { return e.Key == key })
		if i < 0 {
			i, r.entries = len(r.entries), append(r.entries, &entry{Key: key})
		}
		r.entries[i].seeds = append(r.entries[i].seeds, s.seed)
		r.entries[i].assessments = append(r.entries[i].assessments, assessment)
	}
	return nil
}

// notes says what was asked for and could not be measured.
func (r *run) notes() (notes []string) {
	for _, benchmark := range r.plan.Benchmarks {
		if benchmark == Role {
			if r.results.Roles == nil {
				notes = append(notes, "The role benchmark measures support, which only the default method has.")
			}
		} else if !slices.ContainsFunc(r.entries, func(e *entry) bool { return e.Benchmark == benchmark }) {
			notes = append(notes, fmt.Sprintf("The %s benchmark has no annotated cases in the chosen networks.", benchmark))
		}
	}
	if set := r.plan.TestSet; set != nil {
		notes = append(notes, set.notes...)
		notes = append(notes, fmt.Sprintf("Outside the test set and its families, %d annotated RNAs were left to train on.",
			len(r.known.holdOut(set.labels.Nodes()).rnas)))
	}
	return notes
}
