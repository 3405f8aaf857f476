package mirna

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/numeric/logistic"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Trainer holds the features that need no miRNA's labels, so that each fold can reuse them.
type Trainer struct {
	index        *targetIndex
	scores       map[naming.Node]*targetScores
	similarities map[naming.Node]similarity
	familyOf     func(naming.Node) int
	proteinRates []float32 // by term
}

// NewTrainer scores every miRNA's targets. It ignores tables.MiRNAs.
func NewTrainer(ctx context.Context, dag *ontology.DAG, space *scoring.FeatureSpace, tables Tables) (*Trainer, error) {
	predictor := newTargetPredictor(dag, space, defaults, Background{})
	scores, err := predictor.predictAll(ctx, tables.Targets)
	if err != nil {
		return nil, err
	}
	index := newTargetIndex(predictor, tables.Targets, tables.Proteins)
	return &Trainer{index, scores, index.compareAll(), tables.Family, tables.Proteins.Rates(dag)}, nil
}

// A fitted regression also scores the miRNAs that it was trained with.
type fitted struct {
	*Regression
	scores map[naming.Node]*targetScores
}

func (f fitted) logOdds(node naming.Node, out func() []float32) {
	if f.scores[node] != nil {
		f.score(f.query(node), out())
	}
}

func (f fitted) query(node naming.Node) *query {
	return f.newQuery(node, f.index.targets[node], f.scores[node])
}

// Fit learns from curated miRNAs how to score the given terms.
func (s *Trainer) Fit(ctx context.Context, terms *ontology.Subset, kinds []naming.Kind, miRNAs labels.Set) (model.Scorer, error) {
	predictor := s.index.predictor
	r := &Regression{dag: predictor.dag, terms: terms, predictor: predictor, index: s.index, similarities: s.similarities, familyOf: s.familyOf}
	r.Hyperparameters, r.Background = predictor.Hyperparameters, predictor.Background
	for _, term := range terms.Terms() {
		r.ProteinRates = append(r.ProteinRates, s.proteinRates[term])
	}
	for _, t := range s.index.targets {
		r.MostStrong, r.MostTargets = max(r.MostStrong, len(t.Strong)), max(r.MostTargets, len(t.Strong)+len(t.Weak))
	}
	for i, aspect := range labels.Aspects {
		r.aspects[i].curated = curatedIn(r.dag, aspect, miRNAs, s.index.targets)
		r.Aspects[i].TermCounts = countTerms(r.dag, terms, r.aspects[i].curated)
	}
	r.linkAspects()
	f := fitted{r, s.scores}
	return scorer{known: f, kinds: kinds, hasTables: true, regression: func() (*Regression, error) { return r, nil }}, parallel.For(ctx, len(r.aspects), func(i int) {
		a := &r.aspects[i]
		a.fit(a.collect(f, byCounts), byCounts)
		a.neighbors = newNeighbors(a)
		cases := a.collect(f, byTables)
		a.fit(cases, bySVMs)
		a.fit(cases, byTables)
	})
}

// collect returns the features and labels of the curated miRNAs, by group of terms.
// Each is described as if its family were not curated, as a held-out miRNA would be.
func (a *aspectRegression) collect(f fitted, d featureSet) *[2]logistic.Cases {
	// Negatives of the many terms that no miRNA has are subsampled, and weighted to make up for it.
	const thinning = 16
	var cases [2]logistic.Cases
	for i, node := range a.curated.Nodes() {
		q := a.newExtractor(f.query(node), d)
		for j, at := range a.positions {
			has, group, weight := a.curated.Has(node, f.terms.Terms()[at]), q.group(at), float32(1)
			if group == 0 && !has {
				if weight = thinning; (i+j)%thinning != 0 {
					continue
				}
			}
			x := q.features(at)
			cases[group].Add(x[:], has, weight)
		}
	}
	return &cases
}

func (a *aspectRegression) fit(cases *[2]logistic.Cases, d featureSet) {
	// The penalty shrinks the weights towards a prior, which matters with few curated miRNAs.
	const penalty = 10
	prior := features{termRate: 1, predicted: 0.5}
	for group := range cases {
		copy(a.Weights[d][group][:], cases[group].Fit(prior[:featuresUsed[d]], penalty))
	}
}
