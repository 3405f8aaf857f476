// Package render writes the API's replies for people and for other programs.
package render

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"
)

// A Format is a way to write a reply.
type Format string

// The formats. CAFA and GAF are for annotations only.
const (
	Table Format = "table"
	TSV   Format = "tsv"
	JSON  Format = "json"
	CAFA  Format = "cafa"
	GAF   Format = "gaf"
)

// A cell is safe to write between tabs, to a terminal or for a spreadsheet.
type cell string

// Text returns s in a form that stays one cell of text. A leading apostrophe keeps a spreadsheet
// from reading a formula, or an opening quote that would swallow the cells after it.
func Text(s string) string {
	s = strings.TrimSpace(Printable(s))
	if first, _ := utf8.DecodeRuneInString(s); strings.ContainsRune(`=+-@"＝＋－＠`, first) {
		return "'" + s
	}
	return s
}

func text(s string) cell { return cell(Text(s)) }

// Printable replaces with spaces whatever could start a new line or steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r <= '~' || unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, s)
}

// decimal rounds to so many places.
func decimal[F float32 | float64](value F, places int) cell {
	return cell(strconv.FormatFloat(float64(value), 'f', places, 64))
}

// significant rounds to so many significant digits.
func significant[F float32 | float64](value F, digits int) cell {
	return cell(strconv.FormatFloat(float64(value), 'g', digits, 64))
}

func integer[I int32 | int64](value I) cell { return cell(strconv.FormatInt(int64(value), 10)) }

// A sheet writes rows of cells, aligned or separated by tabs. A failure to write is reported by flush.
type sheet struct {
	rows    *bufio.Writer
	columns *tabwriter.Writer // nil unless aligned
	out     *bufio.Writer
}

func newSheet(w io.Writer, format Format) *sheet {
	s := &sheet{out: bufio.NewWriterSize(w, 64<<10)}
	s.rows = s.out
	if format == Table {
		s.columns = tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
		s.rows = bufio.NewWriter(s.columns)
	}
	return s
}

// header writes the names of the columns, given with spaces between them.
func (s *sheet) header(names string) {
	if s.columns != nil {
		names = strings.ToUpper(names)
	}
	s.row(cell(strings.ReplaceAll(names, " ", "\t")))
}

func (s *sheet) row(cells ...cell) {
	for i, c := range cells {
		if i > 0 {
			_ = s.rows.WriteByte('\t')
		}
		_, _ = s.rows.WriteString(string(c))
	}
	_ = s.rows.WriteByte('\n')
}

// line writes prose, which in a table ends the columns above it.
func (s *sheet) line(prose string) { s.row(cell(Printable(prose))) }

func (s *sheet) flush() error {
	if s.columns != nil {
		_ = s.rows.Flush()
		_ = s.columns.Flush()
	}
	return s.out.Flush()
}
