package kernel

// Radial turns one vector's dot products with others into exp(-γ|x-y|²), given its squared length and theirs.
// The exponential is within four parts in ten million, and may be zero below exp(-87).
func Radial(dots, squares []float32, square, gamma float32) {
	mustFit(len(squares) == len(dots))
	active.radial(dots, squares, square, gamma)
}

// Squares returns the squared length of each row.
func Squares(m Matrix) []float32 {
	squares := make([]float32, m.Rows)
	for i := range squares {
		squares[i] = Dot(m.Row(i), m.Row(i))
	}
	return squares
}

// Centers are the fixed vectors of an RBF kernel, packed for repeated queries.
type Centers struct {
	Panels
	Squares []float32
	Gamma   float32
}

// IntoCenters takes over the vectors' storage, as [IntoPanels] does.
func IntoCenters(vectors Matrix, gamma float32) Centers {
	return NewCenters(IntoPanels(vectors), gamma)
}

// NewCenters returns the rows of vectors as centres.
func NewCenters(vectors Panels, gamma float32) Centers {
	squares := make([]float32, vectors.Rows)
	for i, row := range vectors.All() {
		squares[i] = Dot(row, row)
	}
	return Centers{vectors, squares, gamma}
}

// Similarities sets out[i][j] to the kernel between query i and center j.
// A query gets the same bits alone and in a batch.
func (c Centers) Similarities(out, queries Matrix) {
	MulPanels(out, queries, c.Panels)
	for i := range queries.Rows {
		Radial(out.Row(i), c.Squares, Dot(queries.Row(i), queries.Row(i)), c.Gamma)
	}
}
