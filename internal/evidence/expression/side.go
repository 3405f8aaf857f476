package expression

import (
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// A side is the nodes of one kind that can have a score. They are the rows or the columns of a block.
type side struct {
	nodes    []naming.Node
	profiles []unitProfiles // by data set
}

// unitProfiles are one data set's rows for a side. The dot product of two is Pearson's r; a constant profile is zero.
type unitProfiles struct {
	positions []int32 // in the side, ascending
	rows      kernel.Matrix
}

// newSides returns each kind's side and each node's position in its side.
func newSides(g *gathered) (map[naming.Kind]*side, []int32) {
	sides := map[naming.Kind]*side{naming.Protein: {}, naming.LncRNA: {}, naming.MiRNA: {}}
	positions := make([]int32, len(g.kinds))
	for node, scored := range g.scored() {
		if s := sides[g.kinds[node]]; scored {
			positions[node] = int32(len(s.nodes))
			s.nodes = append(s.nodes, naming.Node(node))
		}
	}
	for _, s := range sides {
		for _, m := range g.matrices {
			s.profiles = append(s.profiles, newUnitProfiles(m, s.nodes))
		}
	}
	return sides, positions
}

// scored reports, by node, whether it has a profile that varies or a precomputed score.
// Many named lncRNAs have neither, and would only add rows of zeros.
func (g *gathered) scored() []bool {
	scored := make([]bool, len(g.kinds))
	for _, m := range g.matrices {
		for i, node := range m.Nodes {
			profile := m.Row(i)
			scored[node] = scored[node] || slices.ContainsFunc(profile, func(v float32) bool { return v != profile[0] })
		}
	}
	for _, pairs := range g.pairs {
		for _, p := range pairs {
			scored[p.A], scored[p.B] = true, true
		}
	}
	return scored
}

// newUnitProfiles gives a row to each of the nodes that m has. If that is most of them,
// the others get a row of zeros, so that a product need not be spread out.
func newUnitProfiles(m *Matrix, nodes []naming.Node) (u unitProfiles) {
	for position, node := range nodes {
		if _, has := slices.BinarySearch(m.Nodes, node); has {
			u.positions = append(u.positions, int32(position))
		}
	}
	if 2*len(u.positions) > len(nodes) {
		u.positions = u.positions[:0]
		for position := range nodes {
			u.positions = append(u.positions, int32(position))
		}
	}
	u.rows = kernel.NewMatrix(len(u.positions), len(m.Samples))
	for row, position := range u.positions {
		if i, has := slices.BinarySearch(m.Nodes, nodes[position]); has {
			unitDeviations(u.rows.Row(row), m.Row(i))
		}
	}
	return u
}

// within returns the profiles among so many positions from first.
func (u unitProfiles) within(first, count int) unitProfiles {
	lo, _ := slices.BinarySearch(u.positions, int32(first))
	hi, _ := slices.BinarySearch(u.positions, int32(first+count))
	return unitProfiles{u.positions[lo:hi], u.rows.Slice(lo, hi)}
}

// correlateTile fills the tile whose corner is at the given positions, with zero where a profile is missing.
func correlateTile(tile kernel.Matrix, a, b unitProfiles, row, col int) {
	if a.rows.Rows == 0 || b.rows.Rows == 0 {
		tile.Clear()
		return
	}
	kernel.MulNT(tile.Slice(0, a.rows.Rows).Columns(0, b.rows.Rows), a.rows, b.rows)
	if a.rows.Rows == tile.Rows && b.rows.Rows == tile.Cols {
		return
	}
	// Spread the product from the tile's corner, last row first, since no row moves up.
	product, cleared := make([]float32, b.rows.Rows), tile.Rows
	for i, position := range slices.Backward(a.positions) {
		copy(product, tile.Row(i))
		tile.Slice(int(position)-row, cleared).Clear()
		cleared = int(position) - row
		for j, to := 0, tile.Row(cleared); j < len(product); j++ {
			to[int(b.positions[j])-col] = product[j]
		}
	}
	tile.Slice(0, cleared).Clear()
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
