package embedding

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"rnago/matrix"
)

// Limits on a word2vec file.
const (
	maxWord2VecLine   = 1 << 20
	maxWord2VecValues = 1 << 29
	maxWord2VecNames  = 1 << 22
)

// WriteWord2Vec writes a name and a row of vectors on each line, below a line that counts rows and columns.
// Reading the text back gives the same bits.
func WriteWord2Vec(w io.Writer, names []string, vectors matrix.Dense) error {
	if len(names) != vectors.Rows {
		return fmt.Errorf("%d names for %d vectors", len(names), vectors.Rows)
	}
	for _, name := range names {
		if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
			return fmt.Errorf("word2vec text cannot hold the name %q", name)
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, vectors.Rows, vectors.Cols)
	var line []byte
	for i, name := range names {
		line = append(line[:0], name...)
		for _, v := range vectors.Row(i) {
			line = strconv.AppendFloat(append(line, ' '), float64(v), 'g', -1, 32)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// ReadWord2Vec reads word2vec's text format, with or without its line of counts. It takes any white space between
// fields, and skips blank lines. Names must be distinct and values finite. Errors give the line.
func ReadWord2Vec(r io.Reader) (names []string, vectors matrix.Dense, err error) {
	text := word2VecText{promised: -1, lines: map[string]int{}}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxWord2VecLine)
	number := 1
	for ; lines.Scan(); number++ {
		if fields := strings.Fields(lines.Text()); len(fields) > 0 {
			if err := text.add(fields, number); err != nil {
				return nil, matrix.Dense{}, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, matrix.Dense{}, fmt.Errorf("line %d: longer than %d bytes", number, maxWord2VecLine)
	case err != nil:
		return nil, matrix.Dense{}, fmt.Errorf("line %d: %w", number, err)
	case text.promised >= 0 && text.promised != len(text.names):
		return nil, matrix.Dense{}, fmt.Errorf("the first line promises %d vectors, but there are %d", text.promised, len(text.names))
	case len(text.names) == 0:
		return nil, matrix.Dense{}, errors.New("there are no vectors")
	}
	return text.names, matrix.Of(len(text.names), text.width, text.values), nil
}

type word2VecText struct {
	promised int // vectors, or -1
	width    int // 0 before the first line
	names    []string
	values   []float32
	lines    map[string]int // by name
}

func (t *word2VecText) add(fields []string, line int) error {
	if t.width == 0 {
		isHeader, err := t.start(fields)
		if isHeader || err != nil {
			return err
		}
	}
	name, numbers := strings.Clone(fields[0]), fields[1:]
	if len(numbers) != t.width {
		return fmt.Errorf("%.40q has %d values, not %d", name, len(numbers), t.width)
	}
	if first, repeated := t.lines[name]; repeated {
		return fmt.Errorf("%.40q already has a vector on line %d", name, first)
	}
	if len(t.names) == maxWord2VecNames || len(t.values)+t.width > maxWord2VecValues {
		return fmt.Errorf("more than %d vectors or %d values", maxWord2VecNames, maxWord2VecValues)
	}
	for _, number := range numbers {
		v, err := strconv.ParseFloat(number, 32)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("%.40q is not a finite number such as -0.25", number)
		}
		t.values = append(t.values, float32(v))
	}
	t.names, t.lines[name] = append(t.names, name), line
	return nil
}

// start takes the width from the first line, which is either the counts or already a vector.
func (t *word2VecText) start(fields []string) (isHeader bool, err error) {
	if t.width = len(fields) - 1; t.width == 0 {
		return false, errors.New("want the numbers of vectors and dimensions, or a name and its values, with spaces between")
	}
	rows, rowsErr := strconv.ParseUint(fields[0], 10, 31)
	width, widthErr := strconv.ParseUint(fields[1], 10, 31)
	if isHeader = len(fields) == 2 && rowsErr == nil && widthErr == nil; isHeader {
		t.promised, t.width = int(rows), int(width)
	}
	return isHeader, checkDimensions(t.width)
}
