package cafa

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rnago/internal/data/table"
	"rnago/ontology"
)

// A layout says in which columns a table has what. Those that its form lacks are -1.
type layout struct {
	form                 Form
	dag                  *ontology.DAG
	target, term, number int
	firstLine, width     int // of the rows with a term
}

var (
	targetHeader = table.Column{"rna", "mirna", "lncrna", "target", "entry id", "protein", "gene", "query"}
	numberHeader = table.Column{"score", "probability", "confidence", "ia", "weight"}
)

// findLayout goes by the header if there is one, and else by what the first rows hold.
func findLayout(reader *table.Reader, dag *ontology.DAG, form Form) (layout, error) {
	l := layout{form: form, dag: dag, target: -1, number: -1}
	sample := reader.Sample()
	if len(sample) == 0 {
		return l, table.ErrEmpty
	}
	known := slices.IndexFunc(sample, func(row table.Row) bool { return slices.ContainsFunc(row.Cells, l.isTerm) })
	if known < 0 {
		return l, fmt.Errorf("none of the first rows has a cell that is a term of the ontology, such as %s", dag.ID(0))
	}
	l.term = slices.IndexFunc(sample[known].Cells, l.isTerm)
	lacksTerm := func(row table.Row) bool { return !termID.MatchString(row.Cell(l.term)) && !l.isTerm(row.Cell(l.term)) }
	rows := slices.DeleteFunc(slices.Clone(sample), lacksTerm)
	l.firstLine, l.width = rows[0].Line, table.Width(rows)

	first := slices.IndexFunc(sample, func(row table.Row) bool { return row.Line == l.firstLine })
	if first > 0 && l.isHeader(sample[first-1]) {
		if err := reader.TakeHeader(sample[first-1]); err != nil {
			return l, err
		}
	}
	return l, l.findColumns(reader, rows)
}

// findColumns takes the first other column for the target, and the only one with numbers for the number.
func (l *layout) findColumns(reader *table.Reader, rows []table.Row) error {
	var free []int
	for column := range l.width {
		if column != l.term && !most(rows, column, table.IsMissing) {
			free = append(free, column)
		}
	}
	if len(free) > 1 && free[0] == 0 && countsRows(rows) && (l.term != 1 || reader.Header() != nil) {
		free = free[1:]
	}
	if l.form.target {
		if l.target = reader.Index(targetHeader); l.target < 0 && len(free) > 0 {
			l.target = free[0]
		}
		if l.target < 0 {
			return errors.New("there is no column of targets beside the terms")
		}
	}
	if l.number = reader.Index(numberHeader); l.form.number != "" && l.number < 0 {
		free = slices.DeleteFunc(free, func(column int) bool { return column == l.target || !most(rows, column, table.IsNumber) })
		if len(free) != 1 {
			return fmt.Errorf("line %d: %d columns could be the %s; give one, or name it %[3]q in a header", l.firstLine, len(free), l.form.number)
		}
		l.number = free[0]
	}
	return nil
}

func (l layout) isTerm(cell string) bool {
	if !strings.Contains(cell, ":") {
		return false
	}
	_, err := l.dag.Lookup(cell)
	return !errors.Is(err, ontology.ErrUnknown)
}

func (l layout) isHeader(row table.Row) bool {
	return row.Width() >= l.width && !isKeyword(row) && !l.looksLikeData(row)
}

func most(rows []table.Row, column int, is func(string) bool) bool {
	n := 0
	for _, row := range rows {
		if is(row.Cell(column)) {
			n++
		}
	}
	return 2*n > len(rows)
}

// countsRows reports whether the first column numbers the rows, from 0 or 1.
func countsRows(rows []table.Row) bool {
	last := rows[len(rows)-1].Cell(0)
	return last == strconv.Itoa(len(rows)) || last == strconv.Itoa(len(rows)-1)
}
