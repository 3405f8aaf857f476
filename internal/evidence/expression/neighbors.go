package expression

import (
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/numeric/kernel"
)

// Revise implements [evidence.Reviser]. It weighs a lncRNA's neighbours by how alike the two are expressed, which
// says more than distance of whether they are regulated together. A pair that was not measured keeps its weight.
func (g *gathered) Revise(subjects []naming.Node, rnas []support.RNA) {
	const distanceExponent, unrelated, perCorrelation = 0.3, 0.1, 2 // chosen on the stand-ins
	tables := newGeneTables(g.matrices, g.kinds)
	for i, node := range subjects {
		at := slices.IndexFunc(rnas[i].Associations, func(a support.Association) bool { return a.Kind == support.Neighbors })
		own := tables.probeOf(node)
		if at < 0 || rnas[i].Kind == naming.MiRNA || own.reliability == 0 {
			continue
		}
		neighbors := rnas[i].Associations[at].Proteins
		for k, p := range neighbors {
			if !slices.ContainsFunc(tables.matrices, func(m *Matrix) bool { return m.of(p.Node) != nil }) {
				continue
			}
			var correlation float32
			if row, expressed := slices.BinarySearch(tables.proteins, p.Node); expressed {
				correlation = max(0, kernel.Dot(own.shape, tables.shapes.Row(row)))
			}
			neighbors[k].Weight = float32(math.Pow(float64(p.Weight), distanceExponent)) * (unrelated + perCorrelation*correlation)
		}
	}
}
