package scoring

import (
	"cmp"
	"slices"

	"rnago/classifier"
	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/ridge"
	"rnago/internal/numeric/wire"
)

// A stored feature space has two sections. That of the SVMs holds the vectors of the training proteins.
func (n SpaceName) svms() model.Part[*classifier.OneVsRest] {
	return model.Unmarshaled[classifier.OneVsRest](model.SectionName("svms/" + n))
}

func (n SpaceName) rest() model.Part[*FeatureSpace] {
	return model.Columns(model.SectionName("space/"+n), n.read)
}

// LoadSpace returns a model's feature space.
func LoadSpace(m *model.Model, name SpaceName) (*FeatureSpace, error) {
	if err := m.Load(name.svms(), name.rest()); err != nil {
		return nil, err
	}
	return name.rest().Of(m)
}

// SpaceOf returns the feature space that a model scores a kind of node in.
func SpaceOf(m *model.Model, kind naming.Kind) (*FeatureSpace, error) {
	if kind == naming.LncRNA && LncRNASpace.rest().In(m) {
		return LoadSpace(m, LncRNASpace)
	}
	return LoadSpace(m, ProteinSpace)
}

// Encode adds the space's sections, unless another scorer has.
func (s *FeatureSpace) Encode(sections model.Sections, quantized bool) error {
	if sections[s.Name.rest().Name] != nil {
		return nil
	}
	others := slices.DeleteFunc(s.Placed(), func(node naming.Node) bool {
		_, trained := slices.BinarySearch(s.Proteins, node)
		return trained
	})
	ls := cmp.Or(s.LeastSquares, new(LeastSquares))
	data := model.AppendFloats(nil, []float32{ls.MinRate, ls.MaxRate})
	data = wire.AppendInts(wire.AppendInts(wire.AppendInts(data, s.Terms), s.Proteins), others)
	data = model.AppendFloats(model.AppendFloats(data, s.Offset), s.Slope)
	data = wire.AppendInts(appendRows(data, kernel.CopyRows(s.Vectors, others), quantized), ls.Columns)
	if len(ls.Columns) > 0 {
		data = wire.AppendInts(data, ls.Rows)
		for _, column := range [][]float32{{ls.Landmarks.Gamma}, ls.Means, ls.Offsets, ls.Floors, ls.Shares} {
			data = model.AppendFloats(data, column)
		}
		data = appendRows(data, ls.Weights.Matrix(), quantized)
	}
	sections.Add(s.Name.rest().Name, data)

	svms := s.SVMs
	if quantized {
		svms = svms.Quantize()
	}
	data, err := svms.MarshalBinary()
	sections.Add(s.Name.svms().Name, data)
	return err
}

func (n SpaceName) read(r *model.Reader) *FeatureSpace {
	svms, err := n.svms().Of(r.Model)
	if !r.Check(err) {
		return nil
	}
	s, columns, dimensions := &FeatureSpace{Name: n, SVMs: svms}, svms.Len(), svms.Dimensions()
	bounds := model.Sized(r, r.Probabilities(), 2)
	s.Terms, s.Proteins = model.Sized(r, model.Ascending(r, r.Terms()), columns), model.Sized(r, model.Ascending(r, r.Nodes()), svms.Rows())
	others := model.Ascending(r, r.Nodes())
	s.Offset, s.Slope = model.Sized(r, r.Floats(), columns), model.Sized(r, r.Floats(), columns)
	vectors := readRows(r, len(others), dimensions)
	// The rows of nodes without a vector take memory that no stored byte accounts for.
	const maxUnaccounted = 1 << 25
	nodes, placed := r.Model.Names.Len(), len(others)+len(s.Proteins)
	ok := nodes > 0 && r.Model.Ontology.Len() > 0 && vectors.Rows == len(others) && nodes*dimensions <= maxUnaccounted+16*placed*dimensions
	if r.Require(ok); !ok {
		return nil
	}
	for _, term := range s.Terms {
		_, scored := r.Model.Terms().Index(term)
		r.Require(scored)
	}
	s.Vectors = kernel.NewMatrix(1+int(slices.Max(slices.Concat(others, s.Proteins))), dimensions)
	for i, node := range others {
		copy(s.Vectors.Row(int(node)), vectors.Row(i))
	}
	for row, vector := range svms.Vectors() {
		copy(s.Vectors.Row(int(s.Proteins[row])), vector)
	}
	s.LeastSquares = s.readLeastSquares(r, bounds[0], bounds[1])
	return s
}

func (s *FeatureSpace) readLeastSquares(r *model.Reader, minRate, maxRate float32) *LeastSquares {
	ls := &LeastSquares{Regressions: new(ridge.Regressions), Columns: wire.Ints(r.Reader, 0, int32(s.SVMs.Len()-1)), MinRate: minRate, MaxRate: maxRate}
	terms := len(ls.Columns)
	if terms == 0 {
		return nil
	}
	ls.Rows = model.Ascending(r, wire.Ints(r.Reader, 0, int32(s.SVMs.Rows()-1)))
	gamma := model.Sized(r, r.Floats(), 1)[0]
	ls.Means, ls.Offsets = model.Sized(r, r.Probabilities(), len(ls.Rows)), model.Sized(r, r.Floats(), terms)
	ls.Floors, ls.Shares = model.Sized(r, r.Probabilities(), terms), model.Sized(r, r.Probabilities(), terms)
	ls.Weights = kernel.IntoPanels(readRows(r, terms, len(ls.Rows)))
	ok := gamma > 0 && len(ls.Rows) > 0 && len(ls.Rows) <= s.SVMs.Rows() && 0 < minRate && minRate < maxRate && maxRate < 1
	if r.Require(ok); ok {
		ls.Landmarks = kernel.IntoCenters(kernel.CopyRows(s.Vectors, pick(s.Proteins, ls.Rows)), gamma)
	}
	return ls
}

// appendRows stores a matrix without gaps, if quantized as a step for each row and 8-bit multiples of it.
func appendRows(data []byte, m kernel.Matrix, quantized bool) []byte {
	if !quantized {
		return model.AppendFloats(data, m.Data)
	}
	steps, row := make([]float32, m.Rows), make([]int8, m.Cols)
	multiples := make([]byte, 0, len(m.Data))
	for i := range m.Rows {
		steps[i] = classifier.QuantizeVector(row, m.Row(i))
		for _, multiple := range row {
			multiples = append(multiples, byte(multiple))
		}
	}
	return wire.AppendBytes(model.AppendFloats(data, steps), multiples)
}

// readRows returns an empty matrix if the stored one has another shape.
func readRows(r *model.Reader, rows, cols int) kernel.Matrix {
	values := r.Floats()
	if r.Model.Info.Quantized {
		steps, multiples := model.Sized(r, values, rows), r.Bytes()
		values = make([]float32, len(multiples))
		for row := 0; row < rows && len(values) == rows*cols; row++ {
			for i := row * cols; i < (row+1)*cols; i++ {
				values[i] = steps[row] * float32(int8(multiples[i]))
			}
		}
	}
	if r.Require(len(values) == rows*cols); len(values) != rows*cols {
		return kernel.Matrix{}
	}
	return kernel.AsMatrix(rows, cols, values)
}
