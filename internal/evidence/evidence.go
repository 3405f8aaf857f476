// Package evidence says what a kind of evidence is. Each kind is a package beneath this one,
// and package registry lists them.
package evidence

import (
	"context"
	"math"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence/support"
	"rnago/internal/numeric/kernel"
)

// A Kind is one kind of evidence, such as interactions or expression.
type Kind interface {
	// Name identifies the kind on the edges that it gives.
	Name() network.Origin
	// Formats returns the layouts of file that it reads.
	Formats() []source.Format
	// Gather takes the kind's tables from a data set, which may have none. It must not use the annotations.
	Gather(*source.Dataset) Gathered
}

// Gathered is one kind's evidence in a data set. Further abilities, such as [Describer], are optional interfaces.
type Gathered interface {
	// Edges returns the kind's edges, sorted by A and B, each pair once. [network.Network.Add] fills in block and origin.
	Edges(context.Context, network.Options) ([]network.Edge, error)
}

// A Describer is evidence that describes proteins and lncRNAs by the same features.
type Describer interface {
	Features() []Features
}

// An Associator is evidence that ties RNAs to proteins, and so gives support to their terms.
type Associator interface {
	// Associate returns each subject's associations. A protein is treated as a lncRNA, and is never tied to itself.
	Associate(ctx context.Context, subjects []naming.Node) ([][]support.Association, error)
}

// A Reviser is evidence that bears on what the other kinds say.
type Reviser interface {
	// Revise changes the subjects' associations in place.
	Revise(subjects []naming.Node, rnas []support.RNA)
}

// Features are some columns of an embedding, with a row for each node, and their weight among the other columns.
type Features struct {
	Vectors kernel.Matrix
	Weight  float32
}

// A Set is the gathered evidence of every kind.
type Set []Gathered

// All returns the members of the set that have an ability or are of a type.
func All[T any](s Set) (able []T) {
	for _, gathered := range s {
		if t, ok := gathered.(T); ok {
			able = append(able, t)
		}
	}
	return able
}

// Associate returns what all of the set says of each subject. The subjects ascend, and the kinds are by node.
func (s Set) Associate(ctx context.Context, kinds []naming.Kind, subjects []naming.Node) ([]support.RNA, error) {
	rnas := make([]support.RNA, len(subjects))
	for i, node := range subjects {
		rnas[i].Kind = max(kinds[node], naming.LncRNA)
	}
	for _, associator := range All[Associator](s) {
		associations, err := associator.Associate(ctx, subjects)
		if err != nil {
			return nil, err
		}
		for i := range associations {
			rnas[i].Associations = append(rnas[i].Associations, associations[i]...)
		}
	}
	for _, reviser := range All[Reviser](s) {
		reviser.Revise(subjects, rnas)
	}
	return rnas, nil
}

// Standardize shifts and scales the rows of nodes so that those of the
// reference nodes have mean zero and a mean squared length of one.
func Standardize(vectors kernel.Matrix, nodes, reference []naming.Node) {
	mean := make([]float32, vectors.Cols)
	for _, node := range reference {
		kernel.Axpy(1/float32(len(reference)), vectors.Row(int(node)), mean)
	}
	for _, node := range nodes {
		kernel.Axpy(-1, mean, vectors.Row(int(node)))
	}
	var squares float32
	for _, node := range reference {
		squares += kernel.Dot(vectors.Row(int(node)), vectors.Row(int(node))) / float32(len(reference))
	}
	if squares > 1e-6 {
		kernel.Scale(float32(1/math.Sqrt(float64(squares))), vectors.Data)
	}
}
