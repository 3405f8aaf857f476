package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A decimalMark is what a table puts before a number's fraction.
type decimalMark uint8

const (
	unknownMark decimalMark = iota
	decimalPoint
	decimalComma
)

var (
	// eitherWay matches numbers such as 1,234 and 1.234, whose mark may group thousands.
	eitherWay   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	pointNumber = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?([eE][-+]?\d+)?$`)
	commaNumber = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][-+]?\d+)?$`)
	typography  = strings.NewReplacer("\u2212", "-", " ", "", "\u202f", "", "'", "", "’", "")
)

// findDecimalMark returns the mark of the first number that can be read only one way.
func findDecimalMark(r *Reader) decimalMark {
	if r.separator == oneColumn {
		return unknownMark
	}
	for _, row := range r.Sample() {
		for _, cell := range row.Cells {
			if len(cell) < 2 || !strings.ContainsAny(cell, ".,") {
				continue
			}
			switch point, comma := pointNumber.MatchString(cell), commaNumber.MatchString(cell); {
			case point && !comma:
				return decimalPoint
			case comma && !point:
				return decimalComma
			}
		}
	}
	return unknownMark
}

// Number returns a cell of the current row as a number, or NaN if it is empty or says NA.
// It takes decimal commas and grouped thousands, and fails if it cannot tell which it has.
func (r *Reader) Number(row Row, column int) (float64, error) {
	value, err := parseNumber(row.Cell(column), r.mark, r.separator)
	if err != nil {
		return 0, r.Errorf(row.Line, "column %d: %w", column+1, err)
	}
	return value, nil
}

// Span returns two cells of the current row as positions on a chromosome.
func (r *Reader) Span(row Row, startColumn, endColumn int) (start, end int, err error) {
	var ends [2]int
	for i, column := range [...]int{startColumn, endColumn} {
		position, err := r.Number(row, column)
		if err != nil {
			return 0, 0, err
		} else if position != math.Trunc(position) || math.Abs(position) > math.MaxInt32 {
			return 0, 0, r.Errorf(row.Line, "%.40q is no position on a chromosome", row.Cell(column))
		}
		ends[i] = int(position)
	}
	return ends[0], ends[1], nil
}

// IsNumber reports whether a cell holds a number in any of the forms that [Reader.Number] takes.
func IsNumber(cell string) bool {
	value, err := parseNumber(cell, unknownMark, semicolon)
	return err == nil && !math.IsNaN(value)
}

// IsMissing reports whether a cell is empty or says that it has no value.
func IsMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "-", ".", "na", "n/a", "nan", "null", "none":
		return true
	}
	return isSpreadsheetError(cell)
}

func parseNumber(cell string, mark decimalMark, s separator) (float64, error) {
	if mark != decimalComma || !strings.Contains(cell, ".") {
		if value, ok := parseDecimal(cell); ok {
			return value, nil
		}
	}
	if IsMissing(cell) {
		return math.NaN(), nil
	}
	text, percent := strings.CutSuffix(typography.Replace(cell), "%")
	point, comma := pointNumber.MatchString(text), commaNumber.MatchString(text)
	if point && comma && eitherWay.MatchString(text) {
		if mark == unknownMark && s != semicolon && strings.Contains(text, ",") {
			return 0, fmt.Errorf("%q may have a decimal comma or grouped thousands; write numbers with a decimal point and no grouping", cell)
		}
		point = mark == decimalPoint || mark == unknownMark && strings.Contains(text, ".")
	}
	if point {
		text = strings.ReplaceAll(text, ",", "")
	} else if comma {
		text = strings.Replace(strings.ReplaceAll(text, ".", ""), ",", ".", 1)
	}
	value, ok := parseDecimal(text)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a number", cell)
	}
	if percent {
		value /= 100
	}
	return value, nil
}

// parseDecimal reads a number with a decimal point. One that is too large becomes infinite.
func parseDecimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}
