package query

import (
	"math"
	"slices"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// scoreFloor is the score below which a term is not listed unless asked for.
const scoreFloor = 0.01

// A selection says which of an RNA's terms to list.
type selection struct {
	aspects        aspectSet
	minScore       float32
	limit          int
	all, ancestors bool
}

var defaultSelection = selection{aspects: allAspects, minScore: scoreFloor, limit: 12}

func parseSelection(aspects []rnagov1.Aspect, minScore *float32, limit int32, all bool, ancestors *bool) (s selection, err error) {
	s = defaultSelection
	if all {
		s.all, s.ancestors, s.limit = true, true, math.MaxInt32
	}
	if ancestors != nil {
		s.ancestors = *ancestors
	}
	if s.aspects, err = parseAspects(aspects); err != nil {
		return s, err
	}
	if s.minScore, err = share("min_score", minScore, s.minScore); err != nil {
		return s, err
	}
	s.limit, err = count("limit", limit, s.limit, math.MaxInt32)
	return s, err
}

// pick returns the positions of the terms to list, in order.
func (e *Engine) pick(s subject, scores []float32, selected selection) []int {
	terms := e.model.Terms()
	eligible := make([]int, 0, 1024)
	for position, score := range scores {
		if score >= selected.minScore && score > 0 && selected.aspects.has(e.model.Ontology.Aspect(terms.Terms()[position])) {
			eligible = append(eligible, position)
		}
	}
	if selected.all {
		if !selected.ancestors {
			eligible = mostSpecific(terms, eligible)
		}
		sortByScore(eligible, scores)
		return eligible[:min(len(eligible), selected.limit)]
	}
	list := e.shortlist(eligible, scores, e.model.Typical(s.kind, s.evidence), e.model.BaseRates(s.kind), selected.limit)
	if selected.ancestors {
		list = e.withAncestors(list)
		sortByScore(list, scores)
	}
	return list
}

// sortByScore orders positions by falling score. Among equals ancestors come first,
// so any head of a list that holds all ancestors does so too.
func sortByScore(positions []int, scores []float32) {
	keys := make([]kernel.Ranked, len(positions))
	for i, position := range positions {
		keys[i] = kernel.NewRanked(int32(position), scores[position])
	}
	slices.Sort(keys)
	for i, key := range keys {
		positions[len(keys)-1-i] = int(key.Position())
	}
}

// mostSpecific removes the positions that are the parent of another.
func mostSpecific(terms *ontology.Subset, positions []int) []int {
	isParent := make([]bool, terms.Len())
	for _, position := range positions {
		for _, parent := range terms.Parents(position) {
			isParent[parent] = true
		}
	}
	return slices.DeleteFunc(positions, func(position int) bool { return isParent[position] })
}

// withAncestors returns the positions and those of their ancestors, ascending.
func (e *Engine) withAncestors(positions []int) []int {
	var closed []int
	for _, t := range e.model.Ontology.Closure(e.termsAt(positions)) {
		position, _ := e.model.Terms().Index(t)
		closed = append(closed, position)
	}
	return closed
}
