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

// resolveValues gives each RNA of a list the value of its id or, if several name it, the one furthest from 0.
// If otherGenes is given, it counts the ids of proteins and the like, which then are no failures.
func (e *Engine) resolveValues(ctx context.Context, ids []string, value func(i int) float64, otherGenes *int) (values map[naming.Node]float64, failed Unresolved, err error) {
	const maxWithSuggestions = 50 // they are slow to find
	names := e.model.Names
	values = map[naming.Node]float64{}
	for i, id := range ids {
		if err := ctx.Err(); err != nil {
			return nil, failed, err
		}
		match, err := names.Resolve(id)
		for _, node := range match.Nodes {
			if earlier, ok := values[node]; !ok || math.Abs(value(i)) > math.Abs(earlier) {
				values[node] = value(i)
			}
		}
		switch cause, ok := errors.AsType[*naming.Error](err); {
		case !ok:
		case otherGenes != nil && (cause.Reason == naming.NotAnRNA || cause.Reason == naming.OtherGeneType):
			*otherGenes++
		default:
			if failed.Count++; failed.Count <= maxUnresolved {
				failed.First = append(failed.First, cause)
			}
			if failed.Count == maxWithSuggestions {
				names = names.WithoutSuggestions()
			}
		}
	}
	return values, failed, nil
}

// resolveRequest returns the value of each RNA of the request that has evidence, which is 0 in the background,
// and whether those RNAs are all of the background. It notes in the reply what became of the other ids.
func (e *Engine) resolveRequest(ctx context.Context, req EnrichRequest, reply *Enrichment) (values map[naming.Node]float64, whole bool, err error) {
	value, otherGenes := func(int) float64 { return 1 }, &reply.OtherGenes
	switch {
	case len(req.Changes) > 0:
		if len(req.Changes) != len(req.IDs) || slices.ContainsFunc(req.Changes, math.IsNaN) {
			return nil, false, Invalid.errorf("changes must hold a number for each of the %d ids", len(req.IDs))
		}
		value = func(i int) float64 { return req.Changes[i] }
	case req.Ranked:
		value = func(i int) float64 { return float64(len(req.IDs) - i) }
	default:
		otherGenes = nil
	}
	if values, reply.Unresolved, err = e.resolveValues(ctx, req.IDs, value, otherGenes); err != nil {
		return nil, false, err
	}
	for _, node := range slices.Sorted(maps.Keys(values)) {
		if e.model.Evidence(node).None() {
			if values[node] != 0 {
				reply.WithoutEvidence = append(reply.WithoutEvidence, node)
			}
			delete(values, node)
		}
	}
	if len(values) == 0 && reply.OtherGenes > reply.Unresolved.Count {
		return nil, false, Invalid.errorf("ids holds protein-coding and other genes, but no miRNA or lncRNA with evidence")
	} else if len(values) == 0 {
		return nil, false, noneUsable("ids", reply.Unresolved.First)
	}
	background, failed, err := e.resolveValues(ctx, req.Background, func(int) float64 { return 0 }, &reply.OtherGenes)
	for node := range background {
		if _, listed := values[node]; !listed && !e.model.Evidence(node).None() {
			values[node] = 0
		}
	}
	reply.UnresolvedBackground = failed
	return values, len(req.Background) > 0 || req.Ranked || slices.Contains(req.Changes, 0), err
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
