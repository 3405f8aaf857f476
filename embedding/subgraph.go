package embedding

import (
	"errors"
	"math"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

var errNotFinite = errors.New("embedding gave values that are not finite")

// connected is a graph without its isolated nodes. The rest are renumbered in order.
type connected struct {
	*Graph
	original []int32 // each node's number in the whole graph
}

func (g *Graph) connected() connected {
	var original []int32
	for node := range int32(g.Len()) {
		if g.Degree(int(node)) > 0 {
			original = append(original, node)
		}
	}
	if len(original) == g.Len() {
		return connected{g, original}
	}
	return connected{g.induced(original), original}
}

// induced returns the graph whose node i is nodes[i]. They must include every node that has an edge.
func (g *Graph) induced(nodes []int32) *Graph {
	renumbered := make([]int32, g.Len())
	for i, node := range nodes {
		renumbered[node] = int32(i)
	}
	// Adding each edge from its far end keeps the rows sorted.
	return &Graph{collect(len(nodes), len(nodes), func(add func(row, column int32, value float32)) {
		for i, node := range nodes {
			neighbors, weights := g.Neighbors(int(node))
			for k, neighbor := range neighbors {
				add(renumbered[neighbor], int32(i), weights[k])
			}
		}
	})}
}

// embed runs a method on the connected nodes, if there are any, and gives the others zero vectors.
func (g *Graph) embed(dimensions int, method func(connected) (matrix.Dense, error)) (matrix.Dense, error) {
	c, all := g.connected(), kernel.NewMatrix(g.Len(), dimensions)
	if c.Len() == 0 {
		return all, nil
	}
	vectors, err := method(c)
	if err != nil {
		return matrix.Dense{}, err
	}
	for node, original := range c.original {
		vector := vectors.Row(node)
		if !(kernel.Dot(vector, vector) <= math.MaxFloat32) {
			return matrix.Dense{}, errNotFinite
		}
		copy(all.Row(int(original)), vector)
	}
	return all, nil
}

// typesOf renumbers the whole graph's node types.
func (c connected) typesOf(types []uint8) []uint8 {
	kept := make([]uint8, c.Len())
	for node, original := range c.original {
		kept[node] = types[original]
	}
	return kept
}

// weightedDegrees returns the sum of each node's edge weights.
func (g *Graph) weightedDegrees() []float64 {
	sums := make([]float64, g.Len())
	for node := range sums {
		_, weights := g.Neighbors(node)
		for _, w := range weights {
			sums[node] += float64(w)
		}
	}
	return sums
}
