package query

import (
	"context"
	"errors"

	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// An Explanation gives the reasons for an RNA's support and score for a term. An RNA without evidence gets only a notice.
type Explanation struct {
	RNA
	model.Explanation
	Term    ScoredTerm
	Typical float32 // the mean score of RNAs with as much evidence
	Context string
	Notice  string
}

// Explain lists up to limit contributors to an RNA's score for the term at a position (see [Engine.FindTerm]).
func (e *Engine) Explain(ctx context.Context, node naming.Node, position, limit int) (Explanation, error) {
	why, err := e.model.Explain(ctx, node, e.model.Terms().Terms()[position])
	x := Explanation{RNA: e.RNA(node), Explanation: why}
	switch {
	case errors.Is(err, model.ErrNoEvidence):
		x.Notice = noEvidence
		return x, nil
	case err != nil:
		return x, err
	case why.Partial:
		x.Notice = "partial: this model holds no source tables, so it cannot name the targets behind a miRNA's score; a model from rnago train can"
	case len(why.Contributors) == 0:
		x.Notice = "no particular gene or RNA raises this score; it comes from how common the term is"
	}
	x.Contributors, x.Typical = why.Contributors[:min(len(why.Contributors), limit)], e.model.Typical(x.Kind, x.Evidence)[position]
	e.withScores(node, func(scores []float32) { x.Term = e.scoredTerm(x.RNA, position, scores[position]) })
	if p := e.profile(int(node)); p != nil {
		x.Context = p.Context
		e.supportWithReasons(&x.Term, p, e.supportByPosition(p)[position])
	}
	return x, nil
}
