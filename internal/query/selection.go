package query

import (
	"cmp"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// scoreFloor is the score below which a list by score leaves a term out, unless asked otherwise.
const scoreFloor = 0.01

// Aspects is a set of GO's aspects, with a bit for each.
type Aspects uint8

// AllAspects holds the three aspects.
const (
	AllAspects  Aspects = 1<<ontology.BiologicalProcess | 1<<ontology.MolecularFunction | 1<<ontology.CellularComponent
	processOnly Aspects = 1 << ontology.BiologicalProcess
)

// Has reports whether the set holds a.
func (s Aspects) Has(a ontology.Aspect) bool { return s>>a&1 != 0 }

func (s Aspects) hasProcess() bool { return s&processOnly != 0 }

// A Selection says which of an RNA's terms to list.
type Selection struct {
	Aspects   Aspects
	MinScore  float32 // if negative, 0.01 for a list by score, and none for predictions
	Limit     int     // 0 for the default; the ancestors added to a short list do not count
	All       bool    // every term by falling score, instead of a short list
	Ancestors bool
}

// DefaultSelection asks for a short list.
var DefaultSelection = Selection{Aspects: AllAspects, MinScore: -1}

// eligible returns the positions of the selected aspects whose scores are high enough, ascending.
func (e *Engine) eligible(scores []float32, selected Selection) []int {
	floor, terms := selected.MinScore, e.model.Terms().Terms()
	if floor < 0 {
		floor = scoreFloor
	}
	positions := make([]int, 0, 1024)
	for position, score := range scores {
		if score >= floor && score > 0 && selected.Aspects.Has(e.model.Ontology.Aspect(terms[position])) {
			positions = append(positions, position)
		}
	}
	return positions
}

// everyTerm returns the positions of a list of all terms, by falling score. Unless
// a lowest score is asked for, it holds the predictions whatever their scores.
func (e *Engine) everyTerm(p *profile, scores []float32, selected Selection) []int {
	list := e.eligible(scores, selected)
	var predicted []ScoredTerm
	if p != nil && selected.MinScore < 0 && selected.Aspects.hasProcess() {
		for _, prediction := range p.Predictions {
			predicted = append(predicted, ScoredTerm{Term: prediction.Term})
		}
	}
	if selected.Ancestors {
		list = append(list, e.withAncestors(predicted)...)
	} else {
		list = append(mostSpecific(e.model.Terms(), list), e.positionsOf(predicted)...)
	}
	list = slices.Compact(byScore(list, scores))
	return list[:min(len(list), cmp.Or(selected.Limit, len(list)))]
}

// byScore sorts positions by falling score. Among equals ancestors come
// first, so cutting a list short never keeps a term without its ancestors.
func byScore(positions []int, scores []float32) []int {
	keys := make([]kernel.Ranked, len(positions))
	for i, position := range positions {
		keys[i] = kernel.NewRanked(int32(position), scores[position])
	}
	slices.Sort(keys)
	for i, key := range keys {
		positions[len(keys)-1-i] = int(key.Position())
	}
	return positions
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

func (e *Engine) positionsOf(terms []ScoredTerm) []int {
	positions := make([]int, len(terms))
	for i, t := range terms {
		positions[i], _ = e.model.Terms().Index(t.Term)
	}
	return positions
}

// withAncestors returns the positions of the terms and of their ancestors, ascending.
func (e *Engine) withAncestors(terms []ScoredTerm) []int {
	var closed []int
	for _, t := range e.model.Ontology.Closure(e.termsAt(e.positionsOf(terms))) {
		position, _ := e.model.Terms().Index(t)
		closed = append(closed, position)
	}
	return closed
}
