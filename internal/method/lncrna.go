package method

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

// calibrateLncRNAs starts each term at its rate among curated lncRNAs, and adds a part of how far the SVMs put a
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
		for i := range logOdds.Rows {
			kernel.Axpy(-1, means, logOdds.Row(i))
		}
		counts, proven := curated.Counts(dag), provenScale(dag, curated, space.Terms, logOdds, proteinRates)
		for at, term := range terms.Terms() {
			if dag.Aspect(term) != aspect || dag.IsRoot(term) {
				continue
			}
			scorer.Offset[at] = logistic.Logit(labels.Blend(int(counts[term]), len(curated), proteinRates[term]))
			if column, ok := space.Column(term); ok {
				scorer.Scale[at] = lncRNAScale(int(counts[term]), proven)
				scorer.Offset[at] -= scorer.Scale[at] * means[column]
			}
		}
	}
	return scorer
}

// lncRNAScale shrinks the SVMs' log-odds, which were learned on proteins. For a term that no curated lncRNA
// has, they are all there is to go by. The more carry it, the more it takes the scale that those have proven.
func lncRNAScale(carriers int, proven float32) float32 {
	const assumed = 0.3 // docs/method.md says how it was chosen
	return (assumed + proven*float32(carriers)) / float32(1+carriers)
}

// provenScale returns the lower 95% confidence limit, within 0 and 1, of the scale that predicts each curated lncRNA from the
// others. It takes one step of Fisher scoring from 0, and the error from the lncRNAs, since one's terms are not independent.
// The centred log-odds have a row for each lncRNA and a column for each of the terms.
func provenScale(dag *ontology.DAG, curated labels.Set, terms []ontology.Term, logOdds kernel.Matrix, proteinRates []float32) float32 {
	counts, slopes := curated.Counts(dag), make([]float64, len(curated))
	var information float64
	for i, node := range curated.Nodes() {
		for column, term := range terms {
			var carried float32
			if _, ok := slices.BinarySearch(curated[node], term); ok {
				carried = 1
			}
			others := int(counts[term]) - int(carried)
			if others == 0 {
				continue
			}
			fixed := lncRNAScale(others, 0)
			x := (lncRNAScale(others, 1) - fixed) * logOdds.Row(i)[column]
			p := logistic.Sigmoid(logistic.Logit(labels.Blend(others, len(curated)-1, proteinRates[term])) + fixed*logOdds.Row(i)[column])
			slopes[i], information = slopes[i]+float64((carried-p)*x), information+float64(p*(1-p)*x*x)
		}
	}
	if information == 0 {
		return 0
	}
	n := float64(len(slopes))
	mean, deviation := stat.MeanStdDev(slopes, nil)
	return float32(min(1, max(0, (n*mean-2*deviation*math.Sqrt(n))/information)))
}
