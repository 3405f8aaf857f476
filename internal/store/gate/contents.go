package gate

import (
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// compareContents compares what the two models hold. It needs no record of their sources.
func (p Policy) compareContents(current, candidate *model.Model) Table {
	before, now := current.Info, candidate.Info
	table := Table{
		countRow("it", "miRNAs", before.MiRNAs, now.MiRNAs, p.RNALoss),
		countRow("it", "lncRNAs", before.LncRNAs, now.LncRNAs, p.RNALoss),
		countRow("it", "terms", before.Terms, now.Terms, p.Loss),
	}
	if before.HasTables && !now.HasTables {
		lost := Row{Measure: "source tables", Before: "yes", After: "no", Fault: "it lacks the source tables that the current model has, as the starter does"}
		table = append(Table{lost}, table...)
	}
	after := count(candidate)
	for i, t := range count(current) {
		row := countRow("it", t.things, t.count, after[i].count, p.Loss)
		row.minor = true
		table = append(table, row)
	}
	return table
}

type tally struct {
	things string
	count  int
}

// count returns the same tallies, in the same order, for every model.
func count(m *model.Model) (tallies []tally) {
	terms := map[string]int{}
	for _, term := range m.Terms().Terms() {
		terms[m.Ontology.AspectName(m.Ontology.Aspect(term))]++
	}
	for _, aspect := range labels.Aspects {
		name := m.Ontology.AspectName(aspect)
		tallies = append(tallies, tally{name + " terms", terms[name]})
	}
	for _, kind := range []naming.Kind{naming.Protein, naming.MiRNA, naming.LncRNA} {
		nodes, families := m.OfKind(kind), map[int]bool{}
		var sum model.Evidence
		var annotated, annotations, listed int
		for _, node := range nodes {
			e := m.Evidence(node)
			sum.Proteins, sum.StrongProteins, sum.RNAs = sum.Proteins+e.Proteins, sum.StrongProteins+e.StrongProteins, sum.RNAs+e.RNAs
			// The number of such edges is a setting, so count the nodes that have any.
			sum.Coexpressed, sum.Other = sum.Coexpressed+min(e.Coexpressed, 1), sum.Other+min(e.Other, 1)
			terms := distinctTerms(m.Curated(node))
			annotated, annotations = annotated+min(terms, 1), annotations+terms
			if m.HasSupport() {
				summaries := model.SupportSummaries.Must(m)
				listed += min(summaries.Offset(int(node)+1)-summaries.Offset(int(node)), 1)
			}
			families[m.Names.Family(node)] = true
		}
		name := kind.String()
		if kind == naming.Protein { // each edge once; those to RNAs count for the RNA
			sum = model.Evidence{Proteins: sum.Proteins / 2, StrongProteins: sum.StrongProteins / 2}
		}
		tallies = append(tallies,
			tally{"annotated " + name + "s", annotated},
			tally{name + " labels", annotations},
			tally{name + "-protein edges", sum.Proteins},
			tally{"strong " + name + "-protein edges", sum.StrongProteins},
			tally{name + "-RNA edges", sum.RNAs},
			tally{name + "s with co-expression", sum.Coexpressed},
			tally{name + "s with other evidence", sum.Other},
			tally{name + "s with a supported term", listed},
			tally{"links within " + name + " families", len(nodes) - len(families)})
	}
	return tallies
}

// distinctTerms counts the terms of one node's annotations, which a source may list once for each reference.
func distinctTerms(sorted []labels.Annotation) (n int) {
	for i, a := range sorted {
		if i == 0 || a.Term != sorted[i-1].Term {
			n++
		}
	}
	return n
}
