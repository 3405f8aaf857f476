package expression

import (
	"context"
	"errors"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
	"rnago/internal/numeric/kernel"
)

// maxOwnValues is nine times 60,000 genes by 500 samples, and takes 1 GiB.
const maxOwnValues = 1 << 28

// An Own matrix is a user's, read where it lies and with no model at hand, so its genes go by their rows.
type Own struct {
	*Samples
	Counts bool // the values were counts, and are now counts per million
	values kernel.Matrix
}

// ReadOwn reads a table whose header has been read, as training would. It passes each row that it keeps to kept.
func ReadOwn(t *table.Reader, id int, kept func(table.Row)) (*Own, error) {
	samples, err := FindSamples(t, id)
	if err != nil {
		return nil, err
	}
	var profiles [][]float32
	profile := make([]float32, len(samples.Names))
	for row, err := range t.Rows() {
		if err == nil {
			err = samples.Read(profile, row)
		}
		if err != nil {
			return nil, err
		} else if len(profiles)*len(profile) > maxOwnValues {
			return nil, t.Errorf(row.Line, "the matrix has more than %d values", maxOwnValues)
		}
		if _, ok := fillGaps(profile); ok && !source.IsPARCopy(row.Cell(id)) {
			profiles = append(profiles, slices.Clone(profile))
			kept(row)
		}
	}
	own := &Own{Samples: samples, values: kernel.AsMatrix(len(profiles), len(profile), slices.Concat(profiles...))}
	if scales := CountScales(own.values); scales != nil {
		own.Counts = true
		Rescale(own.values.Data, scales)
	}
	return own, nil
}

// Coexpressed are the proteins that are expressed like a gene.
type Coexpressed struct {
	Proteins    []int // indexes among those given, the best correlated first
	Reliability float32
}

// Correlate finds the proteins that are expressed like each gene. Both are given by their rows, which are averaged.
func (o *Own) Correlate(ctx context.Context, genes, proteins [][]int) ([]Coexpressed, error) {
	m, owner := &Matrix{Samples: o.Names, Values: make([]float32, 0, len(proteins)*len(o.Names))}, map[int]naming.Node{}
	for i, rows := range proteins {
		m.Nodes, m.Values = append(m.Nodes, naming.Node(i)), append(m.Values, o.mean(rows)...)
		for _, row := range rows {
			owner[row] = naming.Node(i)
		}
	}
	tables := newGeneTables([]*Matrix{m}, slices.Repeat([]naming.Kind{naming.Protein}, len(proteins)))
	if len(tables.proteins) == 0 {
		return nil, errors.New("no protein-coding gene reaches 1 in any sample; give counts, TPM or FPKM")
	}
	probes := make([]probe, len(genes))
	for i, rows := range genes {
		self, isProtein := owner[rows[0]]
		if !isProtein {
			self = naming.Node(len(proteins))
		}
		probes[i] = tables.probe(self, func(*Matrix) []float32 { return o.mean(rows) })
	}
	associations, err := findSimilar(ctx, probes, tables.proteins, tables.shapes)
	found := make([]Coexpressed, len(associations))
	for i, a := range associations {
		found[i].Reliability = min(a.Reliability, 1)
		for _, p := range a.Proteins {
			found[i].Proteins = append(found[i].Proteins, int(p.Node))
		}
	}
	return found, err
}

func (o *Own) mean(rows []int) []float32 {
	mean := make([]float32, o.values.Cols)
	for _, row := range rows {
		for sample, value := range o.values.Row(row) {
			mean[sample] += value / float32(len(rows))
		}
	}
	return mean
}
