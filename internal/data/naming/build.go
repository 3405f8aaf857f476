package naming

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// Tables are the rows that a catalog is built from, in any order.
type Tables struct {
	HGNC    []HGNCGene
	Ensembl []EnsemblGene
	// MiRNAs are miRBase's current precursors and mature miRNAs.
	MiRNAs []MiRBaseEntry
	// EarlierMiRNAs are names that accessions had, the latest last. An accession that
	// MiRNAs lacks has been withdrawn. They may be of the mouse or rat too.
	EarlierMiRNAs []MiRBaseEntry
	// Families lists the accessions of each family's precursors.
	Families [][]string
	// Matures are the sequences of human, mouse and rat miRNAs. A human one that MiRNAs lacks gets a node too.
	Matures    []Mature
	References []Reference
	Orthologs  []Ortholog
}

// A Mature is a mature miRNA with its sequence.
type Mature struct {
	Accession, Name string
	Sequence        Sequence
}

// Append adds the rows of other tables.
func (t *Tables) Append(other Tables) {
	t.HGNC, t.Ensembl = append(t.HGNC, other.HGNC...), append(t.Ensembl, other.Ensembl...)
	t.MiRNAs, t.EarlierMiRNAs = append(t.MiRNAs, other.MiRNAs...), append(t.EarlierMiRNAs, other.EarlierMiRNAs...)
	t.Families, t.Matures = append(t.Families, other.Families...), append(t.Matures, other.Matures...)
	t.References, t.Orthologs = append(t.References, other.References...), append(t.Orthologs, other.Orthologs...)
}

// A MiRBaseEntry names a precursor (MI...) or a mature miRNA (MIMAT...).
// A mature miRNA has one entry for each of its precursors.
type MiRBaseEntry struct {
	Accession, Name string
	Precursor       string // the accession; empty for a precursor
}

type builder struct {
	*Catalog
	names, accessions, rnacentrals []string // until they become the catalog's columns
	entries                        []entry
	byAccession                    map[string]entity // of miRBase
}

// Build returns the catalog of the tables, whose rows it reorders, and of what the program carries of miRBase 22.
func Build(t Tables) *Catalog {
	genes := joinGenes(t.HGNC, t.Ensembl)
	var accessions, names []string
	listed := map[string]bool{}
	for _, e := range t.MiRNAs {
		if listed[e.Accession] = true; e.Precursor != "" {
			accessions, names = append(accessions, e.Accession), append(names, e.Name)
		}
	}
	for _, m := range t.Matures {
		if !listed[m.Accession] && !IsRodentMiRNA(m.Name) {
			accessions, names = append(accessions, m.Accession), append(names, m.Name)
			t.MiRNAs = append(t.MiRNAs, MiRBaseEntry{Accession: m.Accession, Name: m.Name})
		}
	}
	carried := isMiRBase(accessions, names)
	if carried {
		t.appendRelease22()
	}
	slices.SortFunc(t.MiRNAs, func(a, b MiRBaseEntry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Accession, b.Accession))
	})
	b := &builder{Catalog: &Catalog{}, entries: make([]entry, 0, 8*len(genes)), byAccession: map[string]entity{}}
	b.addGeneNodes(genes, ProteinGene, Protein)
	b.addGeneNodes(genes, LncRNAGene, LncRNA)
	b.addMiRNAs(t.MiRNAs)
	b.addSequences(t.Matures)
	b.addEarlierMiRNAs(slices.DeleteFunc(slices.Clone(t.EarlierMiRNAs), func(e MiRBaseEntry) bool { return IsRodentMiRNA(e.Name) }))
	b.addOtherGenes(genes)
	b.linkFamilies(t.Families)
	b.Catalog.names, b.Catalog.accessions, b.Catalog.rnacentrals = newColumn(b.names), newColumn(b.accessions), newColumn(b.rnacentrals)
	b.index = b.index.with(b.entries)
	b.invertIndex()
	if carried {
		b.addRelease22()
	}
	b.index = b.index.with(append(b.rodentMiRNAs(t.Matures, t.EarlierMiRNAs), b.orthologs(t.Orthologs)...))
	return b.With(t.References)
}

func (b *builder) addSequences(matures []Mature) {
	b.sequences = make([]string, b.Len()-int(b.firstMiRNA()))
	for _, m := range matures {
		if s, ok := b.byAccession[m.Accession]; ok && b.isMiRNA(s) {
			held := &b.sequences[Node(s)-b.firstMiRNA()]
			*held = max(*held, string(m.Sequence)) // whatever the order of rows
		}
	}
}

func (b *builder) addEntity(name string) entity {
	b.names = append(b.names, name)
	return entity(len(b.names) - 1)
}

func (b *builder) addNode(kind Kind, name, accession, rnacentral string) entity {
	b.kinds, b.accessions, b.rnacentrals = append(b.kinds, kind), append(b.accessions, accession), append(b.rnacentrals, rnacentral)
	return b.addEntity(name)
}

func (b *builder) addNames(s entity, rule Rule, names ...string) {
	for _, name := range names {
		if name != "" && len(name) <= MaxQuery {
			b.entries = append(b.entries, entry{fold(tidy(name)), s, rule})
		}
	}
}

