package expression

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

// A matrixLayout says where an expression table has what.
type matrixLayout struct {
	id          int
	part        int // the column that tells a node's rows apart, or -1
	blankIsZero bool
}

func readMiRmine(f *source.File) error {
	at, err := f.Columns(table.Column{"Mature miRNA ID"}, table.Column{"Precursor miRNA ID"})
	if err != nil {
		return err
	}
	return readProfiles(f, matrixLayout{id: at[0], part: at[1]})
}

func readGCT(f *source.File) error {
	at, err := f.Columns(table.Column{"Name", "id"}, table.Column{"Description"})
	if err != nil {
		return err
	}
	return readProfiles(f, matrixLayout{id: at[0], part: -1})
}

func readAtlas(f *source.File) error {
	at, err := f.Columns(table.Column{"Gene ID"}, table.Column{"Gene Name"})
	if err != nil {
		return err
	}
	return readProfiles(f, matrixLayout{id: at[0], part: -1, blankIsZero: true})
}

// readMatrix reads any table of genes by samples. Its header is the first row that is about as wide as the rest.
func readMatrix(f *source.File) error {
	layout := matrixLayout{part: -1}
	if id := f.Key("id"); id != "" {
		at, err := f.Columns(table.Column{id})
		if err != nil {
			return err
		}
		layout.id = at[0]
	} else {
		err := takeMatrixHeader(f)
		if err == nil {
			layout.id, err = idColumn(f)
		}
		if err != nil {
			return err
		}
	}
	return readProfiles(f, layout)
}

func takeMatrixHeader(f *source.File) error {
	rows := f.Table.SampleWithHeader()
	width := max(table.Width(rows)-1, minSamples)
	i := slices.IndexFunc(rows, func(row table.Row) bool { return row.Width() >= width })
	if i < 0 {
		return f.Table.FindHeader(table.Column{"gene_id"})
	}
	if header := rows[i]; table.IsNumber(header.Cell(header.Width()-1)) && isNode(f, header.Cell(0)) {
		return f.Table.Errorf(header.Line, "the table has no header that names the samples (a line that starts with # is a comment)")
	}
	return f.Table.TakeHeader(rows[i])
}

// idColumn returns the first column that holds names. Whole numbers in the first column are
// Entrez ids only if its heading says so or no column has names, since they may just count the rows.
func idColumn(f *source.File) (int, error) {
	rows, header := f.Table.Sample(), f.Table.Header()
	if strings.Contains(strings.ToLower(header[0]), "entrez") {
		return 0, nil
	}
	if isTransposed(f, header, rows) {
		return 0, fmt.Errorf("%s: the matrix is transposed: genes such as %.40q run across the header; each row must be a gene and each column a sample",
			f.Path, header[slices.IndexFunc(header, func(cell string) bool { return isCurrentName(f, cell) })])
	}
	for column := range header {
		if slices.ContainsFunc(rows, func(row table.Row) bool { return isName(f, row.Cell(column)) }) {
			return column, nil
		}
	}
	for _, row := range rows {
		if value, err := f.Table.Number(row, 0); err == nil && value > math.Floor(value) {
			return 0, f.Table.Errorf(row.Line, "no column holds the names of genes; each row must be a gene and each column a sample")
		}
	}
	return 0, nil
}

func isNode(f *source.File, cell string) bool {
	match, err := f.Names.ResolveRecord(cell)
	return err == nil && len(match.Nodes) == 1 && match.By != naming.ByGene
}

func isName(f *source.File, cell string) bool {
	if table.IsNumber(cell) || table.IsMissing(cell) {
		return false
	}
	_, err := f.Names.ResolveRecord(cell)
	return err == nil
}

// isTransposed reports whether many headings name genes, and most rows begin with none.
func isTransposed(f *source.File, header []string, rows []table.Row) bool {
	across, down := 0, 0
	header = header[1:min(len(header), 200)]
	for _, cell := range header {
		if isCurrentName(f, cell) {
			across++
		}
	}
	for _, row := range rows {
		if isCurrentName(f, row.Cell(0)) || isCurrentName(f, row.Cell(1)) {
			down++
		}
	}
	return across > 1 && 3*across > len(header) && 2*down < len(rows)
}

// isCurrentName is isName less aliases and short symbols, which samples such as T1 and C2 have by chance.
func isCurrentName(f *source.File, cell string) bool {
	match, err := f.Names.ResolveRecord(cell)
	return err == nil && match.By != naming.ByAlias && len(cell) > 2 && !table.IsNumber(cell)
}
