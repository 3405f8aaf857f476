package expression

import (
	"context"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// Similar is how many of the best-correlated proteins an RNA is associated with.
const Similar = 200

// GeneNoise is the level, in TPM or the like, at which a gene's profile is half believed.
const GeneNoise = 0.5

func isFaint(peak, noise float32) bool { return peak < 2*noise }

// Shape writes a profile's cube roots, centred and of unit length, so that the dot product of two shapes is a
// correlation that neither one tissue nor the noise near zero decides. It may overwrite the profile.
// It returns the peak, and the specificity: from 0 for a flat profile to nearly 1 for a single sample.
func Shape(shape, profile []float32) (peak, specificity float32) {
	const offset = 0.05
	peak = slices.Max(profile)
	var roots float64
	for i, v := range profile {
		v := float64(max(v, 0))
		roots, shape[i] = roots+math.Sqrt(v), float32(math.Cbrt(v+offset))
	}
	if peak <= 0 || slices.Min(shape) == slices.Max(shape) {
		clear(shape)
		return max(peak, 0), 0
	}
	var mean float32
	for _, v := range shape {
		mean += v / float32(len(shape))
	}
	for i := range shape {
		shape[i] -= mean
	}
	kernel.Normalize(shape)
	return peak, 1 - float32(roots/float64(len(shape))/math.Sqrt(float64(peak)))
}

// Closest returns the candidates, which it sorts, as nodes with the best correlated first.
// The agreement is the mean correlation of the best 50.
func Closest(candidates []kernel.Ranked, nodes []naming.Node) (closest []naming.Node, agreement float32) {
	const best = 50
	slices.Sort(candidates)
	for _, c := range slices.Backward(candidates) {
		if closest = append(closest, nodes[c.Position()]); len(closest) <= best {
			agreement += c.Value() / float32(min(best, len(candidates)))
		}
	}
	return closest, agreement
}

// A probe is a profile in search of the proteins that are expressed like it.
type probe struct {
	shape       []float32   // as wide as the proteins', scaled so that a dot product is a correlation
	gene        naming.Node // whose profile it is; never among the proteins found
	reliability float32     // before the agreement of the proteins found
}

// findSimilar returns an association for each probe. The shapes have a row for each of the proteins.
func findSimilar(ctx context.Context, probes []probe, proteins []naming.Node, shapes kernel.Matrix) ([]support.Association, error) {
	found := make([]support.Association, len(probes))
	return found, parallel.BlockWorkers(ctx, len(probes), tileRows, func() func(lo, hi int) {
		queries, tile := kernel.NewMatrix(tileRows, shapes.Cols), kernel.NewMatrix(tileRows, tileCols)
		var best [tileRows]*kernel.Largest
		for i := range best {
			best[i] = kernel.NewLargest(Similar, roundingNoise)
		}
		return func(lo, hi int) {
			for i, p := range probes[lo:hi] {
				copy(queries.Row(i), p.shape)
			}
			for col := 0; col < len(proteins); col += tileCols {
				these := proteins[col:min(col+tileCols, len(proteins))]
				correlations := tile.Block(0, 0, hi-lo, len(these))
				kernel.MulNT(correlations, queries.Slice(0, hi-lo), shapes.Slice(col, col+len(these)))
				for i, p := range probes[lo:hi] {
					if self, ok := slices.BinarySearch(these, p.gene); ok {
						correlations.Row(i)[self] = 0
					}
					best[i].Add(col, correlations.Row(i))
				}
			}
			for i, p := range probes[lo:hi] {
				closest, agreement := Closest(best[i].Take(), proteins)
				found[lo+i] = support.Association{Kind: support.Coexpression, Reliability: p.reliability * agreement, Proteins: support.Ranked(closest)}
			}
		}
	})
}

// geneTables are the matrices that have proteins, side by side. A correlation is the weighted mean of theirs.
type geneTables struct {
	matrices []*Matrix
	proteins []naming.Node
	shapes   kernel.Matrix
}

// newGeneTables leaves out the proteins that are faint in every table. Their profiles are noise, by
// which the hundreds of olfactory receptors would resemble any faint lncRNA.
func newGeneTables(all []*Matrix, kinds []naming.Kind) *geneTables {
	t, width := new(geneTables), 0
	isProtein := func(n naming.Node) bool { return kinds[n] == naming.Protein }
	for _, m := range all {
		if !slices.ContainsFunc(m.Nodes, isProtein) {
			continue
		}
		t.matrices, width = append(t.matrices, m), width+len(m.Samples)
		for i, node := range m.Nodes {
			if isProtein(node) && !isFaint(slices.Max(m.Row(i)), GeneNoise) {
				t.proteins = append(t.proteins, node)
			}
		}
	}
	slices.Sort(t.proteins)
	t.proteins = slices.Compact(t.proteins)
	t.shapes = kernel.NewMatrix(len(t.proteins), width)
	for i, node := range t.proteins {
		row := t.shapes.Row(i)
		for _, m := range t.matrices {
			if profile := m.of(node); profile != nil {
				Shape(row[:len(profile)], profile)
			}
			row = row[len(m.Samples):]
		}
	}
	return t
}

// probeOf returns the probe of a gene's own rows.
func (t *geneTables) probeOf(gene naming.Node) probe {
	return t.probe(gene, func(m *Matrix) []float32 { return m.of(gene) })
}

// probe joins the profiles that row finds for a gene. A table counts by its samples, up to 32, and by how far the gene rises above noise in it.
func (t *geneTables) probe(gene naming.Node, row func(*Matrix) []float32) probe {
	const fullSamples = 32
	p := probe{shape: make([]float32, t.shapes.Cols), gene: gene}
	var total, specificity float32
	rest := p.shape
	for _, m := range t.matrices {
		if profile := row(m); profile != nil {
			peak, specific := Shape(rest[:len(profile)], profile)
			weight := min(1, float32(len(profile))/fullSamples) * peak / (peak + GeneNoise)
			kernel.Scale(weight, rest[:len(profile)])
			total, specificity = total+weight, specificity+weight*specific
		}
		rest = rest[len(m.Samples):]
	}
	if total > 0 {
		kernel.Scale(1/total, p.shape)
		p.reliability = specificity / max(total, 1)
	}
	return p
}