func (b *builder) addGeneNodes(genes []*gene, of GeneType, kind Kind) {
	for _, g := range genes {
		if g.Type != of {
			continue
		}
		var rnacentral string
		if kind == LncRNA && len(g.RNAcentral) > 0 {
			rnacentral = slices.Min(g.RNAcentral)
		}
		s := b.addNode(kind, g.Symbol, cmp.Or(g.Ensembl, g.ID), rnacentral)
		g.eachName(func(rule Rule, names ...string) { b.addNames(s, rule, names...) })
	}
}

func (b *builder) addMiRNAs(entries []MiRBaseEntry) {
	for _, e := range entries {
		if _, added := b.byAccession[e.Accession]; !added && strings.HasPrefix(e.Accession, "MIMAT") {
			b.register(e.Accession, b.addNode(MiRNA, e.Name, e.Accession, ""), ByName)
		}
	}
	for _, e := range entries {
		if _, added := b.byAccession[e.Accession]; !added {
			b.arms = append(b.arms, nil)
			b.register(e.Accession, b.addEntity(e.Name), ByName)
		}
	}
	for _, e := range entries {
		arm := b.byAccession[e.Accession]
		if precursor, ok := b.byAccession[e.Precursor]; ok && b.isNode(arm) && !b.isNode(precursor) {
			arms := &b.arms[int(precursor)-b.Len()]
			*arms = append(*arms, Node(arm))
			slices.Sort(*arms)
			*arms = slices.Compact(*arms)
		}
	}
}

func (b *builder) register(accession string, s entity, nameRule Rule) {
	b.byAccession[accession] = s
	b.addNames(s, ByAccession, accession)
	b.addNames(s, nameRule, b.names[s])
}

func (b *builder) addEarlierMiRNAs(entries []MiRBaseEntry) {
	latest := map[string]string{}
	for _, e := range entries {
		latest[e.Accession] = e.Name
	}
	for _, accession := range slices.Sorted(maps.Keys(latest)) {
		if _, current := b.byAccession[accession]; !current {
			b.arms = append(b.arms, nil)
			b.register(accession, b.addEntity(latest[accession]), ByEarlierName)
		}
	}
	for _, e := range entries {
		b.addNames(b.byAccession[e.Accession], ByEarlierName, e.Name)
	}
}

// addOtherGenes gives a miRNA gene's names to its precursor, and any other gene an entity of its own.
func (b *builder) addOtherGenes(genes []*gene) {
	for _, g := range genes {
		if g.Type == ProteinGene || g.Type == LncRNAGene {
			continue
		}
		s, isMiRNA := b.precursorOf(g)
		if !isMiRNA {
			s = b.addEntity(g.Symbol)
		}
		g.eachName(func(rule Rule, names ...string) {
			switch {
			case isMiRNA && rule.isCurrent():
				rule = ByGene
			case isMiRNA:
				rule = ByAlias
			}
			b.addNames(s, rule, names...)
		})
	}
}

func (b *builder) precursorOf(g *gene) (entity, bool) {
	s, ok := b.byAccession[g.Precursor]
	return s, ok && !b.isNode(s)
}

// linkFamilies numbers each group of linked miRNAs by its lowest node (union-find).
func (b *builder) linkFamilies(families [][]string) {
	b.families = make([]int32, b.Len())
	for n := range b.families {
		b.families[n] = int32(n)
	}
	root := func(n Node) int32 {
		at := int32(n)
		for b.families[at] != at {
			b.families[at] = b.families[b.families[at]]
			at = b.families[at]
		}
		return at
	}
	link := func(nodes []Node) {
		for _, n := range nodes {
			x, y := root(nodes[0]), root(n)
			b.families[max(x, y)] = min(x, y)
		}
	}
	for _, arms := range b.arms {
		link(arms)
	}
	for _, family := range families {
		var members []Node
		for _, accession := range family {
			if s, ok := b.byAccession[accession]; ok {
				members = append(members, b.nodes(s)...)
			}
		}
		link(members)
	}
	for n := range b.families {
		b.families[n] = root(Node(n))
	}
	b.families = b.families[b.firstMiRNA():]
}

// invertIndex fills the columns that would otherwise need a scan of the names: the miRNAs' HGNC
// ids, and the proteins that have had a symbol of the kind that HGNC gives only to lncRNAs.
func (c *Catalog) invertIndex() {
	c.genes = make([]string, len(c.sequences))
	for _, e := range c.index.withPrefix("hgnc:", math.MaxInt) {
		if e.rule != ByGene || c.isNode(e.entity) {
			continue
		}
		for _, n := range c.nodes(e.entity) {
			if held := &c.genes[n-c.firstMiRNA()]; *held == "" || len(e.key) < len(*held) {
				*held = strings.ToUpper(e.key)
			}
		}
	}
	for _, prefix := range []string{"linc0", "ncrna0", "snhg"} {
		for _, e := range c.index.withPrefix(prefix, math.MaxInt) {
			if c.isProtein(e.entity) {
				c.formerLncRNAs = append(c.formerLncRNAs, Node(e.entity))
			}
		}
	}
}
