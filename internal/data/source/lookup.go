package source

import (
	"errors"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// A resolution is the one node that a name in a file stands for, or why there is none.
type resolution struct {
	node naming.Node
	by   naming.Rule
	why  Reason
}

var reasonFor = map[naming.Reason]Reason{
	naming.NotFound: UnknownName, naming.Ambiguous: AmbiguousName, naming.OtherSpecies: OtherSpecies, naming.Withdrawn: Withdrawn,
	naming.SpreadsheetDate: DateName, naming.Invalid: UnknownName, naming.OtherGeneType: OtherGeneType,
}

// resolve looks a name up. Of the precursors it accepts only those with a single arm.
func (j *job) resolve(name string) resolution {
	const maxRemembered = 1 << 20
	r, ok := j.resolved[name]
	if ok {
		return r
	}
	match, err := j.names.ResolveRecord(name)
	switch failure, failed := errors.AsType[*naming.Error](err); {
	case failed && table.IsMissing(name):
		r.why = MissingName
	case failed:
		r.why = reasonFor[failure.Reason]
	case len(match.Nodes) > 1 || match.By == naming.ByGene:
		r.why = MiRNAGene
	default:
		r.node, r.by = match.Nodes[0], match.By
	}
	if r.why == UnknownName && j.unknown == "" {
		j.unknown = strings.Clone(name)
	}
	if len(j.resolved) < maxRemembered && len(name) <= naming.MaxQuery {
		j.resolved[strings.Clone(name)] = r
	}
	return r
}

// resolveAny returns the first of several names for one thing that resolves, or else the most telling failure.
func (j *job) resolveAny(names ...string) resolution {
	failure := resolution{why: MissingName}
	for _, name := range names {
		switch r := j.resolve(name); {
		case r.why == used || r.why == OtherSpecies:
			return r
		case failure.why == MissingName || failure.why == UnknownName && r.why != MissingName:
			failure = r
		}
	}
	return failure
}

// ofKind fails a resolution whose node is of none of the kinds.
func (j *job) ofKind(r resolution, kinds ...naming.Kind) resolution {
	if r.why == used && !slices.Contains(kinds, j.names.Kind(r.node)) {
		r.why = WrongKind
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

func entrezID(row table.Row, column int) string { return strings.TrimSuffix(value(row, column), ".0") }

// isForeign reports whether a cell names a species other than ours.
func isForeign(species string) bool {
	if species == "9606" || species == "Homo sapiens" || species == "taxon:9606" {
		return false
	}
	species = strings.ToLower(species[strings.LastIndexByte(species, ':')+1:])
	human := []string{"9606", "9606.0", "human", "hsa", "hsapiens", "h. sapiens", "h.sapiens", "homo_sapiens"}
	return !table.IsMissing(species) && !slices.Contains(human, species) && !strings.HasPrefix(species, "homo sapiens")
}
