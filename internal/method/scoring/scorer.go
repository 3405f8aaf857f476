package scoring

import (
	"context"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// Impossible is the log-odds of a term of which nothing is known.
const Impossible = -30

// A Scorer calibrates a feature space's log-odds, which hold for proteins, for one kind of node.
// It implements [model.Scorer].
type Scorer struct {
	Space *FeatureSpace
	Terms *ontology.Subset
	// A term's log-odds are Offset + Scale·(the space's), by position. A term without an SVM has its Offset.
	Offset, Scale []float32
	// UnitVectors is set if the SVMs were trained on unit vectors, ByExpression if vectors describe expression.
	UnitVectors, ByExpression bool
}

// Uncalibrated returns the scorer that passes on the space's log-odds as they are.
func Uncalibrated(space *FeatureSpace, terms *ontology.Subset) *Scorer {
	s := &Scorer{Space: space, Terms: terms, Offset: make([]float32, terms.Len()), Scale: make([]float32, terms.Len())}
	for i, term := range terms.Terms() {
		if _, ok := space.Column(term); ok {
			s.Scale[i] = 1
		} else {
			s.Offset[i] = Impossible
		}
	}
	return s
}

// Score scores the nodes that have a vector.
func (s *Scorer) Score(nodes []naming.Node, row func(i int) []float32) {
	var placed []naming.Node
	var indexes []int
	for i, node := range nodes {
		if s.Space.Places(node) {
			placed, indexes = append(placed, node), append(indexes, i)
		}
	}
	s.scoreVectors(s.Space.Vectors(placed...), func(i int) []float32 { return row(indexes[i]) })
}

func (s *Scorer) scoreVectors(queries kernel.Matrix, out func(i int) []float32) {
	// Few enough queries at a time for their log-odds to stay in the cache.
	byColumn, release := kernel.Scratch(min(queries.Rows, kernel.SparseLanes), len(s.Space.Terms))
	defer release()
	for lo := 0; lo < queries.Rows; lo += byColumn.Rows {
		n := min(byColumn.Rows, queries.Rows-lo)
		s.Space.LogOdds(queries.Slice(lo, lo+n), byColumn.Slice(0, n))
		for i := range n {
			row, scale, logOdds := out(lo+i), s.Scale, byColumn.Row(i)
			copy(row, s.Offset)
			for column, term := range s.Space.Terms {
				at, _ := s.Terms.Index(term)
				row[at] += scale[at] * logOdds[column]
			}
		}
	}
}

// Only returns a scorer that runs no other term's SVM.
func (s *Scorer) Only(positions []int) model.Scorer {
	var columns []int32
	for _, at := range positions {
		if column, ok := s.Space.Column(s.Terms.Terms()[at]); ok {
			columns = append(columns, int32(column))
		}
	}
	narrow := *s
	narrow.Space = s.Space.Only(columns)
	return &narrow
}

// ScoreNew scores the partners' mean vector.
func (s *Scorer) ScoreNew(_ context.Context, partners []model.Partner, degree func(naming.Node) int, logOdds []float32) error {
	nodes, query := make([]naming.Node, len(partners)), kernel.NewMatrix(1, s.Space.SVMs.Dimensions())
	for i, partner := range partners {
		nodes[i] = partner.Node
	}
	if !MeanOfPartners(query.Data, nodes, func(node naming.Node) []float32 { return s.Space.Vectors(node).Data }, degree) {
		return model.ErrNoEvidence
	}
	if s.UnitVectors {
		kernel.Normalize(query.Data)
	}
	s.scoreVectors(query, func(int) []float32 { return logOdds })
	return nil
}

// Explain splits the C-SVM's part of the log-odds, less a constant, among its support vectors.
func (s *Scorer) Explain(_ context.Context, node naming.Node, evidence model.Evidence, position int) (e model.Explanation, _ error) {
	column, ok := s.Space.Column(s.Terms.Terms()[position])
	if !ok {
		return e, nil // every RNA of the kind has the same score
	}
	role := model.SimilarProtein
	if s.ByExpression && evidence.Coexpressed > 0 {
		role = model.Coexpressed
	}
	for _, c := range s.Space.SVMs.Contributions(s.Space.Vectors(node).Data, column) {
		effect := s.Scale[position] * (s.Space.Slope[column] * c.Value)
		e.Contributors = append(e.Contributors, model.Contributor{Node: s.Space.Proteins[c.Row], Role: role, Effect: effect})
	}
	return e, nil
}

// Type is the stored type of a [Scorer].
const Type model.ScorerType = "svm"

// Encode also adds the feature space.
func (s *Scorer) Encode(_ context.Context, sections model.Sections, compact bool) (model.ScorerType, []byte, error) {
	bit := map[bool]uint8{true: 1}
	data := wire.AppendInts(wire.AppendBytes(nil, []byte(s.Space.Name)), []uint8{bit[s.UnitVectors], bit[s.ByExpression]})
	return Type, model.AppendFloats(model.AppendFloats(data, s.Offset), s.Scale), s.Space.Encode(sections, compact)
}

// ReadScorer reads what [Scorer.Encode] returned.
func ReadScorer(r *model.Reader) model.Scorer {
	space, err := LoadSpace(r.Model, SpaceName(r.Bytes()))
	r.Check(err)
	terms, flags := r.Model.Terms(), model.Sized(r, wire.Ints[uint8](r.Reader, 0, 1), 2)
	return &Scorer{space, terms, model.Sized(r, r.Floats(), terms.Len()), model.Sized(r, r.Floats(), terms.Len()), flags[0] == 1, flags[1] == 1}
}
