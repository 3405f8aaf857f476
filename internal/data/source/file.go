package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/provenance"
	"rnago/internal/data/table"
	"rnago/internal/progress"
)

// found is what one file gives.
type found struct {
	tables      naming.Tables
	fullNames   []fullName
	annotations []labels.Annotation
	evidence    []Table
}

// A File is one source while a [Format] reads it: its entry, its rows, the names to look up, and its report.
type File struct {
	*loader
	Entry
	found
	ctx         context.Context // while it runs
	Table       *table.Reader
	resolved    map[string]Resolution
	rowUnknown  string         // a name in the current row that was not found
	unknown     map[string]int // rows lost to each such name
	report      provenance.Report
	sideReports []provenance.Report
}

func newFile(l *loader, e Entry) *File {
	return &File{
		loader: l, Entry: e, resolved: map[string]Resolution{}, unknown: map[string]int{},
		report: provenance.Report{File: e.Path, Format: e.Format, Dropped: map[Reason]int{}},
	}
}

func (f *File) run(ctx context.Context) error {
	f.ctx = ctx
	defer func() { f.resolved, f.unknown, f.Table = nil, nil, nil }()
	return f.open(ctx, func(r io.Reader) (err error) {
		if f.Table, err = table.NewReader(r, f.Path, table.Options{Sheet: f.Sheet}); err != nil {
			return err
		}
		defer f.Table.Close()
		if err := f.format.Read(f); err != nil {
			return err
		}
		return f.checkYield()
	})
}

// open passes the file to read, and records its hash.
func (f *File) open(ctx context.Context, read func(io.Reader) error) error {
	file, err := os.Open(f.path(f.Path))
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	content := io.TeeReader(watchedReader{ctx, file, f.stage}, hash)
	if err := read(content); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content)
	f.report.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return err
}

// A watchedReader reports its progress and stops when its context ends.
type watchedReader struct {
	ctx   context.Context
	r     io.Reader
	stage progress.Stage
}

func (w watchedReader) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.r.Read(p)
	w.stage.Add(int64(n))
	return n, err
}

// Each passes every row to use, and counts it as used or as dropped for the reason returned.
func (f *File) Each(use func(table.Row) (Reason, error)) error {
	for row, err := range f.Table.Rows() {
		if err != nil {
			return err
		}
		f.rowUnknown = ""
		reason, err := use(row)
		if err != nil {
			return err
		}
		if f.report.Read++; reason == Used {
			f.report.Used++
		} else {
			f.report.Dropped[reason]++
		}
		if reason == UnknownName {
			f.countUnknown()
		}
	}
	return nil
}

// Roomy doubles a full slice. Append alone grows a large one by a quarter, and so copies each row five times.
func Roomy[T any](rows []T) []T {
	if len(rows) < cap(rows) {
		return rows
	}
	return slices.Grow(rows, len(rows))
}

// Add puts a table of evidence in the data set.
func (f *File) Add(t Table) { f.evidence = append(f.evidence, t) }

// ReadSide reads the file that a key of the Entry names, if it names one. It gets its own report, under the format's name.
func (f *File) ReadSide(key string, format Format) error {
	if f.Key(key) == "" {
		return nil
	}
	side := newFile(f.loader, Entry{Path: f.Key(key), Format: format.Name, format: format})
	err := side.run(f.ctx)
	f.sideReports = append(f.sideReports, side.report)
	return err
}

// Record samples a link that the file states, so that the gate can tell a scrambled file from an updated one.
// The two identifiers, such as accessions, should outlast a release.
func (f *File) Record(a, b string) { f.report.Records.Add(a, b) }

// Note adds a remark to the file's report.
func (f *File) Note(format string, args ...any) {
	f.report.Notes = append(f.report.Notes, fmt.Sprintf(format, args...))
}

// Columns finds the header that has all the columns, and returns their positions.
func (f *File) Columns(required ...table.Column) ([]int, error) {
	if err := f.Table.FindHeader(required...); err != nil {
		return nil, err
	}
	return f.Indexes(required...), nil
}

// Indexes returns the columns' positions, with -1 for each that the header lacks.
func (f *File) Indexes(columns ...table.Column) []int {
	positions := make([]int, len(columns))
	for i, c := range columns {
		positions[i] = f.Table.Index(c)
	}
	return positions
}

// NeedCells fails if a row of a format without a header is too short.
func (f *File) NeedCells(row table.Row, cells int) error {
	if len(row.Cells) < cells {
		return f.Table.Errorf(row.Line, "the row has %d cells, and the format %s needs %d; is the file cut short or in another format?", len(row.Cells), f.Format, cells)
	}
	return nil
}
