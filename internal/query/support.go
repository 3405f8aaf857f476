package query

import (
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/model"
	"rnago/ontology"
)

// A Reason says in a few words what supports a term.
type Reason struct {
	Kind  support.Kind
	Text  string   // such as "expressed in liver with APOA1, APOC3"
	Genes []string // those that the text names
}

// A profile is one RNA's support. In a model without support it is nil.
type profile struct {
	support.Summary
	levels support.Levels
	scores []float32              // of the predictions, if the model stores them
	values func() []support.Value // for all terms
}

// profile returns a row of the model's support.
func (e *Engine) profile(row int) *profile {
	m := e.model
	if !m.HasSupport() {
		return nil
	}
	summaries := model.SupportSummaries.Must(m)
	return &profile{summaries.Summary(row), summaries.Levels, m.ListedScores(row), func() []support.Value { return model.SupportTable.Must(m).Values(row) }}
}

// canHaveSupport reports whether support is measured for the term itself.
func (e *Engine) canHaveSupport(t ontology.Term) bool {
	_, found := slices.BinarySearch(model.SupportSummaries.Must(e.model).Terms(), t)
	return found
}

// supportByPosition returns the support of all scored terms. A term that
// is too broad to have its own takes that of its best descendant.
func (e *Engine) supportByPosition(p *profile) []float32 {
	terms, values := e.model.Terms(), p.values()
	all := make([]float32, terms.Len())
	for _, v := range values {
		position, _ := terms.Index(v.Term)
		all[position] = v.Support
	}
	terms.Propagate(all)
	for position, inherited := range all {
		if t := terms.Terms()[position]; inherited > 0 && e.canHaveSupport(t) {
			all[position] = support.Of(values, t)
		}
	}
	return all
}

// setSupport gives a term its support and confidence and, if it is among the predictions, their reasons.
func (e *Engine) setSupport(t *ScoredTerm, p *profile, value float32) {
	t.Support, t.Confidence = value, p.levels.Confidence(value, p.Chance)
	if i := slices.IndexFunc(p.Predictions, func(listed support.Prediction) bool { return listed.Term == t.Term }); i >= 0 {
		t.Reasons = e.inWords(p.Predictions[i].Reasons)
	}
}

func (e *Engine) inWords(reasons []support.Reason) []Reason {
	worded := make([]Reason, len(reasons))
	for i, r := range reasons {
		genes := e.names(r.Genes)
		worded[i] = Reason{r.Kind, strings.TrimSpace(r.Phrase + " " + strings.Join(genes, ", ")), genes}
	}
	return worded
}

// borrowReasons finds reasons for a term that has support but is not among the predictions. A model keeps
// only the genes behind those, so it takes the ones that carry this term too, and all that speak for a term below it.
func (e *Engine) borrowReasons(p *profile, t ontology.Term) []Reason {
	const maxGenes = 3
	scorer := model.SupportScorer.Must(e.model)
	var borrowed []support.Reason
	for _, listed := range p.Predictions {
		below := isUnder(e.model.Ontology, listed.Term, t)
		for _, r := range listed.Reasons {
			genes := slices.DeleteFunc(slices.Clone(r.Genes), func(gene naming.Node) bool { return !below && !scorer.Carries(gene, t) })
			if len(genes) == 0 && !below {
				continue
			}
			i := slices.IndexFunc(borrowed, func(held support.Reason) bool { return held.Phrase == r.Phrase })
			if i < 0 {
				i, borrowed = len(borrowed), append(borrowed, support.Reason{Kind: r.Kind, Phrase: r.Phrase})
			}
			for _, gene := range genes {
				if held := &borrowed[i].Genes; len(*held) < maxGenes && !slices.Contains(*held, gene) {
					*held = append(*held, gene)
				}
			}
		}
	}
	return e.inWords(borrowed[:min(len(borrowed), 3)])
}

// supportWithReasons is [Engine.setSupport] for a term that was asked about by name.
func (e *Engine) supportWithReasons(t *ScoredTerm, p *profile, value float32) {
	if e.setSupport(t, p, value); t.Reasons == nil && t.Confidence > support.None {
		t.Reasons = e.borrowReasons(p, t.Term)
	}
}
