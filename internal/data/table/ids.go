package table

import (
	"io"
	"iter"
	"strings"
)

// An ID is one entry of an id list.
type ID struct {
	Text string
	Line int
}

// IDOptions say where a table's ids are.
type IDOptions struct {
	// Column is the column's name, or its number from 1. By default it is the one with the most known ids.
	Column string
	// Sheet names a workbook's sheet. It is needed only if several hold data.
	Sheet string
	// Known, if set, reports whether a cell is an id. It helps to find the column and the header.
	Known func(string) bool
}

// IDs streams an id list: one id on each line, all on one line, or a column of a table, with
// or without a title and a header. Empty cells are left out. It ends after an error.
func IDs(r io.Reader, name string, o IDOptions) iter.Seq2[ID, error] {
	return func(yield func(ID, error) bool) {
		if err := yieldIDs(r, name, o, func(id ID) bool { return yield(id, nil) }); err != nil {
			yield(ID{}, err)
		}
	}
}

func yieldIDs(r io.Reader, name string, o IDOptions, yield func(ID) bool) error {
	reader, err := NewReader(r, name, Options{Sheet: o.Sheet, AsShown: true})
	if err != nil {
		return err
	}
	defer reader.Close()
	if o.Known == nil {
		o.Known = func(string) bool { return false }
	}
	place, err := idFinder{reader, o}.find()
	if err != nil {
		return err
	}
	for row, err := range reader.Rows() {
		if err != nil {
			return err
		}
		cells := row.Cells
		if place.column != everyColumn {
			cells = []string{row.Cell(place.column)}
		}
		for _, cell := range cells {
			if cell != "" && row.Line >= place.firstLine && !yield(ID{strings.Clone(cell), row.Line}) {
				return nil
			}
		}
	}
	return nil
}
