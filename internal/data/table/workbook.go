package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxWorkbook = 1 << 30 // unpacked

// A sheetReader gives a sheet as tab-separated text, with a line for each row.
type sheetReader struct {
	book    *excelize.File
	rows    *excelize.Rows
	pending bytes.Buffer
	options excelize.Options
}

func openSheet(data []byte, o Options) (_ io.ReadCloser, err error) {
	defer recoverDamage(&err)
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWorkbook})
	if err != nil {
		return nil, fmt.Errorf("the workbook cannot be read: %w", err)
	}
	s := &sheetReader{book: book, options: excelize.Options{RawCellValue: !o.AsShown}}
	name, err := chooseSheet(book, o.Sheet, o.FlagPrefix)
	if err == nil {
		s.rows, err = book.Rows(name)
	}
	if err != nil {
		return nil, errors.Join(err, book.Close())
	}
	return s, nil
}

// recoverDamage turns a panic of excelize on a malformed workbook into an error.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the workbook is damaged: %v", cause)
	}
}

func chooseSheet(book *excelize.File, wanted, flagPrefix string) (string, error) {
	names := book.GetSheetList()
	if wanted != "" {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) }); i >= 0 {
			return names[i], nil
		}
		return "", fmt.Errorf("the workbook has no sheet %q, only %.40q", wanted, names)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !showsData(book, name) })
	switch len(names) {
	case 0:
		return "", ErrEmpty
	case 1:
		return names[0], nil
	}
	return "", fmt.Errorf("the workbook has data on the sheets %.40q; name one with --%ssheet, or with sheet: in a sources.yaml", names, flagPrefix)
}

func showsData(book *excelize.File, sheet string) bool {
	if visible, err := book.GetSheetVisible(sheet); err != nil || !visible {
		return false
	}
	rows, err := book.Rows(sheet)
	if err != nil {
		return false
	}
	defer rows.Close()
	for rows.Next() {
		if cells, err := rows.Columns(); err != nil || len(cells) > 0 {
			return true
		}
	}
	return false
}

var oneLine = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ", `"`, `""`)

func (s *sheetReader) Read(p []byte) (_ int, err error) {
	defer recoverDamage(&err)
	for s.pending.Len() < len(p) && s.rows.Next() {
		cells, err := s.rows.Columns(s.options)
		if err != nil {
			return 0, err
		}
		// The tab after each cell marks the separator even on a sheet of one column.
		for _, cell := range cells {
			if s.pending.WriteString(`"` + oneLine.Replace(cell) + "\"\t"); s.pending.Len() > len(p)+maxLine {
				return 0, errLongLine
			}
		}
		s.pending.WriteByte('\n')
	}
	if err := s.rows.Error(); err != nil {
		return 0, err
	}
	return s.pending.Read(p)
}

func (s *sheetReader) Close() error { return errors.Join(s.rows.Close(), s.book.Close()) }
