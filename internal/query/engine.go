// Package query answers users' questions from one model: annotate, explain, rank and enrich.
// The server, and through it the command line, converts the answers to the API's messages.
package query

import (
	"context"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// rnaKinds are the kinds of node that get answers, the less numerous first.
var rnaKinds = []naming.Kind{naming.MiRNA, naming.LncRNA}

// An Engine answers from one model. It is safe for concurrent use. All that it
// caches is bounded by the size of that model, and goes when the engine does.
type Engine struct {
	model   *model.Model
	byScore rankingCache
	indexes map[naming.Kind]*lazyIndex
	// specificity returns the weights of terms in a short list, by position.
	specificity func() []float64
}

// New returns an engine for the model. It does no costly work; see [Engine.Warm].
func New(m *model.Model) *Engine {
	e := &Engine{
		model:       m,
		indexes:     map[naming.Kind]*lazyIndex{},
		specificity: sync.OnceValue(func() []float64 { return specificities(m.Ontology, m.Terms()) }),
	}
	for _, kind := range rnaKinds {
		e.indexes[kind] = newLazyIndex()
	}
	return e
}

// Model returns the model that the engine answers from.
func (e *Engine) Model() *model.Model { return e.model }

// Warm scores every RNA, to index the scores by term.
// It takes seconds, and leaves a core to the calls that run meanwhile. Those that need
// an index wait for it, or build it themselves if nobody else is.
func (e *Engine) Warm(ctx context.Context) error {
	e.model.Warm()
	for _, kind := range rnaKinds {
		if _, err := e.indexOn(ctx, kind, max(1, parallel.Cores()-1)); err != nil {
			return err
		}
	}
	return nil
}

// withScores calls use with the node's scores for all terms, which are valid until it returns.
func (e *Engine) withScores(node naming.Node, use func(scores []float32)) {
	row, release := kernel.Scratch(1, e.model.Terms().Len())
	defer release()
	e.model.Predict([]naming.Node{node}, row)
	use(row.Data)
}
