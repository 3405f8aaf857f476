package expression

import (
	"cmp"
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

// A profile is one row of an expression table.
type profile struct {
	node   naming.Node
	label  string
	values []float32
}

func readProfiles(f *source.File, layout matrixLayout) error {
	samples, err := FindSamples(f.Table, layout.id)
	if err != nil {
		return err
	}
	if samples.blankIsZero = samples.blankIsZero || layout.blankIsZero; samples.PassedOver != nil {
		f.Note("columns not taken as samples: %.300q", strings.Join(samples.PassedOver, ", "))
	}
	var profiles []profile
	filled := 0
	err = f.Each(func(row table.Row) (source.Reason, error) {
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
		values := make([]float32, len(samples.Names))
		if err := samples.Read(values, row); err != nil {
			return source.Used, err
		}
		missing, ok := fillGaps(values)
		if !ok {
			return BadValues, nil
		}
		filled += missing
		if sample, ok := peak(values); ok {
			f.Record(f.Names.Accession(r.Node), samples.Names[sample])
		}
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
	m := &Matrix{Name: filepath.Base(f.Path), Samples: samples.Names}
	m.average(profiles)
	f.Add(m)
	return nil
}

// peak returns the sample with the highest value, and whether that is over twice the next, so that a new release will agree.
func peak(values []float32) (sample int, ok bool) {
	var next float32
	sample = slices.Index(values, slices.Max(values))
	for i, value := range values {
		if i != sample {
			next = max(next, value)
		}
	}
	return sample, values[sample] > 2*next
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
