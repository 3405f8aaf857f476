package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Row is one row of a table. Its Cells slice is reused for the next row, and a cell that
// is kept holds its whole line in memory.
type Row struct {
	Cells []string
	Line  int // from 1
}

// Cell returns the cell in a column, or "" if the column is -1 or past the row's end.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Width returns the number of cells up to the last that is not empty.
func (r Row) Width() int {
	n := len(r.Cells)
	for n > 0 && r.Cells[n-1] == "" {
		n--
	}
	return n
}

// isComment reports whether the row starts with #, ! or a Markdown fence, and is not an error such as #N/A.
func (r Row) isComment() bool {
	first := r.Cell(0)
	return first != "" && (first[0] == '!' || first[0] == '#' && !isSpreadsheetError(first) || strings.HasPrefix(first, "sep=") || strings.HasPrefix(first, "```"))
}

func isSpreadsheetError(cell string) bool {
	return slices.Contains([]string{"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!"}, cell)
}

// A Reader streams the rows of a table. Its errors name the file and, if they can, the line.
type Reader struct {
	name      string
	closer    io.Closer
	lines     lines
	separator separator
	header    []string
	comments  []string
	mark      decimalMark
}

// NewReader opens a table; name is what errors call it. Closing the Reader does not close r.
func NewReader(r io.Reader, name string, o Options) (*Reader, error) {
	text, err := Text(r, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Reader{name: name, closer: text, lines: lines{text: bufio.NewReaderSize(text, bufferSize)}}, nil
}

// Name returns what errors call the table.
func (r *Reader) Name() string { return r.name }

// Close releases what unpacking holds.
func (r *Reader) Close() error { return r.closer.Close() }

// Errorf returns an error that names the file and the line.
func (r *Reader) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: line %d: %w", r.name, line, fmt.Errorf(format, args...))
}

// Comments returns the first comment lines that the rows so far have passed.
func (r *Reader) Comments() []string { return r.comments }

// readError returns the fault, if any, that ended the lines.
func (r *Reader) readError() error {
	if r.lines.err == nil || errors.Is(r.lines.err, io.EOF) {
		return nil
	}
	return r.Errorf(r.lines.taken+len(r.lines.ahead)+1, "%w", r.lines.err)
}

// Rows yields the rows below the header, or all rows if none was sought. It leaves out empty
// rows, comments (# or !) and repeats of the header, and ends after an error.
func (r *Reader) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if r.separator == 0 {
			r.separator = r.guessSeparator()
		}
		r.mark = findDecimalMark(r)
		var row Row
		for {
			line, ok := r.lines.peek(0)
			if !ok {
				break
			}
			row.Line = r.lines.taken + 1
			var length int
			row.Cells, length = r.lines.split(row.Cells[:0], 0, r.separator)
			r.lines.skip(length)
			if row.isComment() && len(r.comments) < sampleRows {
				r.comments = append(r.comments, strings.Clone(line[:min(len(line), 1000)]))
			}
			if row.Width() == 0 || row.isComment() || r.repeatsHeader(row) {
				continue
			}
			if err := r.checkWidth(row); err != nil {
				yield(Row{}, r.Errorf(row.Line, "%w", err))
				return
			}
			if !yield(row, nil) {
				return
			}
		}
		if err := r.readError(); err != nil {
			yield(Row{}, err)
		}
	}
}

func (r *Reader) repeatsHeader(row Row) bool {
	return len(row.Cells) >= len(r.header) && r.header != nil && slices.Equal(row.Cells[:len(r.header)], r.header)
}

func (r *Reader) checkWidth(row Row) error {
	switch {
	case len(row.Cells) > maxCells:
		return fmt.Errorf("the row has more than %d cells", maxCells)
	case r.header == nil:
		return nil
	case row.Width() > len(r.header):
		return fmt.Errorf("the row has %d cells but the header has %d; is a separator or decimal comma not quoted?", row.Width(), len(r.header))
	case r.lines.openEnded && len(r.lines.ahead) == 0 && len(row.Cells) > 1 && len(row.Cells) < len(r.header):
		return errors.New("the file ends within a row; is it cut short?")
	}
	return nil
}
