package embedding

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
	"rnago/matrix"
)

// Spectral embeds a graph by the truncated [SVD] of its [PPMI] matrix.
func Spectral(ctx context.Context, g *Graph, o SpectralOptions) (matrix.Dense, error) {
	if err := o.Validate(); err != nil {
		return matrix.Dense{}, err
	}
	return g.embed(o.Dimensions, func(c connected) (matrix.Dense, error) {
		m, err := ppmi(ctx, c.Graph, o.Restart)
		if err != nil {
			return matrix.Dense{}, err
		}
		vectors, _, err := SVD(ctx, m, o.Dimensions, o.Seed)
		return vectors, err
	})
}

const (
	oversampling    = 64
	powerIterations = 3
)

// SVD returns U√S and S, largest first, for the leading singular triplets of a ≈ U S Vᵀ.
// It uses randomised subspace iteration (Halko, Martinsson and Tropp 2011, algorithms 4.4 and 5.1).
// Dimensions beyond the size of a are zero, and so is the vector of an empty row.
func SVD(ctx context.Context, a *Sparse, dimensions int, seed uint64) (matrix.Dense, []float32, error) {
	if err := checkDimensions(dimensions); err != nil {
		return matrix.Dense{}, nil, err
	}
	vectors, values := kernel.NewMatrix(a.Rows, dimensions), make([]float32, dimensions)
	width := min(dimensions+oversampling, a.Rows, a.Cols)
	if width == 0 {
		return vectors, values, nil
	}
	left, right := kernel.NewMatrix(a.Rows, width), kernel.NewMatrix(a.Cols, width)
	fillUniform(right, 1, newRandom(seed, 0))
	if err := findSubspace(ctx, a, left, right); err != nil {
		return matrix.Dense{}, nil, err
	}

	// a ≈ left·rightᵀ, so the eigenvectors of rightᵀ·right map left to U.
	products, err := gram(ctx, right)
	if err != nil {
		return matrix.Dense{}, nil, err
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(products, true) {
		return matrix.Dense{}, nil, errNotFinite
	}
	rotation, squares, eigenvectors := kernel.NewMatrix(width, dimensions), eigen.RawValues(), eigen.RawQ()
	for d := range min(dimensions, width) {
		value := math.Sqrt(max(squares[width-1-d], 0))
		values[d] = float32(value)
		for i := range width {
			rotation.Row(i)[d] = float32(eigenvectors.At(i, width-1-d) * math.Sqrt(value))
		}
	}
	return vectors, values, transform(ctx, vectors, left, rotation)
}

// findSubspace overwrites a random right with aᵀ·left, where left's orthonormal columns span a's leading left singular vectors.
func findSubspace(ctx context.Context, a *Sparse, left, right matrix.Dense) error {
	const halfSteps = 2 * (powerIterations + 1)
	stage := progress.Begin(ctx, "singular vectors", halfSteps)
	defer stage.End()
	other, from, to := a.Transpose(), right, left
	for step := 1; step <= halfSteps; step++ {
		err := multiplySparse(ctx, to, a, from)
		if err == nil && step < halfSteps {
			err = orthonormalize(ctx, to)
		}
		if err != nil {
			return err
		}
		a, other, from, to = other, a, to, from
		stage.Add(1)
	}
	return nil
}

// multiplySparse sets c = a·b, by panels of b narrow enough to stay in the cache.
func multiplySparse(ctx context.Context, c matrix.Dense, a *Sparse, b matrix.Dense) error {
	const panelWidth = 64
	buffer := kernel.NewMatrix(b.Rows, panelWidth)
	for col := 0; col < b.Cols; col += panelWidth {
		panel := buffer.Columns(0, min(panelWidth, b.Cols-col))
		for i := range b.Rows {
			copy(panel.Row(i), b.Row(i)[col:])
		}
		err := parallel.Blocks(ctx, a.Rows, 256, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				columns, values := a.Row(i)
				kernel.Gather(c.Row(i)[col:col+panel.Cols], values, kernel.Pick(panel, columns))
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// orthonormalize is Cholesky QR, with the diagonal raised above rounding error so that dependent columns do no harm.
func orthonormalize(ctx context.Context, m matrix.Dense) error {
	products, err := gram(ctx, m)
	if err != nil {
		return err
	}
	for i := range m.Cols {
		products.SetSym(i, i, products.At(i, i)*(1+1e-4)+1e-30)
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(products) {
		return errNotFinite
	}
	var inverse mat.TriDense
	_ = inverse.InverseTri(cholesky.RawU()) // only warns of unevenly scaled columns
	rotation := kernel.NewMatrix(m.Cols, m.Cols)
	for i := range m.Cols {
		for j := i; j < m.Cols; j++ {
			rotation.Row(i)[j] = float32(inverse.At(i, j))
		}
	}
	return transform(ctx, m, m, rotation)
}

// gram returns mᵀ·m.
func gram(ctx context.Context, m matrix.Dense) (*mat.SymDense, error) {
	products := mat.NewSymDense(m.Cols, nil)
	return products, parallel.Blocks(ctx, m.Cols, 48, func(lo, hi int) {
		upper := kernel.NewMatrix(hi-lo, m.Cols-lo)
		kernel.MulTN(upper, m.Columns(lo, hi), m.Columns(lo, m.Cols))
		for i := range upper.Rows {
			for j := i; j < upper.Cols; j++ {
				products.SetSym(lo+i, lo+j, float64(upper.Row(i)[j]))
			}
		}
	})
}

// transform sets to = from·rotation; to may be from.
func transform(ctx context.Context, to, from, rotation matrix.Dense) error {
	return parallel.Blocks(ctx, from.Rows, 384, func(lo, hi int) {
		product := kernel.NewMatrix(hi-lo, rotation.Cols)
		kernel.MulNN(product, from.Slice(lo, hi), rotation)
		for i := lo; i < hi; i++ {
			copy(to.Row(i), product.Row(i-lo))
		}
	})
}
