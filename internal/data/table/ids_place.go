package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const everyColumn = -1

type idPlace struct{ column, firstLine int }

type idFinder struct {
	*Reader
	IDOptions
}

// idHeading matches the plain names of columns that hold ids, such as gene_id or Mature miRNA.
var idHeading = regexp.MustCompile(`^((gene|symbol|name|id|identifier|accession|query|feature|mirna|microrna|mir|lncrna|ncrna|rna|` +
	`mature|precursor|ensembl|ensgene|hgnc|entrez|ncbi|mirbase|rnacentral|stable|external|version|row|list|x|v1)s?)+$`)

func isIDHeading(cell string) bool { return idHeading.MatchString(plainName(cell)) }

func (f idFinder) find() (idPlace, error) {
	// A plain list needs no sample, so ids that trickle through a pipe are answered as they come.
	if first, _ := f.lines.peek(0); f.Column == "" && !strings.ContainsAny(first, "\t,;|") && f.Known(trim(first)) {
		f.separator = oneColumn
		return idPlace{}, nil
	}
	rows := f.Sample()
	if len(rows) == 0 {
		if _, more := f.lines.peek(sampleLines); more {
			return idPlace{}, fmt.Errorf("%s: the first %d lines are empty or comments; the ids must begin within them", f.name, sampleLines)
		}
		return idPlace{}, cmp.Or(f.readError(), fmt.Errorf("%s: the file holds no ids", f.name))
	}
	number, err := strconv.Atoi(f.Column)
	switch width := Width(rows); {
	case f.Column != "" && err != nil:
		return f.named(rows)
	case f.Column != "" && (number < 1 || number > width):
		return idPlace{}, fmt.Errorf("%s: there is no column %d; the table has %d", f.name, number, width)
	case f.Column != "":
		return f.below(rows, number-1)
	case len(rows) == 1 && f.isList(rows[0].Cells):
		return idPlace{column: everyColumn}, nil
	}
	column, rival := f.likeliestColumns(rows)
	place, err := f.below(rows, column)
	if err == nil && rival >= 0 && f.header == nil {
		err = fmt.Errorf("%s: columns %d and %d both hold ids and have no header; choose one with --column", f.name, column+1, rival+1)
	}
	return place, err
}

// isList reports whether a lone row is a list of ids, not a header or one id with its values.
func (f idFinder) isList(cells []string) bool {
	if IsNumber(cells[0]) {
		return f.Known(cells[0])
	}
	return !slices.ContainsFunc(cells, IsNumber) && !slices.ContainsFunc(cells, isIDHeading)
}

// named takes the row that has the wanted column's name as the header.
func (f idFinder) named(rows []Row) (idPlace, error) {
	column := Column{f.Column}
	var err error
	if i := slices.IndexFunc(rows, func(row Row) bool { return column.in(row.Cells) >= 0 }); i >= 0 {
		err = f.TakeHeader(rows[i])
	} else {
		err = f.FindHeader(column)
	}
	return idPlace{column: f.Index(column)}, err
}

// A tally counts what a column's cells are.
type tally struct{ known, headings, knownNumbers, text int }

func (t tally) rank() []int {
	return []int{t.known, min(t.headings, 1), t.knownNumbers, min(t.text, 2)}
}

// likeliestColumns returns the column of ids, and another that is mostly ids too, or -1.
// Whole numbers are Entrez ids only where no other column fits.
func (f idFinder) likeliestColumns(rows []Row) (best, rival int) {
	const maxRows, maxColumns = 40, 100 // Known may be a call to a server
	rows = rows[:min(len(rows), maxRows)]
	tallies, numbers := make([]tally, maxColumns+1), make([][]string, maxColumns+1)
	for i, row := range rows {
		shift := 0
		if row.Width() > 1 && hasRowNames(row, rows[i+1:]) {
			shift = 1
		}
		for column, cell := range row.Cells[:min(len(row.Cells), maxColumns)] {
			switch t := &tallies[column+shift]; {
			case IsMissing(cell):
			case IsNumber(cell):
				numbers[column+shift] = append(numbers[column+shift], cell)
			case f.Known(cell):
				t.known++
			case isIDHeading(cell):
				t.headings++
			default:
				t.text++
			}
		}
	}
	if !slices.ContainsFunc(tallies, func(t tally) bool { return t.known+t.headings > 0 }) {
		for column := range 2 { // ids come first, or after row numbers
			if !slices.Equal(numbers[column][:min(len(numbers[column]), 3)], []string{"1", "2", "3"}) {
				tallies[column].knownNumbers = f.countKnown(numbers[column])
				break
			}
		}
	}
	for column, t := range tallies {
		if slices.Compare(t.rank(), tallies[best].rank()) > 0 {
			best = column
		}
	}
	for column, t := range tallies {
		if column != best && 2*t.known >= len(rows) {
			return best, column
		}
	}
	return best, -1
}

func (f idFinder) countKnown(cells []string) (known int) {
	for _, cell := range cells {
		if f.Known(cell) {
			known++
		}
	}
	return known
}

// below finds where the ids of a column begin. A row is passed over only if it is plainly
// a title or a header, so that a misspelt first id is reported and not lost.
func (f idFinder) below(rows []Row, column int) (idPlace, error) {
	place, titles := idPlace{column: column}, 0
	for i, row := range rows {
		switch cell := row.Cell(column); {
		case cell != "" && f.Known(cell):
			return place, nil
		case isHeader(row, rows[i+1:], column):
			return place, f.TakeHeader(row)
		case i == titles && (cell == "" || f.isTitle(cell)):
			place.firstLine, titles = row.Line+1, titles+1
		case row.Width() >= Width(rows) && (row.Width() > 1 || i > titles):
			return place, nil
		}
	}
	if titles == len(rows) {
		place.firstLine = 0
	}
	return place, nil
}

var miRNAStart = regexp.MustCompile(`(?i)^(hsa|mir|let)[^a-z]`)

// isTitle reports whether a cell is several words, mostly not ids.
func (f idFinder) isTitle(cell string) bool {
	words := strings.Fields(cell)
	words = words[:min(len(words), 10)]
	return len(words) > 1 && !miRNAStart.MatchString(cell) && 2*f.countKnown(slices.DeleteFunc(slices.Clone(words), IsNumber)) < len(words)
}

// isHeader reports whether a row names the column of ids, or has words above columns of numbers.
func isHeader(row Row, below []Row, column int) bool {
	if width := Width(below); row.Width() < width-1 || row.Width() == 1 && width > 1 && !hasRowNames(row, below) {
		return false
	}
	if isIDHeading(row.Cell(column)) || row.Width() > 1 && hasRowNames(row, below) {
		return true
	}
	for i, cell := range row.Cells[:min(len(row.Cells), 100)] {
		numbers := 0
		for _, other := range below {
			if IsNumber(other.Cell(i)) {
				numbers++
			}
		}
		if i != column && 2*numbers > len(below) && !IsNumber(cell) && !IsMissing(cell) {
			return true
		}
	}
	return false
}
