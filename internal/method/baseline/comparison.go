// Package baseline holds the methods that rnago is evaluated against: the frequency baselines and
// those that the two papers compare with. docs/comparison.md says what each does and what was left to choose.
package baseline

import (
	"context"
	"maps"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// The baselines, which know nothing about an RNA beyond its kind and its number of partners.
const (
	ProteinFrequency  method.Name = "protein-frequency"
	RNAFrequency      method.Name = "rna-frequency"
	NeighborFrequency method.Name = "neighbor-frequency"
)

// Baselines lists the baselines.
var Baselines = []method.Name{ProteinFrequency, RNAFrequency, NeighborFrequency}

var methods = map[method.Name]method.Method{
	ProteinFrequency:  proteinFrequency,
	RNAFrequency:      rnaFrequency,
	NeighborFrequency: neighborFrequency,
	"enrichment":      enrichment,
	"node2vec":        node2vec,
	"metapath2vec":    metapath2vec,
	"hin2vec":         hin2vec,
	"plnrgo":          plnrGO,
	"katzlgo":         katzLGO,
	"birwlgo":         biRWLGO,
}

// Names lists the methods that [Lookup] knows, in alphabetical order.
func Names() []method.Name { return slices.Sorted(maps.Keys(methods)) }

// Lookup returns the method of that name.
func Lookup(name method.Name) (method.Method, bool) {
	m, ok := methods[name]
	return m, ok
}

// fromProteins is the first stage of a method whose second cannot fail.
type fromProteins func(proteins labels.Set) method.Learned

func (f fromProteins) LearnProteins(ctx context.Context, proteins labels.Set) (method.Learned, error) {
	return f(proteins), ctx.Err()
}

// fromRNAs is the second stage of a method whose last cannot fail.
type fromRNAs func(rnas labels.Set) method.Predictor

func (f fromRNAs) LearnRNAs(ctx context.Context, rnas labels.Set) (method.Predictor, error) {
	return f(rnas), ctx.Err()
}

// A predictor propagates the scores that fill writes into zeroed rows.
// It is also the second stage of a method that learns nothing from RNAs.
type predictor struct {
	terms *ontology.Subset
	fill  func(nodes []naming.Node, scores kernel.Matrix)
}

func (p predictor) LearnRNAs(ctx context.Context, _ labels.Set) (method.Predictor, error) {
	return p, ctx.Err()
}

func (p predictor) Terms() *ontology.Subset { return p.terms }

func (p predictor) Predict(nodes []naming.Node, scores kernel.Matrix) {
	scores.Clear()
	p.fill(nodes, scores)
	for i := range nodes {
		p.terms.Propagate(scores.Row(i))
	}
}

// carriers holds the proteins' labels as positions among the terms that enough of them carry.
type carriers struct {
	terms  *ontology.Subset
	byNode [][]int32 // empty for a node that is no annotated protein
}

func newCarriers(in *method.Input, proteins labels.Set) carriers {
	c := carriers{in.Ontology.Subset(proteins.CarriedBy(in.Ontology, method.MinProteins)), make([][]int32, len(in.Kinds))}
	for node, terms := range proteins {
		for _, term := range terms {
			if at, ok := c.terms.Index(term); ok {
				c.byNode[node] = append(c.byNode[node], int32(at))
			}
		}
	}
	return c
}
