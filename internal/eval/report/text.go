package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"rnago/internal/eval"
)

const legend = "Intervals are 95% bootstrap intervals; * marks a difference whose interval excludes 0."

// WriteText writes the results as tables for a terminal.
func WriteText(w io.Writer, results *eval.Results) error {
	var text strings.Builder
	for _, aspect := range headlineAspects(results) {
		for _, s := range Sections(results.Rows, aspect) {
			fmt.Fprintf(&text, "== %s: %s, %s\n\n", s.Benchmark, s.Title(), aspectName(aspect))
			comparisons := s.Pairs()
			if len(comparisons.Rows) > maxTextComparisons {
				comparisons = s.AgainstBaseline()
			}
			for _, t := range []Table{s.Figures(), s.Details(), comparisons, s.Ablations(), s.Seeds()} {
				text.WriteString(t.aligned())
			}
		}
	}
	if results.Roles != nil {
		fmt.Fprintf(&text, "== %s\n\n", rolesTitle)
		for _, t := range roleTables(results.Roles) {
			text.WriteString(t.aligned())
		}
	}
	for _, study := range methodStudies(results) {
		fmt.Fprintf(&text, "== %s\n\n%s", studyTitle(study), studyTable(study).aligned())
	}
	fmt.Fprintln(&text, legend)
	for _, note := range results.Notes {
		fmt.Fprintln(&text, note)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// maxTextComparisons keeps the comparisons of many methods from flooding a terminal.
const maxTextComparisons = 12

// headlineAspects is biological process or, if no case has such a term, the others.
func headlineAspects(results *eval.Results) []string {
	if len(Sections(results.Rows, Process)) > 0 {
		return []string{Process}
	}
	return []string{Function, Component}
}

func aspectName(aspect string) string { return strings.ReplaceAll(aspect, "_", " ") }

func isMethod(row eval.Row) bool { return !row.IsBaseline() }

func methodStudies(results *eval.Results) (studies []eval.Study) {
	for _, study := range results.Studies {
		if !study.IsBaseline() {
			studies = append(studies, study)
		}
	}
	return studies
}

func studyTitle(study eval.Study) string {
	return fmt.Sprintf("%s by %s (%d curated processes, held out)", study.RNA, study.Variant, study.CuratedTerms)
}

// aligned returns the table and a blank line, or nothing if it has no rows.
func (t Table) aligned() string {
	if len(t.Rows) == 0 {
		return ""
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, cells := range append([][]string{t.Header}, t.Rows...) {
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	_ = columns.Flush() // a strings.Builder never fails
	return text.String() + "\n"
}
