package expression

import (
	"math"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// A side is the nodes of one kind, which are the rows or the columns of a block.
type side struct {
	nodes []naming.Node
	// profiles has a matrix for each expression data set, with a row for each node, or none if the set has no such node.
	// The dot product of two rows is Pearson's r. A missing or constant profile is zero.
	profiles []kernel.Matrix
}

// newSides returns each kind's side and each node's position in its side.
func newSides(g *gathered) (map[naming.Kind]*side, []int32) {
	sides := map[naming.Kind]*side{}
	for kind := range naming.MiRNA + 1 {
		sides[kind] = &side{profiles: make([]kernel.Matrix, len(g.matrices))}
	}
	positions := make([]int32, len(g.kinds))
	for node, kind := range g.kinds {
		s := sides[kind]
		positions[node] = int32(len(s.nodes))
		s.nodes = append(s.nodes, naming.Node(node))
	}
	for set, m := range g.matrices {
		for i, node := range m.Nodes {
			s := sides[g.kinds[node]]
			if s.profiles[set].Rows == 0 {
				s.profiles[set] = kernel.NewMatrix(len(s.nodes), len(m.Samples))
			}
			unitDeviations(s.profiles[set].Row(int(positions[node])), m.Row(i))
		}
	}
	return sides, positions
}

// unitDeviations writes the profile, centred and of unit length, unless it is constant.
func unitDeviations(to, profile []float32) {
	var mean, squares float64
	for _, v := range profile {
		mean += float64(v) // exact for a constant profile, so that its deviations are zero
	}
	mean /= float64(len(profile))
	for _, v := range profile {
		squares += (float64(v) - mean) * (float64(v) - mean)
	}
	if squares == 0 {
		return
	}
	scale := 1 / math.Sqrt(squares)
	for i, v := range profile {
		to[i] = float32((float64(v) - mean) * scale)
	}
}
