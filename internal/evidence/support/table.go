package support

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// Profiles returns each RNA's profile. It uses all cores.
func (s *Scorer) Profiles(ctx context.Context, rnas []RNA) ([]Profile, error) {
	profiles := make([]Profile, len(rnas))
	return profiles, parallel.For(ctx, len(rnas), func(i int) { profiles[i] = s.Profile(rnas[i]) })
}

// A Table holds the values of many profiles, a row for each.
type Table struct {
	terms  []ontology.Term
	tenths sparseRows
}

// EncodeTable returns what [ReadTable] reads.
func (s *Scorer) EncodeTable(profiles []Profile) []byte {
	rows := sparseRows{starts: []int32{0}}
	for _, p := range profiles {
		for _, v := range p.Values {
			column, _ := slices.BinarySearch(s.terms, v.Term)
			rows.columns, rows.bytes = append(rows.columns, uint16(column)), append(rows.bytes, tenths(v.Support))
		}
		rows.starts = append(rows.starts, int32(len(rows.bytes)))
	}
	return rows.append(wire.AppendInts(nil, s.terms))
}

// ReadTable reads a table of so many rows.
func ReadTable(r *wire.Reader, b Bounds, rows int) *Table {
	terms := b.readTerms(r)
	return &Table{terms, readSparseRows(r, rows, len(terms))}
}

// Terms returns the terms that can have support, ascending.
func (t *Table) Terms() []ontology.Term { return t.terms }

// Tenths returns a row's indexes into [Table.Terms], ascending, and their support in tenths. The caller must not change them.
func (t *Table) Tenths(row int) (columns []uint16, tenths []uint8) { return t.tenths.row(row) }

// Values returns a row's values, ascending by term.
func (t *Table) Values(row int) []Value {
	columns, tenths := t.tenths.row(row)
	values := make([]Value, len(columns))
	for i, column := range columns {
		values[i] = Value{t.terms[column], fromTenths(tenths[i])}
	}
	return values
}

// Support returns one row's support for one term.
func (t *Table) Support(row int, term ontology.Term) float32 {
	if column, ok := slices.BinarySearch(t.terms, term); ok {
		return fromTenths(t.tenths.at(row, column))
	}
	return 0
}

// Best returns a row's highest support among the terms that are marked, by their indexes into [Table.Terms].
func (t *Table) Best(row int, marked []bool) float32 {
	var best uint8
	columns, tenths := t.tenths.row(row)
	for i, column := range columns {
		if marked[column] {
			best = max(best, tenths[i])
		}
	}
	return fromTenths(best)
}

// Summaries holds the summaries of many profiles, a row for each, in columns that decode fast.
type Summaries struct {
	Levels Levels
	terms  []ontology.Term
	// The distinct pairs of kind and phrase.
	kinds, phrases []string
	// By row.
	contexts         []string
	chances          []uint8
	firstPredictions []int32
	// By prediction.
	columns      []int32
	tenths       []uint8
	firstReasons []int32
	// By reason.
	wordings   []int32
	firstGenes []int32

	genes []naming.Node
}

// EncodeSummaries returns what [ReadSummaries] reads.
func (s *Scorer) EncodeSummaries(profiles []Profile) ([]byte, error) {
	t := Summaries{firstPredictions: []int32{0}, firstReasons: []int32{0}, firstGenes: []int32{0}}
	wordings := map[[2]string]int32{}
	for _, profile := range profiles {
		for _, p := range profile.Predictions {
			for _, r := range p.Reasons {
				key := [2]string{string(r.Kind), r.Phrase}
				if _, ok := wordings[key]; !ok {
					wordings[key], t.kinds, t.phrases = int32(len(t.kinds)), append(t.kinds, key[0]), append(t.phrases, key[1])
				}
				t.wordings, t.genes = append(t.wordings, wordings[key]), append(t.genes, r.Genes...)
				t.firstGenes = append(t.firstGenes, int32(len(t.genes)))
			}
			column, _ := slices.BinarySearch(s.terms, p.Term)
			t.columns, t.tenths = append(t.columns, int32(column)), append(t.tenths, tenths(p.Support))
			t.firstReasons = append(t.firstReasons, int32(len(t.wordings)))
		}
		t.contexts, t.chances = append(t.contexts, profile.Context), append(t.chances, tenths(profile.Chance))
		t.firstPredictions = append(t.firstPredictions, int32(len(t.columns)))
	}
	levels, err := json.Marshal(s.Levels)
	data := wire.AppendStrings(wire.AppendStrings(wire.AppendInts(wire.AppendBytes(nil, levels), s.terms), t.kinds), t.phrases)
	data = appendLengths(wire.AppendBytes(wire.AppendStrings(data, t.contexts), t.chances), t.firstPredictions)
	data = appendLengths(wire.AppendBytes(wire.AppendInts(data, t.columns), t.tenths), t.firstReasons)
	return wire.AppendInts(appendLengths(wire.AppendInts(data, t.wordings), t.firstGenes), t.genes), err
}

// ReadSummaries reads so many rows of summaries.
func ReadSummaries(r *wire.Reader, b Bounds, rows int) *Summaries {
	t := new(Summaries)
	r.Require(json.Unmarshal(r.Bytes(), &t.Levels) == nil)
	t.terms, t.kinds, t.phrases = b.readTerms(r), r.Strings(), r.Strings()
	t.contexts, t.chances, t.firstPredictions = r.Strings(), slices.Clone(r.Bytes()), readStarts(r, rows)
	t.columns, t.tenths = wire.Ints(r, 0, int32(len(t.terms)-1)), slices.Clone(r.Bytes())
	t.firstReasons, t.wordings = readStarts(r, len(t.columns)), wire.Ints(r, 0, int32(min(len(t.kinds), len(t.phrases), math.MaxInt32)-1))
	t.firstGenes, t.genes = readStarts(r, len(t.wordings)), wire.Ints(r, 0, naming.Node(b.Nodes-1))
	last := func(starts []int32) int { return int(starts[len(starts)-1]) }
	r.Require(len(t.contexts) == rows && len(t.chances) == rows && len(t.tenths) == len(t.columns) &&
		last(t.firstPredictions) == len(t.columns) && last(t.firstReasons) == len(t.wordings) && last(t.firstGenes) == len(t.genes))
	return t
}

// Terms returns the terms that can have support, ascending.
func (t *Summaries) Terms() []ontology.Term { return t.terms }

// Offset returns how many predictions the rows before this one have. The row may be one past the last.
func (t *Summaries) Offset(row int) int { return int(t.firstPredictions[row]) }

// Context returns that part of a row's summary.
func (t *Summaries) Context(row int) string { return t.contexts[row] }

// Summary returns a row.
func (t *Summaries) Summary(row int) Summary {
	lo, hi := t.firstPredictions[row], t.firstPredictions[row+1]
	s := Summary{Context: t.contexts[row], Chance: fromTenths(t.chances[row]), Predictions: make([]Prediction, 0, hi-lo)}
	reasons := make([]Reason, 0, t.firstReasons[hi]-t.firstReasons[lo])
	for p := lo; p < hi; p++ {
		first := len(reasons)
		for r := t.firstReasons[p]; r < t.firstReasons[p+1]; r++ {
			wording := t.wordings[r]
			reasons = append(reasons, Reason{Kind(t.kinds[wording]), t.phrases[wording], slices.Clip(t.genes[t.firstGenes[r]:t.firstGenes[r+1]])})
		}
		s.Predictions = append(s.Predictions, Prediction{Value{t.terms[t.columns[p]], fromTenths(t.tenths[p])}, slices.Clip(reasons[first:])})
	}
	return s
}
