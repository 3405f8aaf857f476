package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A Row compares one measure of the current model and the new one.
type Row struct {
	Measure, Before, After string
	// Fault says why the measure holds the new model back, if it does.
	Fault string
	// minor rows are shown only if they have a fault.
	minor bool
}

// A Table is the gate's comparison, with the sources' rows first.
type Table []Row

// Faults joins the first few faults. It is empty if the new model passes.
func (t Table) Faults() string {
	const shown = 3
	var faults []string
	for _, row := range t {
		if row.Fault != "" {
			faults = append(faults, row.Fault)
		}
	}
	return brief(faults, shown, "; ")
}

// brief joins the first n items and counts the rest.
func brief(items []string, n int, separator string) string {
	if len(items) > n {
		items = append(items[:n:n], fmt.Sprintf("and %d more", len(items)-n))
	}
	return strings.Join(items, separator)
}

// String lays the table out in columns.
func (t Table) String() string {
	t = slices.DeleteFunc(slices.Clone(t), func(row Row) bool { return row.minor && row.Fault == "" })
	if len(t) == 0 {
		return ""
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, "MEASURE\tCURRENT\tNEW\tVERDICT\n")
	for _, row := range t {
		verdict := "ok"
		if row.Fault != "" {
			verdict = "HELD"
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", row.Measure, row.Before, row.After, verdict)
	}
	_ = columns.Flush() // a Builder does not fail
	return text.String()
}

// countRow has a fault if a count fell by the share limit or more. The subject starts the fault's sentence.
func countRow(subject, things string, before, after int, limit float64) Row {
	row := Row{Measure: things, Before: strconv.Itoa(before), After: strconv.Itoa(after)}
	// Of a few things, one is a large share.
	if lost := float64(before-after) / float64(before); reaches(lost, limit) && (before-after > 1 || after == 0 || limit == 0) {
		row.Fault = fmt.Sprintf("%s lost %.0f%% of its %s (%d against %d)", subject, 100*lost, things, after, before)
	}
	return row
}

// figureRow has a fault if a figure fell by limit or more.
func figureRow(measure string, before, after, limit float64) Row {
	row := Row{Measure: measure, Before: fmt.Sprintf("%.3f", before), After: fmt.Sprintf("%.3f", after)}
	if reaches(before-after, limit) {
		row.Fault = fmt.Sprintf("its %s is %s against %s", measure, row.After, row.Before)
	}
	return row
}

// reaches reports whether there is a loss and it is the limit or more, rounding aside.
func reaches(loss, limit float64) bool { return loss > 0 && loss >= limit-1e-9 }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
