package expression

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

// Why rows of a matrix are dropped.
const (
	OtherSequence source.Reason = "RNAcentral id of no known miRNA or lncRNA"
	BadValues     source.Reason = "infinite values, or half of them missing"
)

// minSamples is the fewest for which a correlation says anything.
const minSamples = 3

// A profile is one row of an expression table.
type profile struct {
	node   naming.Node
	label  string
	values []float32
}

func readProfiles(f *source.File, layout matrixLayout) error {
	columns, samples := sampleColumns(f, layout.id)
	if len(columns) < minSamples {
		return fmt.Errorf("%s: %d columns hold numbers, and co-expression needs at least %d samples", f.Path, len(columns), minSamples)
	}
	var profiles []profile
	filled := 0
	err := f.Each(func(row table.Row) (source.Reason, error) {
		id := row.Cell(layout.id)
		if source.IsPARCopy(id) {
			return source.PARCopy, nil
		}
		r := f.Resolve(id)
		if r.Why == source.UnknownName && strings.HasPrefix(id, "URS") { // small-RNA tables are mostly piRNAs
			return OtherSequence, nil
		} else if r.Why != source.Used {
			return r.Why, nil
		}
		values, err := numbers(f, row, columns, layout.blankIsZero)
		if err != nil {
			return source.Used, err
		}
		missing, ok := fillGaps(values)
		if !ok {
			return BadValues, nil
		}
		filled += missing
		profiles = append(profiles, profile{r.Node, strings.Clone(row.Cell(layout.part)), values})
		return source.Used, nil
	})
	if err != nil {
		return err
	}
	if filled > 0 {
		f.Note("%d missing values were set to their row's mean", filled)
	}
	profiles = source.Unique(f, profiles)
	m := &Matrix{Name: filepath.Base(f.Path), Samples: samples}
	m.average(profiles)
	f.Add(m)
	return nil
}

func numbers(f *source.File, row table.Row, columns []int, blankIsZero bool) ([]float32, error) {
	values := make([]float32, len(columns))
	for i, column := range columns {
		if blankIsZero && row.Cell(column) == "" {
			continue
		}
		value, err := f.Table.Number(row, column)
		if err != nil {
			return nil, err
		}
		values[i] = float32(value)
	}
	return values, nil
}

// fillGaps sets missing values to the mean of the others, which adds nothing to a covariance.
// It fails if a value is infinite or half are missing.
func fillGaps(values []float32) (missing int, ok bool) {
	sum := 0.0
	for _, value := range values {
		if math.IsNaN(float64(value)) {
			missing++
		} else {
			sum += float64(value)
		}
	}
	mean := sum / float64(len(values)-missing)
	for i, value := range values {
		if math.IsNaN(float64(value)) {
			values[i] = float32(mean)
		}
	}
	return missing, 2*missing < len(values) && !math.IsInf(mean, 0) && !math.IsNaN(mean)
}

func (a profile) FirstNode() naming.Node { return a.node }
func (a profile) Fold(profile) profile   { return a }

func (a profile) Compare(b profile) int {
	if a.node != b.node {
		return cmp.Compare(a.node, b.node)
	}
	return cmp.Or(strings.Compare(a.label, b.label), slices.Compare(a.values, b.values))
}

// average gives each node of the sorted profiles one row.
func (m *Matrix) average(profiles []profile) {
	m.Values = make([]float32, 0, len(profiles)*len(m.Samples))
	for len(profiles) > 0 {
		count := 1
		for count < len(profiles) && profiles[count].node == profiles[0].node {
			count++
		}
		for sample := range m.Samples {
			sum := 0.0
			for _, p := range profiles[:count] {
				sum += float64(p.values[sample])
			}
			m.Values = append(m.Values, float32(sum/float64(count)))
		}
		m.Nodes, profiles = append(m.Nodes, profiles[0].node), profiles[count:]
	}
}
