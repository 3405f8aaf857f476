package expression

import (
	"math"
	"regexp"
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
	layout.blankIsZero = slices.ContainsFunc(f.Table.Comments(), func(line string) bool { return strings.Contains(line, "Expression Atlas") })
	return readProfiles(f, layout)
}

func takeMatrixHeader(f *source.File) error {
	rows := f.Table.Sample()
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

var (
	// Headings of columns that may hold numbers and yet are no samples.
	geneProperty = regexp.MustCompile(`(?i)^(gene.?)?(length|width|start|end|strand|chr|chromosome|id|description|.*entrez.*)$`)
	rowNumbers   = regexp.MustCompile(`(?i)^(|x|v1|no\.?|row|rank|index|unnamed: 0|\.\.\.1)$`)
	// Headings that nobody would expect to be samples.
	geneLabel = regexp.MustCompile(`(?i)^(|description|gene.?name|symbol|precursor mirna id)$`)
)

// sampleColumns returns the columns that hold numbers and do not describe the gene.
func sampleColumns(f *source.File, id int) (columns []int, samples []string) {
	rows := f.Table.Sample()
	var passedOver []string
	for column, heading := range f.Table.Header() {
		if column == id || column == 0 && rowNumbers.MatchString(heading) {
			continue
		}
		balance := 0 // numbers less words
		for _, row := range rows {
			if cell := row.Cell(column); table.IsNumber(cell) {
				balance++
			} else if !table.IsMissing(cell) {
				balance--
			}
		}
		if balance < 0 || balance == 0 && heading == "" || geneProperty.MatchString(heading) {
			if !geneLabel.MatchString(heading) {
				passedOver = append(passedOver, heading)
			}
		} else {
			columns, samples = append(columns, column), append(samples, strings.Clone(heading))
		}
	}
	if len(passedOver) > 0 {
		f.Note("columns not taken as samples: %.300q", strings.Join(passedOver, ", "))
	}
	return columns, samples
}
