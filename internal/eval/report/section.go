// Package report lays out the results of an evaluation as text, JSON and HTML.
package report

import (
	"fmt"
	"slices"

	"rnago/internal/eval"
)

// The aspects, as results name them.
const (
	Process   = "biological_process"
	Function  = "molecular_function"
	Component = "cellular_component"
)

// A Section is the rows of one benchmark in one aspect.
type Section struct {
	Benchmark eval.Benchmark
	Rows      []eval.Row
	all       []eval.Row // for looking up other aspects
}

// Sections returns a section for each benchmark that has cases in the aspect.
func Sections(rows []eval.Row, aspect string) (sections []Section) {
	for _, row := range rows {
		if row.Aspect != aspect {
			continue
		}
		i := slices.IndexFunc(sections, func(s Section) bool { return s.Benchmark == row.Benchmark })
		if i < 0 {
			i, sections = len(sections), append(sections, Section{Benchmark: row.Benchmark, all: rows})
		}
		sections[i].Rows = append(sections[i].Rows, row)
	}
	return sections
}

// Where returns the section with only the rows that keep accepts.
func (s Section) Where(keep func(eval.Row) bool) Section {
	s.Rows = slices.DeleteFunc(slices.Clone(s.Rows), func(row eval.Row) bool { return !keep(row) })
	return s
}

// Title names the benchmark and its size.
func (s Section) Title() string {
	what := map[eval.Benchmark]string{
		eval.MiRNA:     "miRNAs, held out by family",
		eval.LncRNA:    "lncRNAs",
		eval.StandIn:   "proteins standing in for lncRNAs",
		eval.Protein:   "proteins",
		eval.UserSet:   "RNAs of the test set",
		eval.DateSplit: "RNAs annotated after the date",
	}[s.Benchmark]
	title := fmt.Sprintf("%d %s", s.Rows[0].Cases, what)
	if splits := len(s.Rows[0].Seeds); splits > 1 {
		title += fmt.Sprintf(" (mean of %d splits)", splits)
	}
	return title
}

// bestBaseline returns the baseline with the highest Fmax on the network.
func (s Section) bestBaseline(network eval.Network) (best eval.Row) {
	for _, row := range s.Rows {
		if row.IsBaseline() && row.Network == network && (best.Fmax == nil || row.Fmax.Value > best.Fmax.Value) {
			best = row
		}
	}
	return best
}

// distinct returns the methods' rows and then the baselines', leaving out a
// baseline where a reduced network makes no difference to it.
func (s Section) distinct() []eval.Row {
	rows := s.Where(isMethod).Rows
	for _, row := range s.Rows {
		repeats := func(other eval.Row) bool { return other.Method == row.Method && *other.Fmax == *row.Fmax }
		if row.IsBaseline() && !slices.ContainsFunc(rows, repeats) {
			rows = append(rows, row)
		}
	}
	return rows
}

// inAspect returns the row's counterpart in another aspect, or an empty row.
func (s Section) inAspect(row eval.Row, aspect string) eval.Row {
	key := row.Key
	key.Aspect = aspect
	if i := slices.IndexFunc(s.all, func(other eval.Row) bool { return other.Key == key }); i >= 0 {
		return s.all[i]
	}
	return eval.Row{}
}
