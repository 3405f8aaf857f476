// Package embedding turns a weighted graph into one vector per node.
//
// Every method gives an isolated node the zero vector, uses all cores, and stops when its context ends.
// The same graph, options and kernels give the same bits, whatever the number of cores.
package embedding

// An Edge joins the nodes A and B in both directions.
type Edge struct {
	A, B   int32
	Weight float32
}

// A Graph is undirected, weighted and immutable.
type Graph struct {
	adjacency *Sparse
}

// NewGraph returns the graph on the nodes [0, nodes). It ignores loops and weights that are not positive,
// and adds up the weights of a pair that is given more than once.
func NewGraph(nodes int, edges []Edge) *Graph {
	unsorted := collect(nodes, nodes, func(add func(row, column int32, value float32)) {
		for _, e := range edges {
			if e.A != e.B && e.Weight > 0 {
				add(e.A, e.B, e.Weight)
				add(e.B, e.A, e.Weight)
			}
		}
	})
	// The matrix is symmetric, so transposing it only sorts its rows.
	adjacency := unsorted.Transpose()
	mergeRepeats(adjacency)
	return &Graph{adjacency}
}

func mergeRepeats(s *Sparse) {
	kept := 0
	for i := range s.Rows {
		columns, values := s.Row(i)
		s.Starts[i] = kept
		for k, column := range columns {
			if kept > s.Starts[i] && s.Columns[kept-1] == column {
				s.Values[kept-1] += values[k]
				continue
			}
			s.Columns[kept], s.Values[kept] = column, values[k]
			kept++
		}
	}
	s.Starts[s.Rows] = kept
	s.Columns, s.Values = s.Columns[:kept], s.Values[:kept]
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.adjacency.Rows }

// Degree returns the number of neighbours of a node.
func (g *Graph) Degree(node int) int { return g.adjacency.Starts[node+1] - g.adjacency.Starts[node] }

// Neighbors returns a node's neighbours in ascending order, and the weights of its edges to them.
// The caller must not change either.
func (g *Graph) Neighbors(node int) ([]int32, []float32) { return g.adjacency.Row(node) }
