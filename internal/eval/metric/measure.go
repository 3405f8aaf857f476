// Package metric says how well scores for ontology terms agree with the truth.
//
// Fmax, its weighted form and Smin are those of the CAFA challenges. Term AUC
// and matched AUC ask whether a method tells one case from another, which a
// list of frequent terms cannot. Every measure is taken on the cases and on
// bootstrap resamples of them at once, which gives intervals and paired comparisons.
package metric

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// Score is the type of a prediction's score. Models give float32. Scores read
// from text need float64 to meet a threshold exactly as they do in CAFA-evaluator.
type Score interface{ float32 | float64 }

// A Case is one RNA or protein with its true and predicted terms, both propagated.
type Case[S Score] struct {
	Family uint64 // cases of a family are resampled together
	Fold   int    // the AUCs compare only cases of one fold
	Truth  []ontology.Term
	Terms  []ontology.Term // those with a score; any other term scores 0
	Scores []S             // one for each of Terms
}

// A Scope says which terms count, and how much. Both slices are indexed by term.
type Scope struct {
	Counts  []bool
	Weights []float64 // for weighted Fmax and Smin
}

// NewScope counts the terms of one aspect. Nil weights weigh every term 1.
func NewScope(dag *ontology.DAG, aspect ontology.Aspect, keepRoots bool, weights []float64) Scope {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, dag.Len())
	}
	counts := make([]bool, dag.Len())
	for term := range ontology.Term(dag.Len()) {
		counts[term] = dag.Aspect(term) == aspect && (keepRoots || !dag.IsRoot(term))
	}
	return Scope{counts, weights}
}

// An Assessment holds every measure of one method on one set of cases.
type Assessment struct {
	Cases                    int // those with a true term in scope
	AUCTerms                 int // how many terms the AUCs average over
	Fmax, WeightedFmax, Smin Statistic
	TermAUC, MatchedAUC      Statistic // undefined if no term qualifies
	Best                     Point     // where Fmax is reached
	Curve                    []Point   // one point for each threshold
	Calibration              Calibration
	subsetFmax               []float64 // for the resampled t-test
}

// Assess measures the cases, with so many bootstrap resamples. Cases with no
// true term in scope are left out; if that is all of them, Cases is 0 and
// every statistic is undefined.
func Assess[S Score](ctx context.Context, scope Scope, cases []Case[S], resamples int) (*Assessment, error) {
	cases = within(scope, cases)
	a := &Assessment{Cases: len(cases)}
	if len(cases) == 0 {
		return a, nil
	}
	families := make([]uint64, len(cases))
	for i, c := range cases {
		families[i] = c.Family
	}
	samples := bootstrap(families, resamples)

	tallies, calibration := tallyCases(scope, cases)
	a.Calibration = calibration
	for i, sum := range sumTallies(tallies, samples) {
		if i == 0 {
			a.Best, a.Curve = sum.bestPoint(), sum.curve()
		}
		fmax, weighted, smin := sum.optima()
		a.Fmax, a.WeightedFmax, a.Smin = append(a.Fmax, fmax), append(a.WeightedFmax, weighted), append(a.Smin, smin)
	}
	for _, sum := range sumTallies(tallies, subsets(len(cases))) {
		a.subsetFmax = append(a.subsetFmax, sum.bestPoint().F())
	}
	var err error
	a.TermAUC, a.MatchedAUC, a.AUCTerms, err = aucs(ctx, len(scope.Counts), cases, samples)
	return a, err
}

// A Predictor sets row i of scores to the propagated scores of nodes[i] for its terms.
type Predictor interface {
	Terms() *ontology.Subset
	Predict(nodes []naming.Node, scores kernel.Matrix)
}

// ProcessFmax returns only a predictor's Fmax in biological process, or 0 if the truth has no such term.
func ProcessFmax(dag *ontology.DAG, p Predictor, truth labels.Set) float64 {
	nodes := truth.Nodes()
	cases, scores := make([]Case[float32], len(nodes)), kernel.NewMatrix(len(nodes), p.Terms().Len())
	p.Predict(nodes, scores)
	for i, node := range nodes {
		cases[i] = Case[float32]{Truth: truth.Of(node), Terms: p.Terms().Terms(), Scores: scores.Row(i)}
	}
	scope := NewScope(dag, ontology.BiologicalProcess, false, nil)
	cases = within(scope, cases)
	tallies, _ := tallyCases(scope, cases)
	return sumTallies(tallies, bootstrap(make([]uint64, len(cases)), 0))[0].bestPoint().F()
}

// within cuts each case's truth down to the scope and drops cases left with none.
func within[S Score](scope Scope, cases []Case[S]) []Case[S] {
	var kept []Case[S]
	for _, c := range cases {
		c.Truth = slices.DeleteFunc(slices.Clone(c.Truth), func(t ontology.Term) bool { return !scope.Counts[t] })
		if len(c.Truth) > 0 {
			kept = append(kept, c)
		}
	}
	return kept
}

// Mean averages assessments of one method, such as those of several splits.
// A family is drawn equally often into the same resample of each, so the
// mean's interval allows for the cases that they share. Assessments without
// cases are left out.
func Mean(assessments []*Assessment) *Assessment {
	all := slices.DeleteFunc(slices.Clone(assessments), func(a *Assessment) bool { return a.Cases == 0 })
	if len(all) == 0 {
		return &Assessment{}
	}
	average := func(of func(*Assessment) Statistic) Statistic {
		statistics := make([]Statistic, len(all))
		for i, a := range all {
			statistics[i] = of(a)
		}
		return meanStatistic(statistics)
	}
	mean := &Assessment{
		Fmax:         average(func(a *Assessment) Statistic { return a.Fmax }),
		WeightedFmax: average(func(a *Assessment) Statistic { return a.WeightedFmax }),
		Smin:         average(func(a *Assessment) Statistic { return a.Smin }),
		TermAUC:      average(func(a *Assessment) Statistic { return a.TermAUC }),
		MatchedAUC:   average(func(a *Assessment) Statistic { return a.MatchedAUC }),
		subsetFmax:   average(func(a *Assessment) Statistic { return a.subsetFmax }),
		Curve:        make([]Point, thresholdCount),
	}
	share := 1 / float64(len(all))
	for _, a := range all {
		mean.Cases += a.Cases
		mean.AUCTerms += a.AUCTerms
		mean.Best.add(a.Best, share)
		for i, p := range a.Curve {
			mean.Curve[i].add(p, share)
		}
		mean.Calibration.add(a.Calibration, share)
	}
	mean.Cases /= len(all)
	mean.AUCTerms /= len(all)
	return mean
}
