package query

import (
	"context"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// A RankedRNA is an RNA with its score for the term of a ranking.
type RankedRNA struct {
	RNA
	Term ScoredTerm
}

// Rank ranks the RNAs of some kinds, or of all if none is given, by their score for the term at a
// position (see [Engine.FindTerm]). It returns up to limit of them from offset on, and the ranking's length.
func (e *Engine) Rank(ctx context.Context, position, offset, limit int, kinds ...naming.Kind) (page []RankedRNA, total int, err error) {
	if len(kinds) == 0 {
		kinds = rnaKinds
	}
	var entries []kernel.Ranked
	for _, kind := range kinds {
		best, err := e.ranking(ctx, kind, position)
		if err != nil {
			return nil, 0, err
		}
		entries = append(entries, best...)
	}
	ranked := rank(entries)
	for ; offset < len(ranked) && len(page) < limit; offset++ {
		rna := e.RNA(naming.Node(ranked[offset].Position()))
		page = append(page, RankedRNA{rna, e.scoredTerm(rna, position, ranked[offset].Value())})
	}
	return page, len(ranked), nil
}

// ranking takes a term's ranking from the kind's index or, until that is built, scores the one term.
func (e *Engine) ranking(ctx context.Context, kind naming.Kind, position int) (ranking, error) {
	if built := e.indexes[kind].built.Load(); built != nil {
		return built.rankings[position], nil
	}
	nodes := e.model.OfKind(kind)
	scores, err := e.model.PredictTerm(ctx, nodes, position)
	if err != nil {
		return nil, err
	}
	var c topK
	c.add(nodes, scores)
	return rank(c.entries), nil
}
