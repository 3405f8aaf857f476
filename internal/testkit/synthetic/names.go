package synthetic

import "fmt"

// Protein returns the name of the protein with that index, from 0.
func Protein(i int) string { return fmt.Sprint("PROT", i+1) }

// LncRNA returns the name of the lncRNA with that index, from 0.
func LncRNA(i int) string {
	if !hasSymbol(i) {
		return lncRNAGene(i)
	}
	return fmt.Sprint("LNC", i+1)
}

// MiRNA returns the name of the mature miRNA with that index, from 0.
func MiRNA(i int) string { return fmt.Sprintf("hsa-miR-%d-%dp", i/2+1, 5-i%2*2) }

func hasSymbol(lncRNA int) bool   { return lncRNA%10 != 9 }
func proteinGene(i int) string    { return fmt.Sprintf("ENSG%011d", i+1) }
func lncRNAGene(i int) string     { return fmt.Sprintf("ENSG%011d", 1_000_001+i) }
func uniProt(i int) string        { return fmt.Sprintf("P%05d", i+1) }
func lncRNASequence(i int) string { return fmt.Sprintf("URS%010X", 0x1000001+i) }
func miRNASequence(i int) string  { return fmt.Sprintf("URS%010X", i+1) }

func (g generator) precursors() int { return (g.MiRNAs + 1) / 2 }

func (g generator) hgnc() {
	g.printf("hgnc_id\tsymbol\tlocus_type\talias_symbol\tentrez_id\tensembl_gene_id\tuniprot_ids\tmirbase\trna_central_id\n")
	for i := range g.Proteins {
		g.printf("HGNC:%d\t%s\tgene with protein product\tP%[1]dALIAS\t%[1]d\t%[3]s\t%s\t\t\n", i+1, Protein(i), proteinGene(i), uniProt(i))
	}
	for i := range g.LncRNAs {
		if hasSymbol(i) {
			g.printf("HGNC:%d\t%s\tRNA, long non-coding\tL%dALIAS\t%[1]d\t%[4]s\t\t\t%s\n", 1_000_001+i, LncRNA(i), i+1, lncRNAGene(i), lncRNASequence(i))
		}
	}
	for i := range g.precursors() {
		g.printf("HGNC:%d\tMIR%d\tRNA, micro\t\t%[1]d\tENSG%011[1]d\t\tMI%07[2]d\t\n", 2_000_001+i, i+1)
	}
}

func (g generator) ensembl() {
	g.printf("ensgene\tsymbol\tbiotype\n")
	for i := range g.LncRNAs {
		g.printf("%s\t%s\tlncRNA\n", lncRNAGene(i), LncRNA(i))
	}
}

func (g generator) miRBase() {
	const feature = "chr1\t.\t%s\t1\t22\t.\t+\t.\t"
	g.printf("##gff-version 3\n")
	for i := range g.MiRNAs {
		if i%2 == 0 {
			g.printf(feature+"ID=MI%07d;Name=hsa-mir-%[2]d\n", "miRNA_primary_transcript", i/2+1)
		}
		g.printf(feature+"ID=MIMAT%07d;Name=%s;Derives_from=MI%07d\n", "miRNA", i+1, MiRNA(i), i/2+1)
	}
}

func (g generator) aliases() {
	for i := 0; i < g.MiRNAs; i += 2 {
		g.printf("MIMAT%07d\thsa-miR-%d;%s;\n", i+1, i/2+1, MiRNA(i))
	}
	g.printf("MIMAT0999999\thsa-miR-99999;\n")
}

// families pairs each module's first two precursors.
func (g generator) families() {
	for module := range g.Modules {
		g.printf("AC   MIPF%07d\nID   mir-%[1]d\n", module+1)
		for i := module; i < min(2*g.Modules, g.precursors()); i += g.Modules {
			g.printf("MI   MI%07d  hsa-mir-%[1]d\n", i+1)
		}
		g.printf("//\n")
	}
}
