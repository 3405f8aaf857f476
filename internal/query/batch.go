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

// A Batch annotates RNAs that it scores together, which takes a tenth as long for each. It is for one goroutine.
type Batch struct {
	engine  *Engine
	nodes   []naming.Node // by row of scores
	scores  kernel.Matrix
	release func()
}

// NewBatch returns a batch, which the caller must close.
func (e *Engine) NewBatch() *Batch { return &Batch{engine: e} }

// A Request asks for the terms of the RNAs that an id stands for.
type Request struct {
	ID string
	Selection
}

// Prepare scores the RNAs that the requests need. Call it once at most.
func (b *Batch) Prepare(ctx context.Context, requests []Request) {
	e := b.engine
	var nodes []naming.Node
	for _, r := range requests {
		if !e.needsScores(r.Selection) {
			continue
		}
		match, _ := e.model.Names.WithoutSuggestions().Resolve(r.ID) // the caller meets a failure when it resolves the id
		nodes = append(nodes, match.Nodes[:min(len(match.Nodes), BatchSize-len(nodes))]...)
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

// Annotate returns exactly what [Engine.Annotate] does, whether or not the RNA was prepared for.
func (b *Batch) Annotate(node naming.Node, selected Selection) (a Annotation) {
	e := b.engine
	annotate := func(scores []float32) { a = e.annotation(e.RNA(node), e.profile(int(node)), scores, selected) }
	if !e.needsScores(selected) {
		annotate(nil)
	} else if row, ok := slices.BinarySearch(b.nodes, node); ok {
		annotate(b.scores.Row(row))
	} else {
		e.withScores(node, annotate)
	}
	return a
}

// Close frees the scores. Annotations stay valid.
func (b *Batch) Close() {
	if b.release != nil {
		b.release()
	}
}
