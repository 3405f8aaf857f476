package expression

import (
	"math"
	"math/rand/v2"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

const testGenes, testGroups = 600, 4

// groupedMatrix expresses each gene in the samples of its group. Every third gene is a lncRNA.
func groupedMatrix(samples int, seed uint64, keep func(gene int) bool) (*Matrix, []naming.Kind) {
	random, m, kinds := rand.New(rand.NewPCG(seed, 0)), &Matrix{Samples: make([]string, samples)}, make([]naming.Kind, testGenes)
	for gene := range testGenes {
		if gene%3 == 0 {
			kinds[gene] = naming.LncRNA
		}
		if !keep(gene) {
			continue
		}
		m.Nodes = append(m.Nodes, naming.Node(gene))
		for sample := range samples {
			value := math.Exp(0.3 * random.NormFloat64())
			if sample%testGroups == gene%testGroups {
				value *= 50
			}
			m.Values = append(m.Values, float32(value))
		}
	}
	return m, kinds
}

func everyGene(int) bool { return true }

func TestALncRNALiesAmongTheProteinsOfItsGroup(t *testing.T) {
	narrow, kinds := groupedMatrix(8, 1, everyGene)
	wide, _ := groupedMatrix(3000, 2, everyGene)
	some, _ := groupedMatrix(40, 3, func(gene int) bool { return gene%3 > 0 || gene < 30 })
	others, _ := groupedMatrix(12, 4, func(gene int) bool { return gene%3 > 0 || gene >= 30 })
	for name, matrices := range map[string][]*Matrix{"narrow": {narrow}, "wide": {wide}, "no lncRNA in both": {some, others}} {
		shape := (&gathered{kinds: kinds, matrices: matrices}).Features()[0].Vectors
		if shape.Cols > 32 {
			t.Errorf("%s: the shape has %d columns", name, shape.Cols)
		}
		for lncRNA := 0; lncRNA < testGenes; lncRNA += 3 {
			var closeness [testGroups]float32
			for protein := 1; protein < testGenes; protein += 3 {
				closeness[protein%testGroups] += kernel.Dot(shape.Row(lncRNA), shape.Row(protein))
			}
			for group, sum := range closeness {
				if (sum > 0) != (group == lncRNA%testGroups) {
					t.Fatalf("%s: lncRNA %d is this close to the groups: %v", name, lncRNA, closeness)
				}
			}
		}
	}
}

func TestAMissingProfileIsImputedFromTheOtherMatrices(t *testing.T) {
	first, kinds := groupedMatrix(16, 1, everyGene)
	whole, _ := groupedMatrix(24, 2, everyGene)
	partial, _ := groupedMatrix(24, 2, func(gene int) bool { return gene%3 > 0 || gene == 0 })
	a, _ := first.summarize(kinds)
	b, _ := partial.summarize(kinds)
	truth, _ := whole.summarize(kinds)
	impute([]summary{a, b}, a.genes, onlyProteins(a.genes, kinds))
	for lncRNA := 3; lncRNA < testGenes; lncRNA += 3 {
		got, want := b.Row(lncRNA)[:b.shapeColumns()], truth.Row(lncRNA)[:b.shapeColumns()]
		if share := kernel.Dot(got, want) / kernel.Dot(want, want); share < 0.8 || share > 1.2 {
			t.Fatalf("the imputed shape of gene %d holds %.2f of the true one", lncRNA, share)
		}
	}
}
