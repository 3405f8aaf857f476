package query

import (
	"slices"
	"strings"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
)

// Notices.
const (
	noEvidence   = "no evidence: the RNA has no target, partner, neighbouring or co-expressed gene in the model, so it gets no scores"
	noPrediction = "no prediction: this RNA's evidence points to no process more than chance would"
	onlyHints    = "no prediction beats chance: shuffled evidence gives terms as strong as these, so take them as hints"
	noneSelected = "no prediction reaches the lowest score asked for"
	modelByScore = "listed by score, which follows curators' interests: this model has no support; retrain it with the default method"
	aspectsScore = "listed by score, which follows curators' interests: only biological processes have support"
	nothingApart = "nothing sets this RNA apart: no specific term scores higher than is typical with as much evidence; ask for all terms to see its scores"
	littleApart  = "little sets this RNA apart: these terms score higher than is typical with as much evidence, but below their base rates"
)

// An Annotation is what the model says about one RNA. Its curated annotations are those of the selected aspects.
type Annotation struct {
	RNA
	Known   []KnownTerm
	Context string // where it is expressed and where it lies
	Terms   []ScoredTerm
	Notice  string
}

// Annotate predicts the terms of a known RNA. For many RNAs a [Batch] is faster.
func (e *Engine) Annotate(node naming.Node, selected Selection) Annotation {
	return (&Batch{engine: e}).Annotate(node, selected)
}

// bySupport reports whether the selection is a short list of predictions.
func (e *Engine) bySupport(selected Selection) bool {
	return e.model.HasSupport() && !selected.All && selected.Aspects.hasProcess()
}

// needsScores reports whether a known RNA must be scored, or the scores stored with its predictions will do.
func (e *Engine) needsScores(selected Selection) bool {
	return !e.bySupport(selected) || selected.Ancestors
}

// annotation lists the selected terms of an RNA. Its scores, by position, may be nil if the profile has all that are needed.
func (e *Engine) annotation(rna RNA, p *profile, scores []float32, selected Selection) Annotation {
	a := Annotation{RNA: rna}
	a.Curated = slices.DeleteFunc(slices.Clone(rna.Curated), func(record labels.Annotation) bool {
		return !selected.Aspects.Has(e.model.Ontology.Aspect(record.Term))
	})
	if a.Known = e.known(rna.Kind, a.Curated); p != nil {
		a.Context = p.Context
	}
	switch {
	case rna.Evidence.None():
		a.Notice = noEvidence
	case selected.All:
		a.Terms = e.describe(rna, p, e.everyTerm(p, scores, selected), scores)
	case e.bySupport(selected):
		a.Terms, a.Notice = e.predictions(rna, p, scores, selected)
	default:
		a.Terms = e.describe(rna, p, e.shortlist(scores, e.model.Typical(rna.Kind, rna.Evidence), e.model.BaseRates(rna.Kind), selected), scores)
		a.Notice = e.noticeByScore(a.Terms)
	}
	if selected.Ancestors && !selected.All {
		a.Terms = e.describe(rna, p, byScore(e.withAncestors(a.Terms), scores), scores)
	}
	return a
}

// predictions returns the short list by support, and what to say of it.
func (e *Engine) predictions(rna RNA, p *profile, scores []float32, selected Selection) (terms []ScoredTerm, notice string) {
	listed, limit := p.Predictions, selected.Limit
	if limit == 0 {
		listed, limit = p.Best(p.levels), len(listed)
	}
	for i, prediction := range listed {
		position, _ := e.model.Terms().Index(prediction.Term)
		var score float32
		if scores != nil {
			score = scores[position]
		} else {
			score = p.scores[i]
		}
		if score >= selected.MinScore && len(terms) < limit {
			t := e.scoredTerm(rna, position, score)
			e.setSupport(&t, p, prediction.Support)
			terms = append(terms, t)
		}
	}
	switch {
	case len(listed) == 0:
		notice = noPrediction
	case len(terms) == 0:
		notice = noneSelected
	case terms[0].Confidence < support.Medium:
		notice = onlyHints
	}
	return terms, notice
}

// describe returns the terms at some positions.
func (e *Engine) describe(rna RNA, p *profile, positions []int, scores []float32) []ScoredTerm {
	terms := make([]ScoredTerm, len(positions))
	for i, position := range positions {
		terms[i] = e.scoredTerm(rna, position, scores[position])
	}
	if p != nil && slices.ContainsFunc(terms, func(t ScoredTerm) bool { return processOnly.Has(e.model.Ontology.Aspect(t.Term)) }) {
		all := e.supportByPosition(p)
		for i, position := range positions {
			if all[position] > 0 {
				e.setSupport(&terms[i], p, all[position])
			}
		}
	}
	return terms
}

func (e *Engine) noticeByScore(terms []ScoredTerm) string {
	why := aspectsScore
	if !e.model.HasSupport() {
		why = modelByScore
	}
	switch {
	case len(terms) == 0:
		return joinNotices(nothingApart, why)
	case !slices.ContainsFunc(terms, func(t ScoredTerm) bool { return t.Lift() > 1 }):
		return joinNotices(littleApart, why)
	}
	return why
}

func joinNotices(first, second string) string { return strings.Trim(first+"; "+second, "; ") }
