// Package scoring scores a node's vector with one-vs-rest SVMs.
package scoring

import (
	"slices"

	"rnago/classifier"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A FeatureSpace is one embedding of the nodes with an SVM per term over it.
type FeatureSpace struct {
	Name     SpaceName
	Vectors  kernel.Matrix // by node; zero, or past the end, for a node that the embedding does not place
	SVMs     *classifier.OneVsRest
	Proteins []naming.Node   // by training row of SVMs
	Terms    []ontology.Term // by column of SVMs, ascending

	// A term's log-odds are Offset + Slope·decision, by column.
	Offset, Slope []float32
	// LeastSquares, if set, adds to those of the terms that many proteins carry.
	LeastSquares *LeastSquares
}

// A SpaceName tells a model's feature spaces apart.
type SpaceName string

// Every model has the first. The default method adds one of the features that lncRNAs have too.
const (
	ProteinSpace SpaceName = "protein"
	LncRNASpace  SpaceName = "lncrna"
)

// Places reports whether the node has a vector.
func (s *FeatureSpace) Places(node naming.Node) bool { return HasVector(s.Vectors, node) }

// Placed returns the nodes that have a vector, ascending.
func (s *FeatureSpace) Placed() (nodes []naming.Node) {
	for node := range naming.Node(s.Vectors.Rows) {
		if s.Places(node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// HasVector reports whether an embedding places the node.
func HasVector(vectors kernel.Matrix, node naming.Node) bool {
	return int(node) < vectors.Rows && slices.ContainsFunc(vectors.Row(int(node)), func(x float32) bool { return x != 0 })
}

// Column returns the column of a term's SVM, if it has one.
func (s *FeatureSpace) Column(term ontology.Term) (int, bool) {
	return slices.BinarySearch(s.Terms, term)
}

// LogOdds sets out[i][column] to the log-odds of query vector i.
func (s *FeatureSpace) LogOdds(queries, out kernel.Matrix) {
	s.SVMs.Decide(queries, out)
	for i := range out.Rows {
		row := out.Row(i)
		offset, slope := s.Offset[:len(row)], s.Slope[:len(row)]
		for column, decision := range row {
			row[column] = offset[column] + slope[column]*decision
		}
	}
	if s.LeastSquares != nil {
		s.LeastSquares.addLogOdds(queries, out)
	}
}

// Only returns a space of some ascending columns. It gives them the same log-odds, for less work.
func (s *FeatureSpace) Only(columns []int32) *FeatureSpace {
	return &FeatureSpace{
		Vectors: s.Vectors, Proteins: s.Proteins, SVMs: s.SVMs.Only(columns), LeastSquares: s.LeastSquares.only(columns),
		Terms: pick(s.Terms, columns), Offset: pick(s.Offset, columns), Slope: pick(s.Slope, columns),
	}
}

func pick[T any](values []T, indexes []int32) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = values[index]
	}
	return picked
}

// MeanOfPartners sets vector to the mean of the partners' vectors. Each is weighted
// by 1/(1 + its degree), so that hubs count little.
// It reports whether any partner had a vector.
func MeanOfPartners(vector []float32, vectors kernel.Matrix, partners []naming.Node, degree func(naming.Node) int) bool {
	var total float32
	for _, partner := range partners {
		if HasVector(vectors, partner) {
			weight := 1 / float32(1+degree(partner))
			kernel.Axpy(weight, vectors.Row(int(partner)), vector)
			total += weight
		}
	}
	if total > 0 {
		kernel.Scale(1/total, vector)
	}
	return total > 0
}
