package table

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
)

// Genes holds the cells that name a gene, each with its RNAs: none for a protein, two for a precursor.
type Genes map[string][]string

// IDOptions say where a table's ids are.
type IDOptions struct {
	Column      string                              // its heading, or its number from 1; empty finds it
	Sheet       string                              // of a workbook with several
	Proteins    bool                                // the ids are genes of any type, not only RNAs
	FlagPrefix  string                              // as in Options
	MaxUnpacked int64                               // as in Options
	Resolve     func(cells []string) (Genes, error) // called once for a table, with up to 1,000 cells
}

// An IDTable is a list of ids, one on each line or all on one, a table with a column of them, or a FASTA file.
type IDTable struct {
	*Reader
	Column    int // from 0, or -1 if every cell is an id
	firstLine int
	fasta     bool
	options   IDOptions
	genes     Genes // among the first rows
}

// An ID is an id with the row that holds it.
type ID struct {
	Text string
	Row
}

// OpenIDs reads the start of a list or table, and finds its header, if any, and its ids.
func OpenIDs(r io.Reader, name string, o IDOptions) (*IDTable, error) {
	reader, err := NewReader(r, name, Options{Sheet: o.Sheet, FlagPrefix: o.FlagPrefix, AsShown: true, MaxUnpacked: o.MaxUnpacked})
	if err != nil {
		return nil, err
	}
	t := &IDTable{Reader: reader, options: o}
	if err := t.find(); err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	return t, nil
}

// IDs streams the ids. It leaves out empty cells, and ends after an error.
func (t *IDTable) IDs() iter.Seq2[ID, error] {
	if t.fasta {
		return t.records
	}
	return func(yield func(ID, error) bool) {
		for row, err := range t.Rows() {
			if err != nil {
				yield(ID{}, err)
			}
			for column, cell := range row.Cells {
				wanted := (column == t.Column || t.Column < 0) && row.Line >= t.firstLine
				if wanted && idIn(cell) != "" && !yield(ID{strings.Clone(idIn(cell)), row}, nil) {
					return
				}
			}
		}
	}
}

// gdcRegion matches how GDC's isoform tables say which mature miRNA, if any, a read belongs to.
var gdcRegion = regexp.MustCompile(`^(?:(?:mature|star),(MIMAT\d+)|precursor|stemloop|unannotated)$`)

func idIn(cell string) string { return gdcRegion.ReplaceAllString(cell, "$1") }
