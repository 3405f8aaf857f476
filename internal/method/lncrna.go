package method

import (
	"rnago/internal/data/labels"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

// lncRNAScale is how much of what expression says of a protein is believed of a lncRNA.
// A few dozen curated lncRNAs are too few to fit it; docs/method.md says how it was chosen.
const lncRNAScale = 0.3

// fitLncRNAs starts each term at its rate among curated lncRNAs, and adds how far the SVMs put a
// lncRNA above the curated ones. An aspect in which no lncRNA is curated keeps the view's log-odds.
func (l *layeredViews) fitLncRNAs(terms *ontology.Subset, lncRNAs labels.Set) *scoring.Head {
	dag, view := l.in.Ontology, l.lncRNA
	head := scoring.Unadjusted(view, terms)
	for _, aspect := range labels.Aspects {
		curated := lncRNAs.InAspect(dag, aspect).Filter(view.Places)
		if len(curated) == 0 {
			continue
		}
		logOdds, means := kernel.NewMatrix(len(curated), len(view.Terms)), make([]float32, len(view.Terms))
		view.LogOdds(kernel.CopyRows(view.Vectors, curated.Nodes()), logOdds)
		for i := range logOdds.Rows {
			kernel.Axpy(1/float32(logOdds.Rows), logOdds.Row(i), means)
		}
		counts := curated.Counts(dag)
		for at, term := range terms.Terms() {
			if dag.Aspect(term) != aspect || dag.IsRoot(term) {
				continue
			}
			head.Offset[at] = logistic.Logit(labels.Blend(int(counts[term]), len(curated), l.proteinRates[term]))
			if column, ok := view.Column(term); ok {
				head.Scale[at] = lncRNAScale
				head.Offset[at] -= lncRNAScale * means[column]
			}
		}
	}
	return head
}
