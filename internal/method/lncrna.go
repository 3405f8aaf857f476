package method

import (
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

// lncRNAScale shrinks the SVMs' log-odds, which were learned on proteins.
// A few dozen curated lncRNAs are too few to fit it; docs/method.md says how it was chosen.
const lncRNAScale = 0.3

// calibrateLncRNAs starts each term at its rate among curated lncRNAs, and adds how far the SVMs put a
// lncRNA above the curated ones. An aspect in which no lncRNA is curated keeps the space's log-odds.
func calibrateLncRNAs(dag *ontology.DAG, space *scoring.FeatureSpace, terms *ontology.Subset, proteinRates []float32, lncRNAs labels.Set) *scoring.Scorer {
	scorer := scoring.Uncalibrated(space, terms)
	scorer.ByExpression = true
	for _, aspect := range labels.Aspects {
		curated := lncRNAs.InAspect(dag, aspect).Filter(space.Places)
		if len(curated) == 0 {
			continue
		}
		logOdds, means := kernel.NewMatrix(len(curated), len(space.Terms)), make([]float32, len(space.Terms))
		space.LogOdds(space.Vectors(curated.Nodes()...), logOdds)
		for i := range logOdds.Rows {
			kernel.Axpy(1/float32(logOdds.Rows), logOdds.Row(i), means)
		}
		counts := curated.Counts(dag)
		for at, term := range terms.Terms() {
			if dag.Aspect(term) != aspect || dag.IsRoot(term) {
				continue
			}
			scorer.Offset[at] = logistic.Logit(labels.Blend(int(counts[term]), len(curated), proteinRates[term]))
			if column, ok := space.Column(term); ok {
				scorer.Scale[at] = lncRNAScale
				scorer.Offset[at] -= lncRNAScale * means[column]
			}
		}
	}
	return scorer
}
