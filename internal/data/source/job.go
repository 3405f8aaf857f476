package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/provenance"
	"rnago/internal/data/table"
	"rnago/internal/progress"
)

// found is what one file gives.
type found struct {
	tables       naming.Tables
	sequences    []naming.Sequence
	fullNames    []fullName
	annotations  []annotation
	expression   *Expression
	coexpression []Pair
	interactions []Interaction
}

// A job reads one file.
type job struct {
	*loader
	entry
	found
	ctx         context.Context // while it runs
	table       *table.Reader
	resolved    map[string]resolution
	unknown     string // the first name that was not found
	report      provenance.Report
	sideReports []provenance.Report
}

func newJob(l *loader, e entry) *job {
	return &job{loader: l, entry: e, resolved: map[string]resolution{}, report: provenance.Report{File: e.File, Format: e.Format, Dropped: map[Reason]int{}}}
}

func (j *job) run(ctx context.Context) error {
	err := j.open(ctx, func(r io.Reader) error { return j.readFrom(ctx, r) })
	j.resolved, j.table = nil, nil
	return err
}

func (j *job) readFrom(ctx context.Context, r io.Reader) (err error) {
	j.ctx = ctx
	if j.table, err = table.NewReader(r, j.File, table.Options{Sheet: j.Sheet}); err != nil {
		return err
	}
	defer j.table.Close()
	if err := j.format.read(j); err != nil {
		return err
	}
	return j.checkYield()
}

// open passes the file to read, and records its hash.
func (j *job) open(ctx context.Context, read func(io.Reader) error) error {
	file, err := os.Open(j.path(j.File))
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	content := io.TeeReader(watchedReader{ctx, file, j.stage}, hash)
	if err := read(content); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content)
	j.report.SHA256 = hex.EncodeToString(hash.Sum(nil))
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

// each passes every row to use, and counts it as used or as dropped for the reason returned.
func (j *job) each(use func(table.Row) (Reason, error)) error {
	for row, err := range j.table.Rows() {
		if err != nil {
			return err
		}
		reason, err := use(row)
		if err != nil {
			return err
		}
		if j.report.Read++; reason == used {
			j.report.Used++
		} else {
			j.report.Dropped[reason]++
		}
	}
	return nil
}

// roomy doubles a full slice. Append alone grows a large one by a quarter, and so copies each row five times.
func roomy[T any](rows []T) []T {
	if len(rows) < cap(rows) {
		return rows
	}
	return slices.Grow(rows, len(rows))
}

// countRepeats moves the used rows beyond the distinct ones to the dropped.
func (j *job) countRepeats(distinct int) {
	if repeats := j.report.Used - distinct; repeats > 0 {
		j.report.Used = distinct
		j.report.Dropped[Repeated] = repeats
	}
}

func (j *job) note(format string, args ...any) {
	j.report.Notes = append(j.report.Notes, fmt.Sprintf(format, args...))
}

// checkYield fails if no row was used, or if under 5% of the rows that were looked up mapped.
func (j *job) checkYield() error {
	r := &j.report
	unmapped := r.Dropped[UnknownName] + r.Dropped[MissingName] + r.Dropped[UnknownTerm]
	if r.Used > 0 && 19*(r.Used+r.Dropped[Repeated]) >= unmapped {
		return nil
	}
	if r.Read == 0 {
		return fmt.Errorf("%s: the file has no rows of data", j.File)
	}
	var why []string
	for _, reason := range r.Reasons() {
		why = append(why, fmt.Sprintf("%d: %s", r.Dropped[reason], reason))
	}
	if j.unknown != "" {
		why = append(why, fmt.Sprintf("the first unknown name is %.60q", j.unknown))
	}
	return fmt.Errorf("%s: %d of %d rows can be used (%s)", j.File, r.Used, r.Read, strings.Join(append(why, r.Notes...), "; "))
}

// columns finds the header that has all the columns, and returns their positions.
func (j *job) columns(required ...table.Column) ([]int, error) {
	if err := j.table.FindHeader(required...); err != nil {
		return nil, err
	}
	return j.indexes(required...), nil
}

// indexes returns the columns' positions, with -1 for each that the header lacks.
func (j *job) indexes(columns ...table.Column) []int {
	positions := make([]int, len(columns))
	for i, c := range columns {
		positions[i] = j.table.Index(c)
	}
	return positions
}

// needCells fails if a row of a format without a header is too short.
func (j *job) needCells(row table.Row, cells int) error {
	if len(row.Cells) < cells {
		return j.table.Errorf(row.Line, "the row has %d cells, and the format %s needs %d; is the file cut short or in another format?", len(row.Cells), j.Format, cells)
	}
	return nil
}
