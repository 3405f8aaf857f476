package query

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"rnago/internal/data/naming"
)

// Unresolved are the ids of a list that stand for no RNA.
type Unresolved struct {
	First []*naming.Error // up to maxUnresolved
	Count int
}

// A resolvedList is what a list's ids stand for.
type resolvedList struct {
	values       map[naming.Node]float64
	unresolved   Unresolved
	otherGenes   int
	counterparts []*Counterpart // up to maxUnresolved
}

// resolveValues gives each RNA of a list the value of its id or, if several name it, the one furthest from 0.
// Among all the genes of an experiment, proteins and the like are counted and are no failures.
func (e *Engine) resolveValues(ctx context.Context, ids []string, value func(i int) float64, allGenes bool) (resolvedList, error) {
	const maxWithSuggestions = 50 // they are slow to find
	names, list := e.model.Names, resolvedList{values: map[naming.Node]float64{}}
	for i, id := range ids {
		if err := ctx.Err(); err != nil {
			return list, err
		}
		match, err := names.Resolve(id)
		for _, node := range match.Nodes {
			if earlier, ok := list.values[node]; !ok || cmp.Or(cmp.Compare(math.Abs(value(i)), math.Abs(earlier)), cmp.Compare(value(i), earlier)) > 0 {
				list.values[node] = value(i)
			}
		}
		if match.From != "" && len(list.counterparts) < maxUnresolved {
			list.counterparts = append(list.counterparts, e.Counterpart(id, match))
		}
		switch cause, failed := errors.AsType[*naming.Error](err); {
		case !failed:
		case allGenes && (cause.Reason == naming.NotAnRNA || cause.Reason == naming.OtherGeneType):
			list.otherGenes++
		default:
			if list.unresolved.Count++; list.unresolved.Count <= maxUnresolved {
				list.unresolved.First = append(list.unresolved.First, cause)
			}
			if list.unresolved.Count == maxWithSuggestions {
				names = names.WithoutSuggestions()
			}
		}
	}
	return list, nil
}

// resolveRequest returns the value of each RNA of the request that has evidence, which is 0
// in the background. It notes in the reply what became of the other ids.
func (e *Engine) resolveRequest(ctx context.Context, req EnrichRequest, reply *Enrichment) (map[naming.Node]float64, error) {
	value := func(int) float64 { return 1 }
	if len(req.Changes) > 0 {
		if len(req.Changes) != len(req.IDs) || slices.ContainsFunc(req.Changes, math.IsNaN) {
			return nil, Invalid.errorf("changes must hold a number for each of the %d ids", len(req.IDs))
		}
		value = func(i int) float64 { return req.Changes[i] }
	} else if req.Ranked {
		value = func(i int) float64 { return float64(len(req.IDs) - i) }
	}
	list, err := e.resolveValues(ctx, req.IDs, value, req.Ranked || len(req.Changes) > 0)
	if err != nil {
		return nil, err
	}
	for _, node := range slices.Sorted(maps.Keys(list.values)) {
		if e.model.Evidence(node).None() {
			if list.values[node] != 0 {
				reply.WithoutEvidence = append(reply.WithoutEvidence, node)
			}
			delete(list.values, node)
		}
	}
	if len(list.values) == 0 && list.otherGenes > list.unresolved.Count {
		return nil, Invalid.errorf("ids holds protein-coding and other genes, but no miRNA or lncRNA with evidence")
	} else if len(list.values) == 0 {
		return nil, noneUsable("ids", list.unresolved.First)
	}
	background, err := e.resolveValues(ctx, req.Background, func(int) float64 { return 0 }, true)
	for node := range background.values {
		if _, listed := list.values[node]; !listed {
			list.values[node] = 0
		}
	}
	reply.Unresolved, reply.UnresolvedBackground = list.unresolved, background.unresolved
	reply.OtherGenes, reply.Counterparts = list.otherGenes+background.otherGenes, list.counterparts
	return list.values, err
}

// A Direction is the way that a list's RNAs changed.
type Direction int

// The directions, each of which is the sign of its changes.
const (
	Down Direction = iota - 1
	NoDirection
	Up
)

// Weights are those of a list's RNAs, from 1 up.
type weights map[naming.Node]int

// weigh returns the list of a direction. Weights fall with the cube of the share of the list that
// ranks higher, so that the top leads but no outlier rules. Of a ranking, the top half is the list.
func weigh(values map[naming.Node]float64, direction Direction, ranked bool) weights {
	const heaviest, fewestPlaces = 16, 64 // a short list has no tail to discount
	sign := float64(cmp.Or(direction, Up))
	var ascending []float64
	for _, value := range values {
		if sign*value > 0 {
			ascending = append(ascending, sign*value)
		}
	}
	slices.Sort(ascending)
	places := max(len(ascending), fewestPlaces)
	if ranked {
		places = len(values) / 2
	}
	list := weights{}
	for node, value := range values {
		lower, _ := slices.BinarySearch(ascending, sign*value)
		switch rank := len(ascending) - lower; { // ties share their last rank
		case sign*value <= 0:
		case ascending[0] == ascending[len(ascending)-1]:
			list[node] = 1
		case rank <= places:
			list[node] = 1 + int((heaviest-1)*math.Pow(1-float64(rank)/float64(places), 3))
		}
	}
	return list
}
