package method

import (
	"math"
	"slices"

	"rnago/internal/kernel"
	"rnago/internal/labels"
	"rnago/internal/logistic"
	"rnago/internal/naming"
	"rnago/internal/scoring"
	"rnago/ontology"
)

// meanLogOdds returns the view's log-odds for an average lncRNA, from an even sample of them.
func meanLogOdds(view *scoring.View, kinds []naming.Kind) []float32 {
	const sampleSize = 500
	placed := slices.DeleteFunc(view.Placed(), func(node naming.Node) bool { return kinds[node] != naming.LncRNA })
	var sample []naming.Node
	for i := 0; i < len(placed); i += 1 + len(placed)/sampleSize {
		sample = append(sample, placed[i])
	}
	means := make([]float32, len(view.Terms))
	logOdds := view.LogOdds(scoring.Gather(view.Vectors, sample))
	for i := range sample {
		kernel.Axpy(1/float32(len(sample)), logOdds.Row(i), means)
	}
	return means
}

// fitLncRNAs moves the log-odds from the terms' rates among proteins to their rates among
// curated lncRNAs. An aspect in which no lncRNA is curated keeps the proteins' rates.
func (l *layeredViews) fitLncRNAs(terms *ontology.Subset, lncRNAs labels.Set) *scoring.Head {
	dag := l.in.Ontology
	head := scoring.Unadjusted(l.lncRNA, terms)
	for _, aspect := range labels.Aspects {
		curated := lncRNAs.InAspect(dag, aspect).Filter(l.lncRNA.Places)
		if len(curated) == 0 {
			continue
		}
		fit := lncRNAFit{layeredViews: l, curated: curated, counts: curated.Counts(dag)}
		for _, term := range terms.Terms() {
			if dag.Aspect(term) == aspect && !dag.IsRoot(term) {
				fit.terms = append(fit.terms, term)
			}
		}
		proteinWeight, w := fit.best()
		for _, term := range fit.terms {
			at, _ := terms.Index(term)
			head.Offset[at] = w[0] + w[1]*logistic.Logit(labels.Blend(int(fit.counts[term]), len(curated), l.proteinRates[term], proteinWeight))
			if column, ok := l.lncRNA.Column(term); ok {
				head.Scale[at] = w[2]
				head.Offset[at] -= w[2] * l.lncRNAMeans[column]
			}
		}
	}
	return head
}

// A lncRNAFit regresses one aspect's labels on an intercept, the term's rate among
// the other curated lncRNAs, and how far the SVM puts this lncRNA above the average one.
type lncRNAFit struct {
	*layeredViews
	curated labels.Set
	counts  []int32
	terms   []ontology.Term
}

// best returns as how many lncRNAs the proteins' rates should count, and the coefficients.
func (f lncRNAFit) best() (proteinWeight float32, coefficients []float32) {
	// A few dozen lncRNAs, each with many correlated terms, say less than their
	// likelihood claims. So the SVMs keep some of the say that proteins gave them.
	const (
		penalty     = 100
		leastWeight = 0.25
	)
	nodes := f.curated.Nodes()
	logOdds := f.lncRNA.LogOdds(scoring.Gather(f.lncRNA.Vectors, nodes))
	least := math.Inf(1)
	for _, weight := range []float32{3, 10, 30} {
		var cases logistic.Cases
		for _, term := range f.terms {
			column, hasSVM := f.lncRNA.Column(term)
			for i, node := range nodes {
				has, others := f.curated.Has(node, term), int(f.counts[term])
				if has {
					others--
				}
				x := [3]float32{1, logistic.Logit(labels.Blend(others, len(nodes)-1, f.proteinRates[term], weight))}
				if hasSVM {
					x[2] = logOdds.Row(i)[column] - f.lncRNAMeans[column]
				}
				cases.Add(x[:], has, 1)
			}
		}
		w := cases.Fit([]float32{0, 1, 1}, penalty)
		if loss := cases.Loss(w); loss < least {
			least, proteinWeight, coefficients = loss, weight, w
		}
	}
	coefficients[2] = max(coefficients[2], leastWeight)
	return proteinWeight, coefficients
}
