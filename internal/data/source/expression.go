package source

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// minSamples is the fewest for which a correlation says anything.
const minSamples = 3

// A profile is one row of an expression table.
type profile struct {
	node   naming.Node
	label  string
	values []float32
}

func (j *job) readProfiles(layout matrixLayout) error {
	columns, samples := j.sampleColumns(layout.id)
	if len(columns) < minSamples {
		return fmt.Errorf("%s: %d columns hold numbers, and co-expression needs at least %d samples", j.File, len(columns), minSamples)
	}
	var profiles []profile
	filled := 0
	err := j.each(func(row table.Row) (Reason, error) {
		id := row.Cell(layout.id)
		if isPARCopy(id) {
			return PARCopy, nil
		}
		r := j.resolve(id)
		if r.why == UnknownName && strings.HasPrefix(id, "URS") { // small-RNA tables are mostly piRNAs
			return OtherSequence, nil
		} else if r.why != used {
			return r.why, nil
		}
		values, err := j.numbers(row, columns, layout.blankIsZero)
		if err != nil {
			return used, err
		}
		missing, ok := fillGaps(values)
		if !ok {
			return BadValues, nil
		}
		filled += missing
		profiles = append(profiles, profile{r.node, strings.Clone(row.Cell(layout.part)), values})
		return used, nil
	})
	if err != nil {
		return err
	}
	if filled > 0 {
		j.note("%d missing values were set to their row's mean", filled)
	}
	profiles = sortUnique(profiles, j.names.Len())
	j.countRepeats(len(profiles))
	j.expression = &Expression{Name: filepath.Base(j.File), Samples: samples}
	j.expression.average(profiles)
	return nil
}

func (j *job) numbers(row table.Row, columns []int, blankIsZero bool) ([]float32, error) {
	values := make([]float32, len(columns))
	for i, column := range columns {
		if blankIsZero && row.Cell(column) == "" {
			continue
		}
		value, err := j.table.Number(row, column)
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

func (a profile) firstNode() naming.Node { return a.node }
func (a profile) fold(profile) profile   { return a }

func (a profile) compare(b profile) int {
	if a.node != b.node {
		return cmp.Compare(a.node, b.node)
	}
	return cmp.Or(strings.Compare(a.label, b.label), slices.Compare(a.values, b.values))
}

// average gives each node of the sorted profiles one row.
func (e *Expression) average(profiles []profile) {
	e.Values = make([]float32, 0, len(profiles)*len(e.Samples))
	for len(profiles) > 0 {
		count := 1
		for count < len(profiles) && profiles[count].node == profiles[0].node {
			count++
		}
		for sample := range e.Samples {
			sum := 0.0
			for _, p := range profiles[:count] {
				sum += float64(p.values[sample])
			}
			e.Values = append(e.Values, float32(sum/float64(count)))
		}
		e.Nodes, profiles = append(e.Nodes, profiles[0].node), profiles[count:]
	}
}
