package synthetic

import "fmt"

// The first terms are the three roots and a broad term below each. The rest are dealt
// out to the modules in rounds; a module's term of one round is below one of an earlier round.
const firstModuleTerm = 6

var (
	roots      = []string{"GO:0008150", "GO:0003674", "GO:0005575"}
	namespaces = []string{"biological_process", "molecular_function", "cellular_component"}
	// rounds repeats; regulation terms regulate the module's first process.
	rounds = []struct {
		aspect           int
		name, regulation string
	}{
		{0, "process", ""}, {1, "activity", ""}, {0, "process", ""}, {0, "negative regulation of process", "negatively_regulates"},
		{2, "complex", ""}, {0, "positive regulation of process", "positively_regulates"}, {0, "process", ""}, {0, "regulation of process", "regulates"},
	}
)

func termID(t int) string {
	if t < len(roots) {
		return roots[t]
	}
	return fmt.Sprintf("GO:%07d", 1_000_000+t)
}

func (g generator) moduleTerm(module, round int) int {
	return firstModuleTerm + round*g.Modules + module
}

func (g generator) ontology() {
	g.printf("format-version: 1.2\ndata-version: releases/2025-01-01\n")
	stanza := func(t, aspect int, name string) {
		g.printf("\n[Term]\nid: %s\nname: %s\nnamespace: %s\n", termID(t), name, namespaces[aspect])
	}
	for aspect, namespace := range namespaces {
		stanza(aspect, aspect, namespace)
		stanza(len(roots)+aspect, aspect, "broad "+namespace)
		g.printf("is_a: %s\n", roots[aspect])
	}
	for t := firstModuleTerm; t < g.Terms; t++ {
		module, round := g.module(t-firstModuleTerm), (t-firstModuleTerm)/g.Modules
		kind, firstProcess := rounds[round%len(rounds)], termID(g.moduleTerm(module, 0))
		stanza(t, kind.aspect, fmt.Sprintf("%s %d.%d", kind.name, module+1, round+1))
		g.printf("alt_id: GO:%07d\n", 2_000_000+t)
		switch {
		case round >= len(rounds):
			g.printf("is_a: %s\n", termID(g.moduleTerm(module, round-len(rounds))))
		case kind.name == "process" && round > 0:
			g.printf("is_a: %s\nrelationship: part_of %s\n", termID(len(roots)), firstProcess)
		case module%2 == 0:
			g.printf("is_a: %s\n", termID(len(roots)+kind.aspect))
		default:
			g.printf("is_a: %s\n", roots[kind.aspect])
		}
		if kind.regulation != "" {
			g.printf("relationship: %s %s\n", kind.regulation, firstProcess)
		}
	}
	g.printf("\n[Term]\nid: GO:3000000\nname: obsolete process\nnamespace: biological_process\nis_obsolete: true\n")
}

// annotate gives a node its module's first process, some more of the module's terms and now and then any term.
func (g generator) annotate(database, id, name, kind string, module int) {
	terms := []int{g.moduleTerm(module, 0)}
	ofModule := (g.Terms - firstModuleTerm - module + g.Modules - 1) / g.Modules
	for range 3 + ofModule/4 {
		terms = append(terms, g.moduleTerm(module, g.random.IntN(ofModule)))
	}
	if g.random.IntN(2) == 0 {
		terms = append(terms, firstModuleTerm+g.random.IntN(g.Terms-firstModuleTerm))
	}
	year := 2015 + g.random.IntN(10)
	for _, t := range terms {
		g.printf("%s\t%s\t%s\t\t%s\tPMID:%d\tIDA\t\tP\tHomo sapiens (human) %[3]s\t\t%[6]s\ttaxon:9606\t%d0615\tTest\t\t\n",
			database, id, name, termID(t), 1+g.random.IntN(100_000), kind, year)
	}
}

func (g generator) proteinAnnotations() {
	g.printf("!gaf-version: 2.1\n")
	for i := range g.Proteins {
		if i%21 != 20 {
			g.annotate("UniProtKB", uniProt(i), Protein(i), "protein", g.module(i))
		}
	}
}

func (g generator) rnaAnnotations() {
	g.printf("!gaf-version: 2.1\n")
	for i := range min(g.AnnotatedMiRNAs, g.MiRNAs) {
		g.annotate("RNAcentral", miRNASequence(i)+"_9606", MiRNA(i), "miRNA", g.module(i/2))
	}
	for i := range min(g.AnnotatedLncRNAs, g.LncRNAs) {
		g.annotate("Ensembl", lncRNAGene(i), LncRNA(i), "lnc_RNA", g.module(i))
	}
}
