// Package query answers users' questions from one model: annotate, explain, rank and enrich.
// The server, and through it the command line, converts the answers to the API's messages.
package query

import (
	"cmp"
	"context"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// rnaKinds are the kinds of node that get answers, the less numerous first.
var rnaKinds = []naming.Kind{naming.MiRNA, naming.LncRNA}

// A kindSet is a list of kinds as a map's key.
type kindSet [naming.MiRNA + 1]bool

func setOf(kinds []naming.Kind) (set kindSet) {
	for _, kind := range kinds {
		set[kind] = true
	}
	return set
}

// An Engine answers from one model. It is safe for concurrent use. All that it
// caches is bounded by the size of that model, and goes when the engine does.
type Engine struct {
	model     *model.Model
	byScore   rankingCache
	scoreRows map[naming.Kind]*lazyScoreRows
	// These return what [genomicClusters], [byEvidence] and [regulatorsIn] do.
	clusters        func() ([]int32, error)
	byEvidence      func() []naming.Node
	regulators      func() map[ontology.Term][]ontology.Term
	testableColumns sync.Map // by testableKey
	// specificity returns the weights of terms in a short list, by position.
	specificity func() []float64
	byName      func() []searchKey
}

// New returns an engine for the model. It does no costly work; see [Engine.Warm].
func New(m *model.Model) *Engine {
	e := &Engine{
		model:       m,
		scoreRows:   map[naming.Kind]*lazyScoreRows{},
		clusters:    sync.OnceValues(func() ([]int32, error) { return genomicClusters(m) }),
		byEvidence:  sync.OnceValue(func() []naming.Node { return byEvidence(m) }),
		regulators:  sync.OnceValue(func() map[ontology.Term][]ontology.Term { return regulatorsIn(m.Ontology) }),
		specificity: sync.OnceValue(func() []float64 { return specificities(m.Ontology, m.Terms()) }),
	}
	e.byName = sync.OnceValue(e.searchKeys)
	for _, kind := range rnaKinds {
		e.scoreRows[kind] = newLazyScoreRows()
	}
	return e
}

// Model returns the model that the engine answers from.
func (e *Engine) Model() *model.Model { return e.model }

// Warm prepares what the first calls would otherwise wait for.
func (e *Engine) Warm(ctx context.Context) error {
	e.model.Warm()
	e.byEvidence()
	_, err := e.clusters()
	return cmp.Or(err, e.model.Load(model.SupportTable, model.SupportScorer), ctx.Err())
}

// withScores calls use with the node's scores for all terms, which are valid until it returns.
func (e *Engine) withScores(node naming.Node, use func(scores []float32)) {
	row, release := kernel.Scratch(1, e.model.Terms().Len())
	defer release()
	e.model.Predict([]naming.Node{node}, row)
	use(row.Data)
}
