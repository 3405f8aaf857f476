package scoring

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// HasVector reports whether an embedding, which has a row for each node, places the node.
func HasVector(vectors kernel.Matrix, node naming.Node) bool {
	return slices.ContainsFunc(vectors.Row(int(node)), func(x float32) bool { return x != 0 })
}

// Place gives a space that has its SVMs the embedding that they were trained on.
func (s *FeatureSpace) Place(vectors kernel.Matrix) {
	var others []naming.Node
	for node := range naming.Node(vectors.Rows) {
		if _, trained := slices.BinarySearch(s.Proteins, node); !trained && HasVector(vectors, node) {
			others = append(others, node)
		}
	}
	s.setOthers(vectors.Rows, others, kernel.IntoPanels(kernel.CopyRows(vectors, others)))
}

func (s *FeatureSpace) setOthers(nodes int, others []naming.Node, vectors kernel.Panels) {
	s.rows, s.others = make([]int32, nodes), vectors
	for row, node := range slices.Concat(s.Proteins, others) {
		s.rows[node] = int32(row + 1)
	}
}

// Nodes returns the number of nodes, with or without a vector.
func (s *FeatureSpace) Nodes() int { return len(s.rows) }

// Places reports whether the node has a vector.
func (s *FeatureSpace) Places(node naming.Node) bool { return s.rows[node] > 0 }

// Placed returns the nodes that have a vector, ascending.
func (s *FeatureSpace) Placed() (nodes []naming.Node) {
	for node := range naming.Node(len(s.rows)) {
		if s.Places(node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Vectors returns a new matrix with a row for each of the nodes, which is zero for one without a vector.
func (s *FeatureSpace) Vectors(nodes ...naming.Node) kernel.Matrix {
	vectors := kernel.NewMatrix(len(nodes), s.SVMs.Dimensions())
	for i, node := range nodes {
		if row := int(s.rows[node]) - 1; row >= len(s.Proteins) {
			s.others.CopyRow(vectors.Row(i), row-len(s.Proteins))
		} else if row >= 0 {
			s.SVMs.CopyVector(vectors.Row(i), row)
		}
	}
	return vectors
}

// MeanOfPartners sets a zero vector to the mean of the partners' vectors, each weighted by 1/(1 + its degree)
// so that hubs count little. It reports whether vectorOf gave any of them a vector that is not zero.
func MeanOfPartners(vector []float32, partners []naming.Node, vectorOf func(naming.Node) []float32, degree func(naming.Node) int) bool {
	var total float32
	for _, partner := range partners {
		if own := vectorOf(partner); slices.ContainsFunc(own, func(x float32) bool { return x != 0 }) {
			weight := 1 / float32(1+degree(partner))
			kernel.Axpy(weight, own, vector)
			total += weight
		}
	}
	if total > 0 {
		kernel.Scale(1/total, vector)
	}
	return total > 0
}
