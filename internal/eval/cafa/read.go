package cafa

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/table"
	"rnago/ontology"
)

// A Form says what a table has in each row beside a term.
type Form struct {
	target bool
	number string  // what the number is called, if there is one
	most   float64 // its upper limit
}

// The forms of table.
var (
	Truth       = Form{target: true}
	predictions = Form{target: true, number: "score", most: 1}
	weights     = Form{number: "weight", most: 1e6}
)

// A Row is one row of a table. Fields that its form lacks are zero.
type Row struct {
	Target string
	Term   ontology.Term
	Number float64
}

// keywords begin the lines that frame a CAFA submission.
var keywords = []string{"AUTHOR", "MODEL", "KEYWORDS", "ACCURACY", "END"}

var (
	termID         = regexp.MustCompile(`^[A-Za-z]\w*:\w+$`)
	idOrNumber     = regexp.MustCompile(`^\S*\d\S*$`)
	numberedColumn = regexp.MustCompile(`^\D{0,7}\d$`) // such as V2 or Column2
)

// Read passes each row of a file to use, which returns the reason if it has no
// use for it. The notes count the rows left out; a file of only such rows is an error.
func Read(path string, dag *ontology.DAG, form Form, use func(Row) error) (notes []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := table.NewReader(file, path, table.Options{})
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	l, err := findLayout(reader, dag, form)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	var unknown, unused leftOut
	used := 0
	for cells, err := range reader.Rows() {
		if err != nil {
			return nil, err
		}
		id := cells.Cell(l.term)
		term, termErr := dag.Lookup(id)
		if termErr != nil && !termID.MatchString(id) {
			if l.frames(cells) {
				continue
			}
			return nil, reader.Errorf(cells.Line, "column %d: %.40q is not a term id such as %s", l.term+1, id, dag.ID(0))
		}
		row, err := l.read(reader, cells)
		if err != nil {
			return nil, err
		}
		if row.Term = term; termErr != nil {
			unknown.add(cells.Line, termErr)
		} else if reason := use(row); reason != nil {
			unused.add(cells.Line, reason)
		} else {
			used++
		}
	}
	notes = slices.Concat(unknown.note(path, "term"), unused.note(path, "target"))
	if used == 0 {
		return nil, fmt.Errorf("no row can be used. %s", strings.Join(notes, " "))
	}
	return notes, nil
}

// leftOut counts rows and remembers why the first few were left out.
type leftOut struct {
	rows            int
	reasons, places []string
}

func (l *leftOut) add(line int, reason error) {
	if l.rows++; len(l.reasons) < 3 && !slices.Contains(l.reasons, reason.Error()) {
		l.reasons = append(l.reasons, reason.Error())
		l.places = append(l.places, fmt.Sprintf("line %d: %v", line, reason))
	}
}

func (l *leftOut) note(path, what string) []string {
	if l.rows == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %d row(s) left out for their %s (%s).", path, l.rows, what, strings.Join(l.places, "; "))}
}

// frames reports whether a row without a term is a title or part of CAFA's frame.
func (l layout) frames(row table.Row) bool {
	return isKeyword(row) || row.Line < l.firstLine && !l.looksLikeData(row)
}

// looksLikeData tells a first row with a damaged term from a title or header.
func (l layout) looksLikeData(row table.Row) bool {
	return row.Width() >= l.width && slices.ContainsFunc(row.Cells, idOrNumber.MatchString) && !numberedColumn.MatchString(row.Cell(l.term))
}

func isKeyword(row table.Row) bool {
	word, _, _ := strings.Cut(row.Cell(0), " ")
	return slices.Contains(keywords, word)
}

// read returns the row without its term.
func (l layout) read(reader *table.Reader, cells table.Row) (row Row, err error) {
	for column, cell := range cells.Cells {
		if column != l.term && column != l.target && l.isTerm(cell) {
			return row, reader.Errorf(cells.Line, "the row has several terms; give each a row of its own")
		}
	}
	if l.form.target {
		if row.Target = cells.Cell(l.target); table.IsMissing(row.Target) {
			return row, reader.Errorf(cells.Line, "column %d: the target is missing", l.target+1)
		}
	}
	if l.form.number == "" {
		return row, nil
	}
	if next := l.number + 1; reader.Header() == nil && next >= l.width && table.IsNumber(cells.Cell(next)) {
		return row, reader.Errorf(cells.Line, "another number follows the %s; is a decimal comma not quoted?", l.form.number)
	}
	if row.Number, err = reader.Number(cells, l.number); err != nil {
		return row, err
	}
	if math.IsNaN(row.Number) || row.Number < 0 || row.Number > l.form.most {
		return row, reader.Errorf(cells.Line, "column %d: the %s %.40q is not between 0 and %g", l.number+1, l.form.number, cells.Cell(l.number), l.form.most)
	}
	return row, nil
}
