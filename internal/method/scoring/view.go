// Package scoring turns a node's vector into probabilities of terms.
// Evaluation and serving run this same code.
package scoring

import (
	"slices"

	"rnago/classifier"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A View is one embedding of the nodes with an SVM per term over it.
type View struct {
	Vectors  kernel.Matrix // by node; zero, or past the end, for a node that the embedding does not place
	Bank     *classifier.OneVsRest
	Proteins []naming.Node   // by training row of Bank
	Terms    []ontology.Term // by column of Bank, ascending

	// A term's log-odds are Offset + Slope·decision, by column.
	Offset, Slope []float32
	// Broad, if set, adds to those of the terms that many proteins carry.
	Broad *Broad
}

// Places reports whether the node has a vector.
func (v *View) Places(node naming.Node) bool { return HasVector(v.Vectors, node) }

// Placed returns the nodes that have a vector, ascending.
func (v *View) Placed() (nodes []naming.Node) {
	for node := range naming.Node(v.Vectors.Rows) {
		if v.Places(node) {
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
func (v *View) Column(term ontology.Term) (int, bool) { return slices.BinarySearch(v.Terms, term) }

// LogOdds sets out[i][column] to the log-odds of query vector i.
func (v *View) LogOdds(queries, out kernel.Matrix) {
	v.Bank.Decide(queries, out)
	for i := range out.Rows {
		row := out.Row(i)
		offset, slope := v.Offset[:len(row)], v.Slope[:len(row)]
		for column, decision := range row {
			row[column] = offset[column] + slope[column]*decision
		}
	}
	if v.Broad != nil {
		v.Broad.addLogOdds(queries, out)
	}
}

// Only returns a view of some ascending columns. It gives them the same log-odds, for less work.
func (v *View) Only(columns []int32) *View {
	return &View{
		Vectors: v.Vectors, Proteins: v.Proteins, Bank: v.Bank.Only(columns), Broad: v.Broad.only(columns),
		Terms: pick(v.Terms, columns), Offset: pick(v.Offset, columns), Slope: pick(v.Slope, columns),
	}
}

func pick[T any](values []T, indexes []int32) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = values[index]
	}
	return picked
}

// An Effect is what one node adds to the log-odds of a term.
type Effect struct {
	Node    naming.Node
	LogOdds float32
}

// Effects splits the C-SVM's part of a vector's log-odds in one column, less a constant, among its proteins.
func (v *View) Effects(vector []float32, column int) []Effect {
	var effects []Effect
	for _, c := range v.Bank.Contributions(vector, column) {
		effects = append(effects, Effect{v.Proteins[c.Row], v.Slope[column] * c.Value})
	}
	return effects
}

// MeanOfPartners sets vector to the mean of the partners' vectors. A partner counts
// less the more neighbours it has, so that one that binds everything says little.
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
