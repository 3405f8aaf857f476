package interaction

import (
	"cmp"
	"math"
	"strings"

	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

// Why rows of pairs are dropped.
const (
	SelfPair      source.Reason = "pairs a node with itself"
	ZeroWeight    source.Reason = "weight is zero"
	BadWeight     source.Reason = "weight is missing, negative or out of range"
	BelowScore    source.Reason = "score below min_score"
	TextMined     source.Reason = "text mining only"
	NonFunctional source.Reason = "non-functional (a negative result)"
	NoBinding     source.Reason = "prediction, correlation or binding to DNA"
)

// A reader collects the pairs of one file.
type reader struct {
	*source.File
	pairs Pairs
}

func adding(read func(*reader) error) func(*source.File) error {
	return func(file *source.File) error {
		f := &reader{File: file}
		err := read(f)
		f.Add(f.pairs)
		return err
	}
}

// link records an interaction, unless an end or the weight is of no use.
func (f *reader) link(a, b source.Resolution, weight float64, strong bool) source.Reason {
	switch narrow := float32(weight); {
	case a.Why != source.Used || b.Why != source.Used:
		return cmp.Or(a.Why, b.Why)
	case a.Node == b.Node:
		return SelfPair
	case !(narrow >= 0 && narrow <= math.MaxFloat32):
		return BadWeight
	case narrow == 0:
		return ZeroWeight
	}
	f.Record(f.Names.Accession(a.Node), f.Names.Accession(b.Node))
	f.pairs = append(source.Roomy(f.pairs), Pair{A: min(a.Node, b.Node), B: max(a.Node, b.Node), Weight: float32(weight), Strong: strong})
	return source.Used
}

// each passes every row to use, and then leaves each pair once.
func (f *reader) each(use func(table.Row) (source.Reason, error)) error {
	err := f.Each(use)
	f.pairs = source.Unique(f.File, f.pairs)
	return err
}

var speciesColumns = []table.Column{
	{"species", "organism", "tax_id", "taxon", "taxon_id"}, {"Species (miRNA)"}, {"Species (Target Gene)"},
}

func hasForeign(row table.Row, columns []int) bool {
	for _, column := range columns {
		if column >= 0 && source.IsForeign(row.Cell(column)) {
			return true
		}
	}
	return false
}

func checkTable(e source.Entry) error {
	if level := strings.ToLower(e.Key("evidence")); level != "" && level != "strong" && level != "weak" {
		return e.Errorf("evidence is %q; it must be strong or weak", level)
	}
	return e.Decode(&map[string]string{})
}

// ReadTable reads a table of pairs whose entry names its columns by the keys from, to and,
// optionally, weight. Weights above 1 are scaled down together.
func ReadTable(file *source.File) (Pairs, error) {
	f := &reader{File: file}
	err := readTable(f)
	return f.pairs, err
}

func readTable(f *reader) error {
	required := []table.Column{{f.Key("from")}, {f.Key("to")}}
	if weight := f.Key("weight"); weight != "" {
		required = append(required, table.Column{weight})
	}
	at, err := f.Columns(required...)
	if err != nil {
		return err
	}
	species, strong := f.Indexes(speciesColumns...), strings.EqualFold(f.Key("evidence"), "strong")
	err = f.each(func(row table.Row) (_ source.Reason, err error) {
		if hasForeign(row, species) {
			return source.OtherSpecies, nil
		}
		weight := 1.0
		if len(at) > 2 {
			if weight, err = f.Table.Number(row, at[2]); err != nil {
				return source.Used, err
			}
		}
		return f.link(f.Resolve(row.Cell(at[0])), f.Resolve(row.Cell(at[1])), weight, strong), nil
	})
	var largest float32
	for _, pair := range f.pairs {
		largest = max(largest, pair.Weight)
	}
	if largest > 1 {
		f.Note("weights were divided by the largest, %g", largest)
		for i := range f.pairs {
			f.pairs[i].Weight = max(f.pairs[i].Weight/largest, math.SmallestNonzeroFloat32)
		}
	}
	return err
}
