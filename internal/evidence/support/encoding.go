package support

import (
	"encoding/json"
	"math"
	"slices"

	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// Bounds are the sizes of the model that a stored form must agree with.
type Bounds struct {
	Nodes int
	Terms *ontology.Subset // the scored terms, which include all that have support
}

func (b Bounds) readTerms(r *wire.Reader) []ontology.Term {
	terms := wire.Ints[ontology.Term](r, 0, math.MaxInt32)
	r.Require(len(terms) <= 1<<16 && slices.IsSorted(terms) && !slices.ContainsFunc(terms, func(t ontology.Term) bool {
		_, scored := b.Terms.Index(t)
		return !scored
	}))
	return terms
}

// sparseRows hold a byte for some columns of each row.
type sparseRows struct {
	starts  []int32 // row i is from starts[i] to starts[i+1]
	columns []uint16
	bytes   []uint8
}

func (s *sparseRows) row(i int) (columns []uint16, bytes []uint8) {
	lo, hi := s.starts[i], s.starts[i+1]
	return s.columns[lo:hi], s.bytes[lo:hi]
}

func (s *sparseRows) at(i, column int) uint8 {
	columns, bytes := s.row(i)
	if k, ok := slices.BinarySearch(columns, uint16(column)); ok {
		return bytes[k]
	}
	return 0
}

func (s *sparseRows) append(data []byte) []byte {
	data = wire.AppendBytes(appendLengths(data, s.starts), s.bytes)
	for i := range len(s.starts) - 1 {
		columns, _ := s.row(i)
		data = wire.AppendGaps(data, columns)
	}
	return data
}

func readSparseRows(r *wire.Reader, rows, width int) sparseRows {
	s := sparseRows{starts: readStarts(r, rows), bytes: slices.Clone(r.Bytes())}
	if r.Require(int(s.starts[rows]) == len(s.bytes)); r.Failed() {
		return sparseRows{starts: make([]int32, rows+1)}
	}
	s.columns = make([]uint16, len(s.bytes))
	for i := range rows {
		columns, _ := s.row(i)
		r.Gaps(columns, uint64(width))
	}
	return s
}

// appendLengths appends the lengths of the runs that have those starts.
func appendLengths(data []byte, starts []int32) []byte {
	lengths := make([]int32, len(starts)-1)
	for i := range lengths {
		lengths[i] = starts[i+1] - starts[i]
	}
	return wire.AppendInts(data, lengths)
}

// readStarts reads the lengths of n runs, and returns their n+1 starts.
func readStarts(r *wire.Reader, n int) []int32 {
	lengths, starts := wire.Ints[int32](r, 0, 1<<16), make([]int32, n+1)
	if r.Require(len(lengths) == n); !r.Failed() {
		for i, length := range lengths {
			starts[i+1] = starts[i] + length
			r.Require(starts[i+1] >= 0)
		}
	}
	return starts
}

// storedScorer is the part of a scorer that is stored as JSON, so that its parameters keep their names.
type storedScorer struct {
	Parameters
	Rates       []float32          `json:"rates"`
	TargetRates map[Kind][]float32 `json:"target_rates"`
	Prior       []float32          `json:"lncrna_prior"` // for miRNAs too
}

// MarshalBinary returns what [ReadScorer] reads.
func (s *Scorer) MarshalBinary() ([]byte, error) {
	header, err := json.Marshal(storedScorer{s.Parameters, s.rates, s.targetRates, s.prior})
	return s.annotations.append(wire.AppendInts(wire.AppendBytes(nil, header), s.terms)), err
}

// ReadScorer reads a scorer.
func ReadScorer(r *wire.Reader, b Bounds) *Scorer {
	var stored storedScorer
	r.Require(json.Unmarshal(r.Bytes(), &stored) == nil && stored.Pseudocount >= 1e-6)
	s := &Scorer{Parameters: stored.Parameters, terms: b.readTerms(r), rates: stored.Rates, targetRates: stored.TargetRates, prior: stored.Prior}
	s.annotations = readSparseRows(r, b.Nodes, len(s.terms))
	fits := func(byColumn []float32) bool {
		return len(byColumn) == len(s.terms) && !slices.ContainsFunc(byColumn, func(x float32) bool { return x < 0 })
	}
	r.Require(fits(s.rates) && fits(s.prior))
	for _, rates := range s.targetRates {
		r.Require(fits(rates))
	}
	return s.derive()
}
