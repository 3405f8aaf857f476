package mirna

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// explain says how far each target and each similar miRNA moves a known miRNA's log-odds of the
// term at a position. A target's effect is what the features of targets' terms would lose without
// it; it leaves aside that any target adds to their number. It needs the tables.
func (r *Regression) explain(ctx context.Context, node naming.Node, position int) (contributors []model.Contributor, err error) {
	at, aspect := int32(position), int(r.dag.Aspect(r.terms.Terms()[position]))
	if aspect >= len(r.aspects) {
		return nil, nil
	}
	a, known := &r.aspects[aspect], r.index.targets[node]
	weighted, narrow := r.predictor.weigh(known), r.predictorFor([]int{position})
	g, probabilities := narrow.newTargetScores(), make([][]float32, len(weighted))
	err = narrow.predict(ctx, proteinsOf(weighted), func(i int, row []float32) {
		g.add(weighted[i], row)
		probabilities[i] = slices.Clone(row)
	})
	if err != nil {
		return nil, err
	}
	q := a.newExtractor(r.newQuery(node, known, &g), byTables)
	whole := q.logOdds(at)
	for i, v := range weighted {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		contributors = append(contributors, model.Contributor{Node: v.protein, Role: model.Target, Effect: whole - q.logOddsWithout(v, probabilities[i], at)})
	}
	return append(contributors, q.neighborEffects(at)...), nil
}

// logOddsWithout scores a term with one target's terms taken out of the query's.
func (q *extractor) logOddsWithout(v weightedTarget, probabilities []float32, at int32) float32 {
	s := *q.query
	s.targetScores = &targetScores{s.targetScores.predictor, slices.Clone(s.targetScores.sums), s.targetScores.strong, s.targetScores.weak}
	s.targetScores.add(weightedTarget{v.protein, -v.weight, v.strong}, probabilities)
	if v.strong {
		target := []naming.Node{v.protein}
		s.targets.Strong = s.targets.Strong[1:] // only their number is used
		q.regression.index.countSilenced(target, -1, s.silenced)
		defer q.regression.index.countSilenced(target, 1, s.silenced)
	}
	without := *q
	without.query, without.leafRatios = &s, slices.Clone(q.leafRatios)
	for _, leaf := range q.below[at] {
		without.leafRatios[leaf] = without.ratios(q.Leaves[leaf])
	}
	return without.logOdds(at)
}

// neighborEffects returns the effects of the neighbors that carry the term.
func (q *extractor) neighborEffects(at int32) (effects []model.Contributor) {
	v := q.vote
	if v == nil || q.group(at) == 0 {
		return nil
	}
	weights, rate, column := q.weights(at), q.rate(at), v.columns[at]
	for i, node := range v.nodes {
		if !slices.Contains(v.carried[i], column) {
			continue
		}
		function := v.standardize(v.byFunction[i]*v.residuals.Row(i)[column], rate)
		overlap := v.overlapFeature(at, rate) - v.shift(v.carriers[column]-v.byOverlap[i], v.totalOverlap-v.byOverlap[i], rate)
		effects = append(effects, model.Contributor{Node: node, Role: model.SimilarRNA, Effect: weights[byFunction]*function + weights[byOverlap]*overlap})
	}
	return effects
}
