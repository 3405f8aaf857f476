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
	data = wire.AppendInts(appendRows(data, s.others.Matrix(), quantized), ls.Columns)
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
	if r.Failed() {
		return nil
	}
	for _, term := range s.Terms {
		_, scored := r.Model.Terms().Index(term)
		r.Require(scored)
	}
	s.setOthers(r.Model.Names.Len(), others, vectors)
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
	ls.Weights = readRows(r, terms, len(ls.Rows))
	ok := gamma > 0 && len(ls.Rows) > 0 && len(ls.Rows) <= s.SVMs.Rows() && 0 < minRate && minRate < maxRate && maxRate < 1
	if r.Require(ok); ok {
		ls.Landmarks = kernel.IntoCenters(s.Vectors(pick(s.Proteins, ls.Rows)...), gamma)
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

// readRows returns an empty matrix, and records a fault, if the stored one has another shape.
func readRows(r *model.Reader, rows, cols int) kernel.Panels {
	values := r.Floats()
	if r.Model.Info.Quantized {
		levels := r.Bytes()
		if r.Require(cols > 0 && len(values) == rows && len(levels) == rows*cols); !r.Failed() {
			return kernel.QuantizedPanels(cols, levels, values)
		}
	} else if r.Require(len(values) == rows*cols); !r.Failed() {
		return kernel.IntoPanels(kernel.AsMatrix(rows, cols, values))
	}
	return kernel.Panels{}
}
