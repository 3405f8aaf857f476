package expression

import (
	"context"
	"slices"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/neighbor"
	"rnago/internal/evidence/support"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// matureNoise is the level, in reads per million, at which a mature miRNA's profile is half believed.
const matureNoise = 10

// An associator finds what is expressed like an RNA.
type associator struct {
	names        *naming.Catalog
	genes        *genome.Map
	tables       *geneTables
	panel        *panel
	hairpins     *panel                     // the rows of miRNAs' genes
	withProteins []bool                     // by tissue of the panel
	named        map[string][]support.Value // by tissue
}

// Associate implements [evidence.Associator]. A lncRNA has its own profile. A miRNA has two: that of its
// locus, in the tables of genes, and that of the mature miRNA, in the tissues that those tables have too.
func (g *gathered) Associate(ctx context.Context, subjects []naming.Node) ([][]support.Association, error) {
	a := associator{names: g.data.Names, genes: neighbor.MapOf(g.data), tables: newGeneTables(g.matrices, g.kinds), panel: newPanel(g.matrices)}
	var hairpins []*Matrix
	for _, m := range g.matrices {
		if m.Hairpins != nil {
			hairpins = append(hairpins, m.Hairpins)
		}
	}
	a.hairpins, a.withProteins = newPanel(hairpins), a.measured(naming.Protein)
	a.named = termsNamedAfter(g.data.Ontology, a.panel.tissues)
	shared, shapes := a.sharedTissues()

	hasMiRNAs := slices.Contains(a.measured(naming.MiRNA), true)
	associations := make([][]support.Association, len(subjects))
	var loci, matures search
	for i, node := range subjects {
		isMiRNA, noise := g.kinds[node] == naming.MiRNA, float32(GeneNoise)
		if isMiRNA {
			noise = matureNoise
		}
		own, measured := a.panel.pattern(node, noise)
		if measured {
			associations[i] = a.tissues(own)
		}
		if !isMiRNA {
			loci.add(i, a.tables.probeOf(node), own.phrase())
			continue
		}
		locus, phrase := a.locus(node)
		if hasMiRNAs { // a host says less of a hairpin that is seldom processed, or was never measured
			locus.reliability *= (own.peak + matureNoise/4.0) / (own.peak + matureNoise)
		}
		loci.add(i, locus, phrase)
		matures.add(i, a.mature(node, own.peak, shared), own.phrase())
	}
	if err := loci.run(ctx, associations, a.tables.proteins, a.tables.shapes); err != nil {
		return nil, err
	}
	return associations, matures.run(ctx, associations, a.tables.proteins, shapes)
}

// A search is a batch of probes, each for one of the subjects.
type search struct {
	subjects []int
	probes   []probe
	phrases  []string
}

func (s *search) add(subject int, p probe, phrase string) {
	if p.reliability > 0 {
		s.subjects, s.probes, s.phrases = append(s.subjects, subject), append(s.probes, p), append(s.phrases, phrase)
	}
}

func (s *search) run(ctx context.Context, associations [][]support.Association, proteins []naming.Node, shapes kernel.Matrix) error {
	found, err := findSimilar(ctx, s.probes, proteins, shapes)
	for i, a := range found {
		a.Phrases = s.phrases[i : i+1]
		associations[s.subjects[i]] = append(associations[s.subjects[i]], a)
	}
	return err
}

// tissues gives the RNA's context, and points to the processes named after the tissues that it is enriched in.
func (a *associator) tissues(p pattern) []support.Association {
	const fullShare = 0.5 // of the RNA's expression; a tissue with less says less of what the RNA is for
	associations := []support.Association{{Kind: support.Tissue, Context: p.String()}}
	for _, e := range p.enriched {
		if terms := a.named[e.tissue]; e.excess > 0 && len(terms) > 0 {
			kind, share := support.CellType, min(1, e.share/fullShare)
			if a.withProteins[slices.Index(a.panel.tissues, e.tissue)] {
				kind = support.Tissue
			}
			associations = append(associations, support.Association{
				Kind: kind, Reliability: e.excess * share * share, Terms: terms, Phrases: []string{"expressed in " + e.tissue},
			})
		}
	}
	return associations
}

// termsNamedAfter finds the processes whose names hold a tissue's name as whole words, in the singular too. One that
// narrows another by a further word gets less: the heart points to "heart development" more than to "heart valve development".
func termsNamedAfter(dag *ontology.DAG, tissues []string) map[string][]support.Value {
	const narrowed = 0.7
	words := func(t ontology.Term) int { return strings.Count(dag.Name(t), " ") }
	named := map[string][]support.Value{}
	for term := range ontology.Term(dag.Len()) {
		// A growth factor is named after where it was found, not after where it works.
		if dag.Aspect(term) != ontology.BiologicalProcess || strings.Contains(dag.Name(term), " factor") {
			continue
		}
		name := " " + strings.ToLower(dag.Name(term)) + " "
		for _, tissue := range tissues {
			stem := strings.TrimSuffix(tissue, "s")
			if !strings.Contains(name, stem) || !strings.Contains(name, " "+tissue+" ") && !strings.Contains(name, " "+stem+" ") {
				continue
			}
			value := support.Value{Term: term, Support: 1}
			if slices.ContainsFunc(dag.Ancestors(term), func(t ontology.Term) bool { return words(t) < words(term) && support.Of(named[tissue], t) > 0 }) {
				value.Support = narrowed
			}
			named[tissue] = append(named[tissue], value)
		}
	}
	return named
}

// locus returns the most telling profile of a miRNA's hosts and of its own genes, whose few reads count half.
// Each counts only as far as the mature miRNA is found in the same tissues.
func (a *associator) locus(miRNA naming.Node) (best probe, phrase string) {
	best, phrase = a.tables.probe(miRNA, func(m *Matrix) []float32 { return m.Hairpins.of(miRNA) }), "its gene is co-expressed with"
	best.reliability *= a.panel.overlap(miRNA, a.hairpins, miRNA)
	merit := best.reliability / 2
	for _, locus := range a.genes.Of(miRNA) {
		for host := range a.genes.Near(locus, 0) {
			if !host.Hosts(locus) || a.names.Kind(host.Node) == naming.MiRNA {
				continue
			}
			p := a.tables.probeOf(host.Node)
			if p.reliability *= a.panel.overlap(miRNA, a.panel, host.Node); p.reliability > merit {
				where, _ := a.panel.pattern(host.Node, GeneNoise)
				best, merit, phrase = p, p.reliability, "its host "+a.names.Name(host.Node)+" is "+where.phrase()
			}
		}
	}
	return best, phrase
}

// measured marks the panel's tissues in which any node of a kind was measured.
func (a *associator) measured(kind naming.Kind) []bool {
	measured := make([]bool, len(a.panel.tissues))
	for node, levels := range a.panel.levels {
		for _, l := range levels {
			measured[l.tissue] = measured[l.tissue] || a.names.Kind(node) == kind
		}
	}
	return measured
}

// sharedTissues returns the tissues in which both miRNAs and proteins were measured, and the proteins' shapes over them.
// It returns none if they are too few for a correlation.
func (a *associator) sharedTissues() (shared []int32, shapes kernel.Matrix) {
	const fewest = 8
	for tissue, withMiRNAs := range a.measured(naming.MiRNA) {
		if withMiRNAs && a.withProteins[tissue] {
			shared = append(shared, int32(tissue))
		}
	}
	if len(shared) < fewest {
		return nil, shapes
	}
	shapes = kernel.NewMatrix(len(a.tables.proteins), len(shared))
	for i, protein := range a.tables.proteins {
		a.levelsIn(shapes.Row(i), protein, shared)
		Shape(shapes.Row(i), shapes.Row(i))
	}
	return shared, shapes
}

// levelsIn sets a zeroed profile to the node's levels in some ascending tissues.
func (a *associator) levelsIn(profile []float32, node naming.Node, tissues []int32) {
	for _, l := range a.panel.levels[node] {
		if i, ok := slices.BinarySearch(tissues, l.tissue); ok {
			profile[i] = l.value()
		}
	}
}

// mature returns the probe of a mature miRNA. It counts for less if the miRNA's overall peak is in a tissue that is not shared.
func (a *associator) mature(miRNA naming.Node, overallPeak float32, shared []int32) probe {
	p := probe{shape: make([]float32, len(shared)), gene: miRNA}
	if len(shared) > 0 && overallPeak > 0 {
		a.levelsIn(p.shape, miRNA, shared)
		peak, specificity := Shape(p.shape, p.shape)
		p.reliability = specificity * peak / (peak + 2*matureNoise) * sqrt(peak/overallPeak)
	}
	return p
}
