package table

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// How much of a table's beginning decides its layout.
const (
	sampleRows  = 200
	sampleLines = 2000
	sampleCells = 500_000
)

// head yields the first rows that are not empty, comments included, without taking them.
func (r *Reader) head(s separator) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for at, cells := 0, 0; at < sampleLines && cells < sampleCells; {
			if _, ok := r.lines.peek(at); !ok {
				return
			}
			row := Row{Line: r.lines.taken + at + 1}
			var length int
			row.Cells, length = r.lines.split(nil, at, s)
			at, cells = at+length, cells+len(row.Cells)
			if row.Width() > 0 && !yield(row) {
				return
			}
		}
	}
}

func (r *Reader) sample(s separator) []Row {
	var rows []Row
	for row := range r.head(s) {
		if !row.isComment() {
			if rows = append(rows, row); len(rows) == sampleRows {
				break
			}
		}
	}
	return rows
}

// Sample returns the next rows, up to 200, without taking them.
func (r *Reader) Sample() []Row {
	if r.separator == 0 {
		r.separator = r.guessSeparator()
	}
	return r.sample(r.separator)
}

// SampleWithHeader is [Reader.Sample], but begins with the comment just above the rows if that has
// as many cells as they, as when miRDeep2 begins its header with #miRNA.
func (r *Reader) SampleWithHeader() []Row {
	rows := r.Sample()
	var comment Row
	for row := range r.head(r.separator) {
		if !row.isComment() {
			break
		}
		comment = row
	}
	if comment.Width() > 1 && comment.Width() == Width(rows) && r.separator != spaces && !slices.ContainsFunc(comment.Cells, IsNumber) &&
		(slices.ContainsFunc(rows[0].Cells, IsNumber) || isIDHeading(comment.Cells[0])) && !isIDHeading(rows[0].Cells[0]) {
		return slices.Insert(rows, 0, comment)
	}
	return rows
}

// guessSeparator returns the separator that cuts the most rows into the same number of cells.
// Tabs are never there by chance, and spaces count only if nothing else separates.
func (r *Reader) guessSeparator() separator {
	best, bestVotes := oneColumn, 0
	for _, s := range separators {
		if s == spaces && best != oneColumn {
			break
		}
		rows := r.sample(s)
		votes, divided, most := map[int]int{}, 0, 0
		for _, row := range rows {
			if n := len(row.Cells); n > 1 {
				votes[n]++
				divided, most = divided+1, max(most, votes[n])
			}
		}
		// A title may outnumber a short table, but it never comes last.
		if divided == 0 || 2*divided <= len(rows) && (s != tab || len(rows[len(rows)-1].Cells) == 1) {
			continue
		}
		if s == tab {
			return tab
		}
		if most > bestVotes {
			best, bestVotes = s, most
		}
	}
	return best
}

// A Column is the names that one column goes by, the likeliest first. Letter case,
// spaces and punctuation do not matter.
type Column []string

// PlainName returns a name in lower case, without spaces and punctuation.
func PlainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (c Column) in(header []string) int {
	for _, name := range c {
		if i := slices.Index(header, name); i >= 0 {
			return i
		}
		plain := PlainName(name)
		if i := slices.IndexFunc(header, func(cell string) bool { return PlainName(cell) == plain }); i >= 0 && plain != "" {
			return i
		}
	}
	return -1
}

// FindHeader takes the first row that has all the columns as the header, and skips what is above it.
func (r *Reader) FindHeader(required ...Column) error {
	var nearest Row
	var lacking Column
	fewest := len(required) + 1
	for _, s := range separators {
		for row := range r.head(s) {
			missing := slices.DeleteFunc(slices.Clone(required), func(c Column) bool { return c.in(row.Cells) >= 0 })
			if len(missing) == 0 && (s != spaces || r.guessSeparator() == spaces) && row.Width() > 1 {
				r.separator = s
				return r.TakeHeader(row)
			}
			if len(missing) > 0 && (len(missing) < fewest || len(missing) == fewest && nearest.isComment()) {
				nearest, lacking, fewest = row, missing[0], len(missing)
			}
		}
	}
	if err := r.readError(); err != nil {
		return err
	} else if lacking == nil {
		return fmt.Errorf("%s: %w", r.name, ErrEmpty)
	}
	return r.Errorf(nearest.Line, "no header with a column %q; this line has %.300q", lacking[0], strings.Join(nearest.Cells, " | "))
}

