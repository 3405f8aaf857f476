package mirna

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/ontology"
)

// Explain says how far each target and each similar miRNA moves a known miRNA's log-odds of the
// term at a position. A target's effect is what the features of targets' terms would lose without
// it; it leaves aside that any target adds to their number. Without tables there are no effects.
func (l *Layer) Explain(ctx context.Context, node naming.Node, position int) (targets, similar []scoring.Effect, err error) {
	at, aspect := int32(position), int(l.dag.Aspect(l.terms.Terms()[position]))
	if l.atlas == nil || aspect >= len(l.aspects) {
		return nil, nil, nil
	}
	a, known := &l.aspects[aspect], l.atlas.targets[node]
	pooled := []ontology.Term{l.terms.Terms()[at]}
	for _, leaf := range a.below[at] {
		pooled = append(pooled, a.Leaves[leaf])
	}
	votes, narrow := l.reader.votes(known), l.reader.only(pooled)
	g, probabilities := narrow.newReading(), make([][]float32, len(votes))
	err = narrow.predict(ctx, proteinsOf(votes), func(i int, row []float32) {
		g.add(votes[i], row)
		probabilities[i] = slices.Clone(row)
	})
	if err != nil {
		return nil, nil, err
	}
	q := a.inquire(l.newSubject(node, known, &g), byTables)
	whole := q.logOdds(at)
	for i, v := range votes {
		targets = append(targets, scoring.Effect{Node: v.protein, LogOdds: whole - q.logOddsWithout(v, probabilities[i], at)})
	}
	return targets, q.peerEffects(at), nil
}

// logOddsWithout scores a term with one target's terms taken out of the subject's.
func (q *inquiry) logOddsWithout(v vote, probabilities []float32, at int32) float32 {
	s := *q.subject
	s.reading = &reading{s.reading.reader, slices.Clone(s.reading.sums), s.reading.strong, s.reading.weak}
	s.reading.add(vote{v.protein, -v.weight, v.strong}, probabilities)
	if v.strong {
		target := []naming.Node{v.protein}
		s.targets.Strong = s.targets.Strong[1:] // only their number is used
		q.layer.atlas.countSilenced(target, -1, s.silenced)
		defer q.layer.atlas.countSilenced(target, 1, s.silenced)
	}
	without := *q
	without.subject, without.leafRatios = &s, slices.Clone(q.leafRatios)
	for _, leaf := range q.below[at] {
		without.leafRatios[leaf] = without.ratios(q.Leaves[leaf])
	}
	return without.logOdds(at)
}

// peerEffects returns the effects of the peers that carry the term.
func (q *inquiry) peerEffects(at int32) (effects []scoring.Effect) {
	v := q.vote
	if v == nil || q.group(at) == 0 {
		return nil
	}
	weights, rate, column := q.weights(at), q.rate(at), v.columns[at]
	for i, node := range v.nodes {
		if !slices.Contains(v.carried[i], column) {
			continue
		}
		byFunction := standardize(v.byFunction[i]*v.surprises.Row(i)[column], rate)
		byOverlap := v.sharing(at, rate) - shift(v.carriers[column]-v.byOverlap[i], v.totalOverlap-v.byOverlap[i], rate)
		effects = append(effects, scoring.Effect{Node: node, LogOdds: weights[alike]*byFunction + weights[sharing]*byOverlap})
	}
	return effects
}
