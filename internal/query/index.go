package query

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/status"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// An index arranges the scores of one kind of RNA by term. Its size is at most
// maxRanked entries for each term, and a few bits for each pair of term and RNA.
type index struct {
	groups []peerGroup
	seats  map[naming.Node]seat
	// rankings holds, by term position, the RNAs that score highest.
	rankings []ranking
}

// A lazyIndex is built by the first caller that needs it and is not cancelled.
type lazyIndex struct {
	built    atomic.Pointer[index]
	building *semaphore.Weighted
}

func newLazyIndex() *lazyIndex { return &lazyIndex{building: semaphore.NewWeighted(1)} }

func (e *Engine) index(ctx context.Context, kind naming.Kind) (*index, error) {
	return e.indexOn(ctx, kind, runtime.GOMAXPROCS(0))
}

// indexOn returns the kind's index, building it on so many cores if it must.
func (e *Engine) indexOn(ctx context.Context, kind naming.Kind, cores int) (*index, error) {
	lazy := e.indexes[kind]
	if built := lazy.built.Load(); built != nil {
		return built, nil
	}
	if err := lazy.building.Acquire(ctx, 1); err != nil {
		return nil, status.FromContextError(err).Err()
	}
	defer lazy.building.Release(1)
	if lazy.built.Load() == nil {
		built, err := e.buildIndex(ctx, kind, cores)
		if err != nil {
			return nil, status.FromContextError(err).Err()
		}
		lazy.built.Store(built)
	}
	return lazy.built.Load(), nil
}

// buildIndex also caches the RNAs' default annotations, while their scores are at hand.
func (e *Engine) buildIndex(ctx context.Context, kind naming.Kind, cores int) (*index, error) {
	terms := e.model.Terms().Len()
	built := &index{groups: e.peerGroups(kind), seats: map[naming.Node]seat{}, rankings: make([]ranking, terms)}
	for g, group := range built.groups {
		for member, node := range group.nodes {
			built.seats[node] = seat{g, member}
		}
	}
	contests := make([]contest, terms)
	err := parallel.WorkersOn(ctx, cores, len(built.groups), func() func(int) {
		scores := kernel.NewMatrix(groupSize, terms)
		return func(g int) {
			group := &built.groups[g]
			e.indexGroup(group, scores.Slice(0, len(group.nodes)), contests)
			for member, node := range group.nodes {
				_ = e.cacheReply(node, scores.Row(member)) // whoever asks for an RNA that failed gets the error
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return built, parallel.WorkersOn(ctx, cores, terms, func() func(int) {
		return func(position int) {
			built.rankings[position] = rank(contests[position].entries)
			contests[position].entries = nil
		}
	})
}

// indexGroup scores a group's RNAs, enters them for each term and finds the group's leaders.
func (e *Engine) indexGroup(group *peerGroup, scores kernel.Matrix, contests []contest) {
	first := e.subject(group.nodes[0])
	typical := e.model.Typical(first.kind, first.evidence)
	e.model.Predict(group.nodes, scores)
	handicaps := make([]float32, scores.Rows)
	for member := range handicaps {
		handicaps[member] = handicap(scores.Row(member), typical)
	}
	group.leaders = make([][len(topShares)]members, scores.Cols)
	const termsAtOnce = 32
	columns := kernel.NewMatrix(termsAtOnce, scores.Rows)
	var contenders [groupSize]kernel.Ranked
	for position, usual := range typical {
		if position%termsAtOnce == 0 {
			tile := scores.Columns(position, min(position+termsAtOnce, scores.Cols))
			kernel.Transpose(columns.Slice(0, tile.Cols), tile)
		}
		column, n := columns.Row(position%termsAtOnce), 0
		contests[position].enter(group.nodes, column)
		for member, score := range column {
			// Written in any case, since the branch could not be foreseen.
			if contenders[n] = kernel.NewRanked(int32(member), odds(score)/handicaps[member]); score > usual {
				n++
			}
		}
		group.leaders[position] = leaders(contenders[:n], len(column))
	}
}
