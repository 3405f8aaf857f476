package query

import (
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// Notices.
const (
	noEvidence   = "no evidence: the RNA has no target, partner or co-expressed gene in the model, so it gets no scores"
	nothingApart = "nothing sets this RNA apart: no specific term scores higher than is typical with as much evidence; ask for all terms to see its scores"
	littleApart  = "little sets this RNA apart: these terms score higher than is typical with as much evidence, but below their base rates"
)

// An Annotation is what the model says about one RNA. Its curated annotations are those of the selected aspects.
type Annotation struct {
	RNA
	Terms  []ScoredTerm
	Notice string
}

// Annotate predicts the terms of a known RNA. For many RNAs a [Batch] is faster.
func (e *Engine) Annotate(node naming.Node, selected Selection) Annotation {
	return (&Batch{engine: e}).Annotate(node, selected)
}

// annotation describes the picked terms of an RNA, each given by its position and score.
func (e *Engine) annotation(rna RNA, picked []kernel.Ranked, selected Selection) Annotation {
	a := Annotation{RNA: rna, Terms: make([]ScoredTerm, len(picked))}
	for i, p := range picked {
		a.Terms[i] = e.scoredTerm(rna, int(p.Position()), p.Value())
	}
	a.Curated = slices.DeleteFunc(slices.Clone(rna.Curated), func(record labels.Annotation) bool {
		return !selected.Aspects.Has(e.model.Ontology.Aspect(record.Term))
	})
	switch {
	case rna.Evidence.None():
		a.Notice = noEvidence
	case selected.All:
	case len(a.Terms) == 0:
		a.Notice = nothingApart
	case !slices.ContainsFunc(a.Terms, func(t ScoredTerm) bool { return t.Lift() > 1 }):
		a.Notice = littleApart
	}
	return a
}
