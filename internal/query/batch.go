package query

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// BatchSize is the most RNAs that a [Batch] scores ahead.
const BatchSize = 2 * kernel.SparseLanes

// A Batch answers questions from one engine, sooner if it was prepared for them. It is for one goroutine.
type Batch struct {
	engine  *Engine
	nodes   []naming.Node // by row of scores
	scores  kernel.Matrix
	release func()
}

// NewBatch returns a batch, which the caller must close.
func (e *Engine) NewBatch() *Batch { return &Batch{engine: e} }

// Prepare scores together the RNAs that the questions need, which takes a tenth as long for each. Call it once at most.
func (b *Batch) Prepare(ctx context.Context, questions []Question) {
	e := b.engine
	var nodes []naming.Node
	warm := e.byName.Load() != nil
	for _, q := range questions {
		cacheable := q.selected == defaultSelection
		if q.err != nil || cacheable && warm {
			continue
		}
		match, _ := e.model.Names.WithoutSuggestions().Resolve(q.id) // Answer reports a failure
		for _, node := range match.Nodes {
			if len(nodes) < BatchSize && (!cacheable || e.replies[node].Load() == nil) {
				nodes = append(nodes, node)
			}
		}
	}
	if nodes = distinct(nodes); len(nodes) < 2 {
		return
	}
	b.scores, b.release = kernel.Scratch(len(nodes), e.model.Terms().Len())
	predict := func(lo, hi int) { e.model.Predict(nodes[lo:hi], b.scores.Slice(lo, hi)) }
	if parallel.Blocks(ctx, len(nodes), kernel.SparseLanes, predict) == nil {
		b.nodes = nodes
	}
}

// Close gives up the scores. Replies stay valid.
func (b *Batch) Close() {
	if b.release != nil {
		b.release()
	}
}

// withScores is [Engine.withScores], which gives the same bits.
func (b *Batch) withScores(node naming.Node, use func(scores []float32)) {
	if row, ok := slices.BinarySearch(b.nodes, node); ok {
		use(b.scores.Row(row))
	} else {
		b.engine.withScores(node, use)
	}
}
