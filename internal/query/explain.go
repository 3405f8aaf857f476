package query

import (
	"context"
	"errors"

	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// An Explanation gives the reasons for an RNA's score for a term. An RNA without evidence gets only a notice.
type Explanation struct {
	RNA
	model.Explanation
	Term    ScoredTerm
	Typical float32 // the mean score of RNAs with as much evidence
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
		x.Notice = "partial: this model holds no source tables, so it cannot name a miRNA's targets; a model from rnago train can"
	case len(why.Contributors) == 0:
		x.Notice = "no particular gene or RNA raises this score; it comes from how common the term is"
	}
	x.Contributors, x.Typical = why.Contributors[:min(len(why.Contributors), limit)], e.model.Typical(x.Kind, x.Evidence)[position]
	e.withScores(node, func(scores []float32) { x.Term = e.scoredTerm(x.RNA, position, scores[position]) })
	return x, nil
}
