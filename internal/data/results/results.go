// Package results reads tables of differential expression, as DESeq2, edgeR, limma and sleuth write
// them, and turns them into the lists of an enrichment test.
package results

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
	"rnago/internal/numeric/fdr"
)

// MaxRows is the most rows in a table: more than there are human transcripts.
const MaxRows = 1_000_000

// DefaultMaxP is the usual threshold of adjusted p-values.
const DefaultMaxP = 0.05

// Options say how to read a table.
type Options struct {
	// These are headings, or numbers from 1; an empty one is found. PColumn is taken as adjusted already.
	ChangeColumn, PColumn string
	MaxP                  float64 // a row has changed if its p-value is below this; 0 means DefaultMaxP
	MinChange             float64 // and if the size of its log2 fold change is at least this
	Ranked                bool    // ranks all rows, in place of those thresholds
	AsList                bool    // takes every id, whatever the other columns hold
	// Background, if any, takes the place of the rows that did not change.
	Background []string
}

// Lists are what a table asks of an enrichment test, in the terms of its request.
type Lists struct {
	IDs, Background []string
	Changes         []float64 // one for each of IDs, or none if the table gives no direction
	Ranked          bool
	// Method says in a few sentences which columns and thresholds were used, and which rows. It is empty for a plain list.
	Method string
}

// A row has NaN for what the table lacks.
type row struct {
	id                    string
	change, adjusted, raw float64
}

// Read reads the rest of a table. One without p-values and fold changes is a plain list.
func Read(t *table.IDTable, o Options) (*Lists, error) {
	o.MaxP = cmp.Or(o.MaxP, DefaultMaxP)
	if !(o.MaxP > 0 && o.MaxP <= 1 && o.MinChange >= 0) {
		return nil, errors.New("the p-value threshold must be above 0 and at most 1, and the least log2 fold change 0 or more")
	}
	l, err := findLayout(t, o)
	switch {
	case err != nil:
		return nil, err
	case l.change < 0 && o.MinChange > 0:
		return nil, fmt.Errorf("%s: the table has no column of fold changes; name one with --change-column", t.Name())
	}
	rows, err := l.readRows(t)
	if err != nil {
		return nil, err
	}
	s := selection{Options: o, layout: l, table: t.Reader, rows: rows}
	switch {
	case l == noColumns:
		return s.all(), nil
	case o.Ranked:
		return s.rank()
	case l.adjusted < 0:
		adjust(rows)
	}
	return s.threshold()
}

func (l layout) readRows(t *table.IDTable) (rows []row, err error) {
	for id, err := range t.IDs() {
		if err != nil {
			return nil, err
		}
		if len(rows) == MaxRows {
			return nil, t.Errorf(id.Line, "a table may have at most %d rows", MaxRows)
		}
		r := row{id: strings.ToValidUTF8(id.Text[:min(len(id.Text), naming.MaxQuery+1)], "\uFFFD")}
		var errs [3]error
		r.change, errs[0] = l.readChange(t.Reader, id.Row)
		r.adjusted, errs[1] = readP(t.Reader, id.Row, l.adjusted)
		r.raw, errs[2] = readP(t.Reader, id.Row, l.raw)
		if err := cmp.Or(errs[:]...); err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// readChange returns a finite log2 fold change, or NaN.
func (l layout) readChange(t *table.Reader, r table.Row) (float64, error) {
	const largest = 1000
	change, err := t.Number(r, l.change)
	switch {
	case l.scale == naturalScale:
		change /= math.Ln2
	case l.scale == linearScale && change > -1 && change < 0:
		return 0, t.Errorf(r.Line, "column %s has %v, which is no fold change; if it holds logarithms, head it log2FoldChange", t.Describe(l.change), change)
	case l.scale == linearScale && change < 0:
		change = -math.Log2(-change)
	case l.scale == linearScale:
		change = math.Log2(change)
	}
	return max(-largest, min(change, largest)), err
}

func readP(t *table.Reader, r table.Row, column int) (float64, error) {
	// Reports write the smallest as <0.001.
	if cell := r.Cell(column); len(cell) > 1 && cell[0] == '<' {
		r.Cells[column] = cell[1:]
	}
	p, err := t.Number(r, column)
	if p < 0 || p > 1 {
		return 0, t.Errorf(r.Line, "column %s has %v, which is no p-value", t.Describe(column), p)
	}
	return p, err
}

// adjust sets the rows' adjusted p-values from their raw ones.
func adjust(rows []row) {
	var tested []*row
	for i := range rows {
		if !math.IsNaN(rows[i].raw) {
			tested = append(tested, &rows[i])
		}
	}
	slices.SortFunc(tested, func(a, b *row) int { return cmp.Compare(a.raw, b.raw) })
	for i, rate := range fdr.BenjaminiHochberg(len(tested), func(i int) float64 { return tested[i].raw }) {
		tested[i].adjusted = rate
	}
}
