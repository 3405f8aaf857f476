package query

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// An index arranges the scores of one kind of RNA by term. Its size is at most
// maxRanked entries for each term, and a few bits for each pair of term and RNA.
type index struct {
	groups  []peerGroup
	groupOf map[naming.Node]groupIndex
}

// A lazyIndex is built on first use; if that caller is cancelled, the next one builds it.
type lazyIndex struct {
	built    atomic.Pointer[index]
	building *semaphore.Weighted
}

func newLazyIndex() *lazyIndex { return &lazyIndex{building: semaphore.NewWeighted(1)} }

func (e *Engine) index(ctx context.Context, kind naming.Kind) (*index, error) {
	return e.indexOn(ctx, kind, parallel.Cores())
}

// indexOn returns the kind's index, building it on so many cores if it must.
func (e *Engine) indexOn(ctx context.Context, kind naming.Kind, cores int) (*index, error) {
	lazy := e.indexes[kind]
	if built := lazy.built.Load(); built != nil {
		return built, nil
	}
	if err := lazy.building.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer lazy.building.Release(1)
	if lazy.built.Load() == nil {
		built, err := e.buildIndex(ctx, kind, cores)
		if err != nil {
			return nil, err
		}
		lazy.built.Store(built)
	}
	return lazy.built.Load(), nil
}

func (e *Engine) buildIndex(ctx context.Context, kind naming.Kind, cores int) (*index, error) {
	terms := e.model.Terms().Len()
	built := &index{groups: e.peerGroups(kind), groupOf: map[naming.Node]groupIndex{}}
	for g, group := range built.groups {
		for member, node := range group.nodes {
			built.groupOf[node] = groupIndex{g, member}
		}
	}
	err := parallel.WorkersOn(ctx, cores, len(built.groups), func() func(int) {
		scores := kernel.NewMatrix(groupSize, terms)
		return func(g int) {
			group := &built.groups[g]
			e.indexGroup(group, scores.Slice(0, len(group.nodes)))
		}
	})
	return built, err
}

// indexGroup scores a group's RNAs, offers them to each term's ranking and finds the group's top quantiles.
func (e *Engine) indexGroup(group *peerGroup, scores kernel.Matrix) {
	first := e.RNA(group.nodes[0])
	typical := e.model.Typical(first.Kind, first.Evidence)
	e.model.Predict(group.nodes, scores)
	normalisers := make([]float32, scores.Rows)
	for member := range normalisers {
		normalisers[member] = normaliser(scores.Row(member), typical)
	}
	group.top = make([][len(topShares)]members, scores.Cols)
	const termsAtOnce = 32
	columns := kernel.NewMatrix(termsAtOnce, scores.Rows)
	var candidates [groupSize]kernel.Ranked
	for position, usual := range typical {
		if position%termsAtOnce == 0 {
			tile := scores.Columns(position, min(position+termsAtOnce, scores.Cols))
			kernel.Transpose(columns.Slice(0, tile.Cols), tile)
		}
		column, n := columns.Row(position%termsAtOnce), 0
		for member, score := range column {
			// Storing unconditionally avoids an unpredictable branch.
			if candidates[n] = kernel.NewRanked(int32(member), odds(score)/normalisers[member]); score > usual {
				n++
			}
		}
		group.top[position] = topQuantiles(candidates[:n], len(column))
	}
}
