package query

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// scoreFloor is the score below which a term is not listed unless asked for.
const scoreFloor = 0.01

// Aspects is a set of GO's aspects, with a bit for each.
type Aspects uint8

// AllAspects holds the three aspects.
const AllAspects Aspects = 1<<ontology.BiologicalProcess | 1<<ontology.MolecularFunction | 1<<ontology.CellularComponent

// Has reports whether the set holds a.
func (s Aspects) Has(a ontology.Aspect) bool { return s>>a&1 != 0 }

// A Selection says which of an RNA's terms to list.
type Selection struct {
	Aspects   Aspects
	MinScore  float32
	Limit     int  // positive; the ancestors added to a short list do not count
	All       bool // every term by falling score, instead of a short list
	Ancestors bool
}

// DefaultSelection asks for a short list.
var DefaultSelection = Selection{Aspects: AllAspects, MinScore: scoreFloor, Limit: 12}

// pickKnown is [Engine.pick] for an RNA of the model. It caches the default selection.
func (e *Engine) pickKnown(node naming.Node, scores []float32, selected Selection) []kernel.Ranked {
	picked := e.pick(e.RNA(node), scores, selected)
	if selected == DefaultSelection {
		e.shortlists[node].Store(&picked)
	}
	return picked
}

// pick returns the position and score of each term to list, in order.
func (e *Engine) pick(rna RNA, scores []float32, selected Selection) []kernel.Ranked {
	if rna.Evidence.None() {
		return nil
	}
	terms := e.model.Terms()
	list := make([]int, 0, 1024)
	for position, score := range scores {
		if score >= selected.MinScore && score > 0 && selected.Aspects.Has(e.model.Ontology.Aspect(terms.Terms()[position])) {
			list = append(list, position)
		}
	}
	if !selected.All {
		if list = e.shortlist(list, scores, e.model.Typical(rna.Kind, rna.Evidence), e.model.BaseRates(rna.Kind), selected.Limit); selected.Ancestors {
			return byScore(e.withAncestors(list), scores)
		}
		return paired(list, scores)
	}
	if !selected.Ancestors {
		list = mostSpecific(terms, list)
	}
	return byScore(list, scores)[:min(len(list), selected.Limit)]
}

// paired pairs each position with its score.
func paired(positions []int, scores []float32) []kernel.Ranked {
	pairs := make([]kernel.Ranked, len(positions))
	for i, position := range positions {
		pairs[i] = kernel.NewRanked(int32(position), scores[position])
	}
	return pairs
}

// byScore is [paired], by falling score. Among equals ancestors come first, so
// cutting a list short never keeps a term without its ancestors.
func byScore(positions []int, scores []float32) []kernel.Ranked {
	pairs := paired(positions, scores)
	slices.Sort(pairs)
	slices.Reverse(pairs)
	return pairs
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
