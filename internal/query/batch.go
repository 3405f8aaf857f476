package query

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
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
		row, release := kernel.Scratch(1, e.model.Terms().Len())
		defer release()
		e.predictorFor(selected).Predict([]naming.Node{node}, row)
		annotate(row.Data)
	}
	return a
}

// predictorFor spares a list of only functions or only components the SVMs of processes, which are most of them.
func (e *Engine) predictorFor(selected Selection) model.Predictor {
	for _, aspect := range []ontology.Aspect{ontology.MolecularFunction, ontology.CellularComponent} {
		if selected.Aspects == 1<<aspect {
			return e.model.InAspect(aspect)
		}
	}
	return e.model.Predictor
}

// Load decodes, in parallel, all that annotating known RNAs with the selection needs of a model.
func Load(m *model.Model, selected Selection) error {
	if (&Engine{model: m}).needsScores(selected) {
		return m.Load(append([]model.Loader{model.ScorerOf(naming.LncRNA), model.ScorerOf(naming.MiRNA), model.SupportTable}, model.DefaultReply...)...)
	}
	return m.Load(model.DefaultReply...)
}

// Close frees the scores. Annotations stay valid.
func (b *Batch) Close() {
	if b.release != nil {
		b.release()
	}
}
