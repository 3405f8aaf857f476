// Package method holds the ways in which rnago learns to predict terms.
//
// A method works in three stages, each of which sees only what it needs: the
// evidence, then the proteins' labels, then the RNAs'. So a held-out label has no
// way in, and cross-validation repeats only the stages that a fold changes.
package method

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A Method embeds the nodes.
type Method func(context.Context, *Input, Settings) (Embedded, error)

// Embedded is a method that has seen the evidence.
type Embedded interface {
	LearnProteins(context.Context, labels.Set) (Learned, error)
}

// Learned is a method that has also seen the proteins' labels. It is safe for concurrent use.
type Learned interface {
	LearnRNAs(context.Context, labels.Set) (Predictor, error)
}

// A Predictor scores nodes of any kind. It is safe for concurrent use.
type Predictor interface {
	// Terms returns the terms that the scores stand for.
	Terms() *ontology.Subset
	// Predict sets row i of scores to the probabilities of nodes[i], with no
	// ancestor below its descendant. A node without evidence gets zeros.
	Predict(nodes []naming.Node, scores kernel.Matrix)
}

// A Name selects a method.
type Name string

// The methods whose models can be stored and served.
const (
	Default Name = "rnago"
	PmiRGO  Name = "pmirgo"
	DNGRGO  Name = "dngrgo"
)

// Names lists the methods that [Lookup] knows.
var Names = []Name{Default, PmiRGO, DNGRGO}

// Lookup returns the method of that name.
func Lookup(name Name) (Servable, bool) {
	m, ok := map[Name]Servable{Default: defaultMethod, PmiRGO: pmiRGO, DNGRGO: dngrGO}[name]
	return m, ok
}