// FindColumn is [Reader.FindHeader] for one column, which may be the only one, and returns its position.
func (r *Reader) FindColumn(c Column) (int, error) {
	for _, row := range r.SampleWithHeader() {
		if c.in(row.Cells) >= 0 {
			err := r.TakeHeader(row)
			return r.Index(c), err
		}
	}
	err := r.FindHeader(c)
	return r.Index(c), err
}

// TakeHeader takes a row of [Reader.Sample] as the header, and skips what is above it.
func (r *Reader) TakeHeader(header Row) error {
	at := header.Line - r.lines.taken - 1
	for _, line := range r.lines.ahead[:min(at, sampleRows)] {
		r.comments = append(r.comments, strings.Clone(line[:min(len(line), 1000)]))
	}
	_, length := r.lines.split(nil, at, r.separator)
	r.lines.skip(at + length)
	if err := r.checkWidth(header); err != nil {
		return r.Errorf(header.Line, "%w", err)
	}
	r.header = header.Cells[:header.Width()]
	rows := r.Sample()
	short := len(header.Cells) > len(r.header) && Width(rows) == len(r.header)+1 // a heading is empty, but whose?
	switch {
	case short && (IsNumeric(rows, 0) || isIDHeading(r.header[0])) && !IsNumeric(rows, len(r.header)):
		r.header = append(r.header, "")
	case hasRowNames(header, rows) || short && !IsNumeric(rows, 0) && !isIDHeading(r.header[0]) && IsNumeric(rows, len(r.header)):
		r.header = slices.Insert(r.header, 0, "")
	}
	return nil
}

// hasRowNames reports whether the header lacks a cell for the first column, as when R writes row names.
func hasRowNames(header Row, rows []Row) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return row.Width() > len(header.Cells) }) &&
		!slices.ContainsFunc(rows, func(row Row) bool { return len(row.Cells) != len(header.Cells)+1 })
}

// Header returns the header's cells.
func (r *Reader) Header() []string { return r.header }

// Heading returns a column's cell of the header, or "" if it has none.
func (r *Reader) Heading(column int) string { return Row{Cells: r.header}.Cell(column) }

// Describe returns a column as messages name it, such as: 2 ("symbol").
func (r *Reader) Describe(column int) string {
	return strings.TrimSuffix(fmt.Sprintf("%d (%.40q)", column+1, r.Heading(column)), ` ("")`)
}

// Index returns a column's position in the header, or -1.
func (r *Reader) Index(c Column) int { return c.in(r.header) }

// IsNumeric reports whether a column holds more numbers than words in the first of the rows.
func IsNumeric(rows []Row, column int) bool {
	const enough = 10
	balance := 0
	for i := 0; i < len(rows) && -enough < balance && balance < enough; i++ {
		if cell := rows[i].Cell(column); IsNumber(cell) {
			balance++
		} else if !IsMissing(cell) {
			balance--
		}
	}
	return balance > 0
}

// firstAfterRowNumbers returns 1 if the first column counts the rows from 0 or 1, and else 0.
func firstAfterRowNumbers(rows []Row) int {
	for i, row := range rows[:min(len(rows), 3)] {
		if first, err := strconv.Atoi(rows[0].Cell(0)); err != nil || first > 1 || row.Cell(0) != strconv.Itoa(first+i) {
			return 0
		}
	}
	return 1
}

// Width returns the commonest number of cells among rows, without empty ones at the end;
// of two as common, the greater.
func Width(rows []Row) int {
	votes, best := map[int]int{}, 0
	for _, row := range rows {
		n := row.Width()
		if votes[n]++; cmp.Or(votes[n]-votes[best], n-best) > 0 {
			best = n
		}
	}
	return best
}
