package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"rnago/internal/data/naming"
	"rnago/internal/evidence"
	"rnago/internal/numeric/kernel"
)

// Features implements [evidence.Describer].
func (g *gathered) Features() (all []evidence.Features) {
	for _, m := range g.matrices {
		all = append(all, m.features(g.kinds)...)
	}
	return all
}

// features describes each protein and lncRNA of a data set by the shape of its profile,
// its level and its spread, on a log scale. It returns nothing unless both kinds are there.
func (m *Matrix) features(kinds []naming.Kind) []evidence.Features {
	const (
		// Below this value, in TPM or the like, expression counts as noise.
		noise = 0.2
		// The shape keeps at most so many principal components.
		components = 32
		// Fewer proteins cannot serve as the reference.
		minProteins = 10
	)
	var nodes, proteins []naming.Node
	for i, node := range m.Nodes {
		if profile := m.Row(i); kinds[node] != naming.MiRNA && slices.Min(profile) != slices.Max(profile) {
			if nodes = append(nodes, node); kinds[node] == naming.Protein {
				proteins = append(proteins, node)
			}
		}
	}
	if len(proteins) < minProteins || len(proteins) == len(nodes) {
		return nil
	}
	shape, level, spread := kernel.NewMatrix(len(kinds), len(m.Samples)), kernel.NewMatrix(len(kinds), 1), kernel.NewMatrix(len(kinds), 1)
	logs := make([]float64, len(m.Samples))
	for _, node := range nodes {
		i, _ := slices.BinarySearch(m.Nodes, node)
		for j, value := range m.Row(i) {
			logs[j] = math.Asinh(float64(value) / noise)
		}
		mean, deviation := stat.PopMeanStdDev(logs, nil)
		for j, value := range logs {
			shape.Row(int(node))[j] = float32(value - mean)
		}
		kernel.Normalize(shape.Row(int(node)))
		level.Data[node], spread.Data[node] = float32(mean), float32(deviation)
	}
	evidence.Standardize(shape, nodes, proteins)
	shape = halfWhiten(shape, proteins, min(components, shape.Cols))
	blocks := []evidence.Features{{Vectors: shape, Weight: 1}, {Vectors: level, Weight: 0.55}, {Vectors: spread, Weight: 0.5}}
	for _, b := range blocks {
		evidence.Standardize(b.Vectors, nodes, proteins)
	}
	return blocks
}

// halfWhiten projects centred vectors on the reference nodes' leading principal
// components and evens their variances halfway, so that a few tissues do not decide alone.
func halfWhiten(vectors kernel.Matrix, reference []naming.Node, components int) kernel.Matrix {
	n := vectors.Cols
	rows := kernel.CopyRows(vectors, reference)
	scatter := kernel.NewMatrix(n, n)
	kernel.MulTN(scatter, rows, rows)
	symmetric := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i + 1 {
			symmetric.SetSym(j, i, float64(scatter.Row(i)[j]))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(symmetric, true) {
		return vectors
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	variances := eigen.Values(nil) // ascending
	projection := kernel.NewMatrix(components, n)
	for c := range components {
		scale := math.Pow(max(variances[n-1-c], 1e-4*variances[n-1], 1e-12), -0.25)
		for j := range n {
			projection.Row(c)[j] = float32(scale * axes.At(j, n-1-c))
		}
	}
	projected := kernel.NewMatrix(vectors.Rows, components)
	kernel.MulNT(projected, vectors, projection)
	return projected
}
