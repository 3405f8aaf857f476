package expression

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rnago/internal/data/naming"
	"rnago/internal/evidence"
	"rnago/internal/numeric/kernel"
)

// Features implements [evidence.Describer]. It describes each protein and lncRNA by the shape of its
// profiles, their level and their spread, on a log scale. All matrices share one set of principal
// components, so a further matrix adds only two features: how its level and spread differ from the others'.
func (g *gathered) Features() []evidence.Features {
	const components = 32
	var tables []summary
	for _, m := range g.matrices {
		if s, ok := m.summarize(g.kinds); ok {
			tables = append(tables, s)
		}
	}
	if len(tables) == 0 {
		return nil
	}
	var genes []naming.Node
	var width int
	for _, t := range tables {
		genes, width = append(genes, t.genes...), width+t.shapeColumns()
	}
	slices.Sort(genes)
	genes = slices.Compact(genes)
	proteins := onlyProteins(genes, g.kinds)
	impute(tables, genes, proteins)

	nodes, share := len(g.kinds), 1/float32(len(tables))
	shape, level, spread := kernel.NewMatrix(nodes, width), kernel.NewMatrix(nodes, 1), kernel.NewMatrix(nodes, 1)
	differences := kernel.NewMatrix(nodes, 2*len(tables))
	for _, gene := range genes {
		rest, own := shape.Row(int(gene)), differences.Row(int(gene))
		for i, t := range tables {
			row := t.Row(int(gene))
			rest = rest[copy(rest, row[:t.shapeColumns()]):]
			copy(own[2*i:], row[t.shapeColumns():])
			level.Data[gene] += share * own[2*i]
			spread.Data[gene] += share * own[2*i+1]
		}
		for i := range tables {
			own[2*i] -= level.Data[gene]
			own[2*i+1] -= spread.Data[gene]
		}
	}
	evidence.Standardize(shape, genes, proteins)
	// Halfway to white, so that a few tissues do not decide alone.
	shape = principalComponents(shape, proteins, components).project(shape, -0.25)
	features := []evidence.Features{{Vectors: shape, Weight: 1}, {Vectors: level, Weight: 0.55}, {Vectors: spread, Weight: 0.5}}
	if len(tables) > 1 {
		features = append(features, evidence.Features{Vectors: differences, Weight: 0.35})
	}
	for _, f := range features {
		evidence.Standardize(f.Vectors, genes, proteins)
	}
	return features
}

// A summary has a row for each node: the shape of its profile in one matrix, then
// its level and its spread, all standardised on the proteins. The rows of other nodes than genes are zero.
type summary struct {
	kernel.Matrix
	genes []naming.Node // ascending
}

func (s summary) shapeColumns() int { return s.Cols - 2 }

// summarize fails unless the matrix has both proteins and lncRNAs.
func (m *Matrix) summarize(kinds []naming.Kind) (s summary, ok bool) {
	const (
		// Below this value, in TPM or the like, expression counts as noise.
		noise = 0.2
		// Fewer proteins cannot serve as the reference.
		minProteins = 10
		// More samples are added up with random signs into so many columns (a count sketch), which keeps
		// the angles between profiles. Of those the shape keeps so many principal components.
		maxColumns, components = 512, 64
	)
	var rows []int
	for i, node := range m.Nodes {
		if profile := m.Row(i); kinds[node] != naming.MiRNA && slices.Min(profile) != slices.Max(profile) {
			s.genes, rows = append(s.genes, node), append(rows, i)
		}
	}
	proteins := onlyProteins(s.genes, kinds)
	if len(proteins) < minProteins || len(proteins) == len(s.genes) {
		return s, false
	}
	logs, signs, random := make([]float64, len(m.Samples)), slices.Repeat([]float64{1}, len(m.Samples)), rand.New(rand.NewPCG(1, 0))
	for j := 0; j < len(signs) && len(signs) > maxColumns; j++ {
		signs[j] -= float64(2 * random.IntN(2))
	}
	shape, level, spread := kernel.NewMatrix(len(kinds), min(len(logs), maxColumns)), kernel.NewMatrix(len(kinds), 1), kernel.NewMatrix(len(kinds), 1)
	for k, gene := range s.genes {
		for j, value := range m.Row(rows[k]) {
			logs[j] = math.Asinh(float64(value) / noise)
		}
		mean, deviation := stat.PopMeanStdDev(logs, nil)
		row := shape.Row(int(gene))
		for j, value := range logs {
			row[j%maxColumns] += float32(signs[j] * (value - mean))
		}
		kernel.Normalize(row)
		level.Data[gene], spread.Data[gene] = float32(mean), float32(deviation)
	}
	for _, block := range []kernel.Matrix{shape, level, spread} {
		evidence.Standardize(block, s.genes, proteins)
	}
	if shape.Cols > components {
		shape = principalComponents(shape, proteins, components).project(shape, 0)
	}
	// A matrix of more samples counts for more.
	kernel.Scale(float32(math.Sqrt(2*float64(shape.Cols)/components)), shape.Data)
	s.Matrix = sideBySide(shape, level, spread)
	return s, true
}

func onlyProteins(genes []naming.Node, kinds []naming.Kind) []naming.Node {
	return slices.DeleteFunc(slices.Clone(genes), func(gene naming.Node) bool { return kinds[gene] != naming.Protein })
}

func sideBySide(blocks ...kernel.Matrix) kernel.Matrix {
	var width int
	for _, b := range blocks {
		width += b.Cols
	}
	joined := kernel.NewMatrix(blocks[0].Rows, width)
	for i := range joined.Rows {
		rest := joined.Row(i)
		for _, b := range blocks {
			rest = rest[copy(rest, b.Row(i)):]
		}
	}
	return joined
}
