package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// components are leading principal components, the largest first.
type components struct {
	axes      *mat.Dense // a unit column for each
	variances []float64  // none is zero
}

// principalComponents returns at most n components of the reference nodes' rows, which must be centred.
func principalComponents(vectors kernel.Matrix, reference []naming.Node, n int) components {
	width := vectors.Cols
	rows, scatter := kernel.CopyRows(vectors, reference), kernel.NewMatrix(width, width)
	kernel.MulTN(scatter, rows, rows)
	covariance := mat.NewSymDense(width, nil)
	for i := range width {
		for j := range i + 1 {
			covariance.SetSym(j, i, float64(scatter.Row(i)[j])/float64(len(reference)))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(covariance, true) {
		panic("expression: no eigenvectors of a finite symmetric matrix")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	variances := eigen.Values(nil) // ascending
	c := components{axes: mat.NewDense(width, min(n, width), nil)}
	for k := range min(n, width) {
		c.axes.SetCol(k, mat.Col(nil, width-1-k, &axes))
		c.variances = append(c.variances, max(variances[width-1-k], 1e-4*variances[width-1], 1e-12))
	}
	return c
}

// project returns the vectors' coordinates, each scaled by its component's variance to a power.
func (c components) project(vectors kernel.Matrix, power float64) kernel.Matrix {
	projection := kernel.NewMatrix(len(c.variances), vectors.Cols)
	for k, variance := range c.variances {
		for j := range vectors.Cols {
			projection.Row(k)[j] = float32(math.Pow(variance, power) * c.axes.At(j, k))
		}
	}
	projected := kernel.NewMatrix(vectors.Rows, projection.Rows)
	kernel.MulNT(projected, vectors, projection)
	return projected
}

// impute fills in the rows of the genes that some tables lack with their conditional mean under probabilistic PCA
// (Tipping and Bishop, J. R. Stat. Soc. B 61:611, 1999). With loadings W and the known columns o, it is W·z, where
//
//	(WₒᵀWₒ + noise·I) z = Wₒᵀ xₒ.
func impute(tables []summary, genes, proteins []naming.Node) {
	const factors, noise = 96, 2e-3
	byPattern := map[string][]naming.Node{} // a byte for each table, 1 if it has the gene
	for _, gene := range genes {
		pattern := make([]byte, len(tables))
		for i, t := range tables {
			if _, has := slices.BinarySearch(t.genes, gene); has {
				pattern[i] = 1
			}
		}
		if slices.Contains(pattern, 0) {
			byPattern[string(pattern)] = append(byPattern[string(pattern)], gene)
		}
	}
	if len(byPattern) == 0 {
		return
	}
	blocks := make([]kernel.Matrix, len(tables))
	for i, t := range tables {
		blocks[i] = t.Matrix
	}
	joined := sideBySide(blocks...)
	c := principalComponents(joined, proteins, factors)
	known := c.project(joined, 0.5) // Wₒᵀxₒ, as the other columns are zero
	c.axes.Apply(func(_, k int, v float64) float64 { return v * math.Sqrt(c.variances[k]) }, c.axes)

	n, first := len(c.variances), 0
	loadings, grams := make([]mat.Matrix, len(tables)), make([]mat.SymDense, len(tables))
	for i, t := range tables {
		loadings[i], first = c.axes.Slice(first, first+t.Cols, 0, n), first+t.Cols
		grams[i].SymOuterK(1, loadings[i].T())
	}
	for pattern, members := range byPattern {
		system, right := mat.NewSymDense(n, nil), mat.NewDense(n, len(members), nil)
		for k := range n {
			system.SetSym(k, k, noise)
			for j, gene := range members {
				right.Set(k, j, float64(known.Row(int(gene))[k]))
			}
		}
		for i := range tables {
			if pattern[i] == 1 {
				system.AddSym(system, &grams[i])
			}
		}
		var cholesky mat.Cholesky
		var z mat.Dense
		if !cholesky.Factorize(system) || cholesky.SolveTo(&z, right) != nil {
			continue // the genes keep the proteins' mean
		}
		for i, t := range tables {
			if pattern[i] == 0 {
				var means mat.Dense
				means.Mul(loadings[i], &z)
				for j, gene := range members {
					for column := range t.Cols {
						t.Row(int(gene))[column] = float32(means.At(column, j))
					}
				}
			}
		}
	}
}
