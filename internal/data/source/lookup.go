package source

import (
	"errors"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// A Resolution is the one node that a name in a file stands for, or why there is none.
type Resolution struct {
	Node naming.Node
	By   naming.Rule
	Why  Reason
}

var reasonFor = map[naming.Reason]Reason{
	naming.NotFound: UnknownName, naming.Ambiguous: AmbiguousName, naming.OtherSpecies: OtherSpecies, naming.Withdrawn: Withdrawn,
	naming.SpreadsheetDate: DateName, naming.Invalid: UnknownName, naming.OtherGeneType: OtherGeneType,
}

// Resolve looks a name up. Of the precursors it accepts only those with a single arm.
func (f *File) Resolve(name string) Resolution {
	r := f.lookUp(name)
	if r.Why == UnknownName && f.rowUnknown == "" {
		f.rowUnknown = name
	}
	return r
}

func (f *File) lookUp(name string) Resolution {
	const maxRemembered = 1 << 20
	r, ok := f.resolved[name]
	if ok {
		return r
	}
	match, err := f.Names.ResolveRecord(name)
	switch failure, failed := errors.AsType[*naming.Error](err); {
	case failed && table.IsMissing(name):
		r.Why = MissingName
	case failed:
		r.Why = reasonFor[failure.Reason]
	case len(match.Nodes) > 1 || match.By == naming.ByGene:
		r.Why = MiRNAGene
	default:
		r.Node, r.By = match.Nodes[0], match.By
	}
	if len(f.resolved) < maxRemembered && len(name) <= naming.MaxQuery {
		f.resolved[strings.Clone(name)] = r
	}
	return r
}

// Define makes a name that only this file uses resolve.
func (f *File) Define(name string, r Resolution) { f.resolved[name] = r }

// ResolveAny returns the first of several names for one thing that resolves, or else the most specific failure.
func (f *File) ResolveAny(names ...string) Resolution {
	failure, before := Resolution{Why: MissingName}, f.rowUnknown
	for _, name := range names {
		switch r := f.Resolve(name); {
		case r.Why == Used || r.Why == OtherSpecies:
			f.rowUnknown = before
			return r
		case failure.Why == MissingName || failure.Why == UnknownName && r.Why != MissingName:
			failure = r
		}
	}
	return failure
}

// OfKind fails a resolution whose node is of none of the kinds.
func (f *File) OfKind(r Resolution, kinds ...naming.Kind) Resolution {
	if r.Why == Used && !slices.Contains(kinds, f.Names.Kind(r.Node)) {
		r.Why = WrongKind
	}
	return r
}

// value returns a copy of a cell, or "" if it says that it has no value.
func value(row table.Row, column int) string {
	if cell := row.Cell(column); !table.IsMissing(cell) {
		return strings.Clone(cell)
	}
	return ""
}

// integer returns a cell that holds a whole number, which pandas may have written as 9606.0.
func integer(row table.Row, column int) string { return strings.TrimSuffix(value(row, column), ".0") }

// IsForeign reports whether a cell names a species other than ours.
func IsForeign(species string) bool {
	if species == "9606" || species == "Homo sapiens" || species == "taxon:9606" {
		return false
	}
	species = strings.ToLower(species[strings.LastIndexByte(species, ':')+1:])
	human := []string{"9606", "9606.0", "human", "hsa", "hsapiens", "h. sapiens", "h.sapiens", "homo_sapiens"}
	return !table.IsMissing(species) && !slices.Contains(human, species) && !strings.HasPrefix(species, "homo sapiens")
}
