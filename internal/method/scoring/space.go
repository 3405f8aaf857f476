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
	SVMs     *classifier.OneVsRest
	Proteins []naming.Node   // by training row of SVMs
	Terms    []ontology.Term // by column of SVMs, ascending

	// A term's log-odds are Offset + Slope·decision, by column.
	Offset, Slope []float32
	// LeastSquares, if set, adds to those of the terms that many proteins carry.
	LeastSquares *LeastSquares

	// The SVMs hold the vectors of their proteins, and others those of all other nodes.
	others kernel.Panels
	rows   []int32 // by node: 1 + its row among Proteins followed by others, or 0
}

// A SpaceName tells a model's feature spaces apart.
type SpaceName string

// Every model has the first. The default method adds one of the features that lncRNAs have too.
const (
	ProteinSpace SpaceName = "protein"
	LncRNASpace  SpaceName = "lncrna"
)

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
		others: s.others, rows: s.rows, Proteins: s.Proteins, SVMs: s.SVMs.Only(columns), LeastSquares: s.LeastSquares.only(columns),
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
