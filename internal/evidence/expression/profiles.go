package expression

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
	"rnago/internal/numeric/kernel"
)

// Why rows of a matrix are dropped.
const (
	OtherSequence source.Reason = "RNAcentral id of no known miRNA or lncRNA"
	BadValues     source.Reason = "infinite values, or half of them missing"
)

// A profile is one row of an expression table.
type profile struct {
	nodes   []naming.Node // several for the arms of a hairpin, or for miRNAs whose reads cannot be told apart
	hairpin bool          // the row is a miRNA gene's
	label   string
	values  []float32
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
		nodes, hairpin, why := resolveRow(f, id)
		if why != source.Used {
			return why, nil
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
			f.Record(f.Names.Accession(nodes[0]), samples.Names[sample])
		}
		profiles = append(profiles, profile{nodes, hairpin, strings.Clone(row.Cell(layout.part)), values})
		return source.Used, nil
	})
	if err != nil {
		return err
	}
	if filled > 0 {
		f.Note("%d missing values were set to their row's mean", filled)
	}
	profiles = source.Unique(f, profiles)
	tissues, err := tissuesOf(f, samples.Names)
	if err != nil {
		return err
	}
	m := &Matrix{Name: filepath.Base(f.Path), Samples: samples.Names, Tissues: tissues}
	m.Hairpins = new(*m)
	m.Hairpins.average(profiles, true)
	m.average(profiles, false)
	if scales := CountScales(kernel.AsMatrix(len(m.Nodes), len(m.Samples), m.Values)); scales != nil {
		f.Note("the values are counts, and were normalised to counts per million")
		Rescale(m.Values, scales)
		Rescale(m.Hairpins.Values, scales)
	}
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

// resolveRow returns the nodes that a row stands for, and whether it stands for their gene.
func resolveRow(f *source.File, id string) (nodes []naming.Node, hairpin bool, why source.Reason) {
	if strings.HasPrefix(id, "hsa-") && strings.Contains(id, "/") {
		for _, name := range splitMiRNAs(id) {
			if r := f.Resolve(name); r.Why == source.Used {
				nodes = append(nodes, r.Node)
			}
		}
		if len(nodes) > 0 {
			return nodes, false, source.Used
		}
	}
	switch r := f.Resolve(id); {
	case r.Why == source.MiRNAGene:
		match, _ := f.Names.ResolveRecord(id)
		return match.Nodes, true, source.Used
	case r.Why == source.UnknownName && strings.HasPrefix(id, "URS"): // small-RNA tables are mostly piRNAs
		return nil, false, OtherSequence
	default:
		return []naming.Node{r.Node}, false, r.Why
	}
}

// splitMiRNAs spells out the names that miRge joins, as in hsa-miR-17-5p/106a-5p and hsa-miR-320a/b.
func splitMiRNAs(id string) []string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	names := strings.Split(id, "/")
	for i, rest := range names[1:] {
		switch {
		case strings.HasPrefix(rest, "hsa-"):
		case strings.Trim(rest, letters) == "":
			names[i+1] = strings.TrimRight(names[0], letters) + rest
		default:
			names[i+1] = names[0][:min(len("hsa-miR-"), len(names[0]))] + rest
		}
	}
	return names
}

func (a profile) FirstNode() naming.Node { return a.nodes[0] }
func (a profile) Fold(profile) profile   { return a }

func (a profile) Compare(b profile) int {
	return cmp.Or(slices.Compare(a.nodes, b.nodes), strings.Compare(a.label, b.label), slices.Compare(a.values, b.values))
}

// average gives each node one row, from the profiles of hairpins or from the others.
func (m *Matrix) average(profiles []profile, hairpins bool) {
	rows := map[naming.Node][][]float32{}
	for _, p := range profiles {
		if p.hairpin == hairpins {
			for _, node := range p.nodes {
				rows[node] = append(rows[node], p.values)
			}
		}
	}
	m.Nodes, m.Values = slices.Sorted(maps.Keys(rows)), make([]float32, 0, len(rows)*len(m.Samples))
	for _, node := range m.Nodes {
		own := rows[node]
		for sample := range m.Samples {
			sum := 0.0
			for _, values := range own {
				sum += float64(values[sample])
			}
			m.Values = append(m.Values, float32(sum/float64(len(own))))
		}
	}
}
