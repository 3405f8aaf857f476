// Package query turns a model's scores into replies to users' questions.
// The server and the command line both ask through it.
//
// Requests and replies are the API's messages, and errors are gRPC statuses.
package query

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
)

// rnaKinds are the kinds of node that get answers, the less numerous first.
var rnaKinds = []naming.Kind{naming.MiRNA, naming.LncRNA}

// An Engine answers from one model. It is safe for concurrent use. All that it
// caches is bounded by the size of that model, and goes when the engine does.
type Engine struct {
	model *model.Model
	// replies holds, by node, the encoded default reply for its name. The annotation is its first field.
	replies []atomic.Pointer[rnagov1.AnnotateRNAResponse]
	// byName holds the same replies once the engine is warm.
	byName  atomic.Pointer[map[string]*rnagov1.AnnotateRNAResponse]
	indexes map[naming.Kind]*lazyIndex
	// specificity returns the weights of terms in a short list, by position.
	specificity func() []float64
}

// New returns an engine for the model. It does no costly work; see [Engine.Warm].
func New(m *model.Model) *Engine {
	e := &Engine{
		model:       m,
		replies:     make([]atomic.Pointer[rnagov1.AnnotateRNAResponse], m.Names.Len()),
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

// GetModel describes the model.
func (e *Engine) GetModel(context.Context, *rnagov1.GetModelRequest) (*rnagov1.Model, error) {
	return DescribeModel(e.model.Info), nil
}

// Warm scores every RNA, to cache its default annotation and to index the scores by term.
// It takes seconds, and leaves a core to the calls that run meanwhile. Those that need
// an index wait for it, or build it themselves if nobody else is.
func (e *Engine) Warm(ctx context.Context) error {
	e.model.Warm()
	for _, kind := range rnaKinds {
		if _, err := e.indexOn(ctx, kind, max(1, runtime.GOMAXPROCS(0)-1)); err != nil {
			return err
		}
	}
	e.indexReplies()
	return nil
}

// withScores lends use the node's scores for all of the model's terms.
func (e *Engine) withScores(node naming.Node, use func(scores []float32)) {
	row, release := kernel.Scratch(1, e.model.Terms().Len())
	defer release()
	e.model.Predict([]naming.Node{node}, row)
	use(row.Data)
}
