package synthetic

import (
	"fmt"
	"math"
)

func (g generator) proteinLinks() {
	g.printf("protein1 protein2 combined_score\n")
	for i := range g.ProteinEdges {
		a := i % g.Proteins
		b := g.member(g.module(a), g.Proteins)
		if i/g.Proteins > g.Proteins/g.Modules { // the module has no more pairs to give
			b = g.random.IntN(g.Proteins)
		}
		score := 150 + g.random.IntN(450)
		if g.module(a) == g.module(b) {
			score += 400
		}
		g.printf("%s %s %d\n", Protein(a), Protein(b), score)
	}
}

// connected draws one of the RNAs that have edges. Each comes once first; then the lower are likelier.
func (g generator) connected(draw, rnas int) int {
	if rnas -= Isolated; draw < rnas {
		return draw
	}
	u := g.random.Float64()
	return int(u * (1 + u) / 2 * float64(rnas))
}

func (g generator) targets() {
	g.printf("miRNA\tTarget Gene\tSupport Type\n")
	for i := range g.Targets {
		miRNA := g.connected(i, g.MiRNAs)
		target, support := g.member(g.module(miRNA/2), g.Proteins), " (Weak)"
		if g.module(target) == g.module(miRNA/2) && g.random.IntN(6) == 0 {
			support = ""
		}
		g.printf("%s\t%s\tFunctional MTI%s\n", MiRNA(miRNA), Protein(target), support)
	}
}

func (g generator) lncRNAPartners() {
	g.printf("lncRNA\tpartner\n")
	for i := range g.LncRNAProteinEdges {
		lncRNA := g.connected(i, g.LncRNAs)
		g.printf("%s\t%s\n", LncRNA(lncRNA), Protein(g.member(g.module(lncRNA), g.Proteins)))
	}
	for i := range g.LncRNAMiRNAEdges {
		lncRNA := g.connected(i, g.LncRNAs)
		precursor := g.member(g.module(lncRNA), (g.MiRNAs-Isolated)/2)
		g.printf("%s\t%s\n", LncRNA(lncRNA), MiRNA(2*precursor+g.random.IntN(2)))
	}
}

// profiles writes a header after lead, and returns a function that writes a row with a module's pattern and noise.
func (g generator) profiles(lead, separator string) func(names string, module int) {
	g.printf("%s", lead)
	for sample := range g.Samples {
		g.printf("%ssample %d", separator, sample+1)
	}
	g.printf("\n")
	patterns := make([]float64, g.Modules*g.Samples)
	for i := range patterns {
		patterns[i] = g.random.NormFloat64()
	}
	return func(names string, module int) {
		g.printf("%s", names)
		for _, level := range patterns[module*g.Samples:][:g.Samples] {
			g.printf("%s%.2f", separator, math.Exp(2+level+0.6*g.random.NormFloat64()))
		}
		g.printf("\n")
	}
}

func (g generator) miRNAExpression() {
	row := g.profiles("Mature miRNA ID,Precursor miRNA ID", ",")
	for i := range g.MiRNAs - Isolated {
		row(fmt.Sprintf("%s,hsa-mir-%d", MiRNA(i), i/2+1), g.module(i/2))
	}
}

func (g generator) geneExpression() {
	row := g.profiles("gene_id", "\t")
	for i := range g.Proteins {
		row(proteinGene(i), g.module(i))
	}
	for i := range g.LncRNAs - Isolated {
		row(lncRNAGene(i), g.module(i))
	}
}
