package naming

import (
	"cmp"
	"slices"
	"strings"
)

// A GeneType is a biotype, reduced to what the catalog tells apart.
type GeneType uint8

// The types of gene. A miRNA gene stands for its precursor; a gene of another type has no node,
// but its names are kept, so that none is mistaken for another gene's alias.
const (
	OtherGene GeneType = iota
	ProteinGene
	LncRNAGene
	MiRNAGene
)

// An HGNCGene is a row of HGNC's table. Only ID and Symbol are required.
type HGNCGene struct {
	ID, Symbol                  string
	Type                        GeneType
	Ensembl, Entrez, Precursor  string
	Earlier, Aliases            []string
	UniProt, RNAcentral, RefSeq []string
}

// An EnsemblGene is a row of Ensembl's gene table. Only ID is required.
type EnsemblGene struct {
	ID, Symbol, Entrez string
	Type               GeneType
}

// A gene is one HGNC gene with the Ensembl genes that are the same, or Ensembl genes that HGNC lacks.
type gene struct {
	HGNCGene
	otherEnsembl, otherEntrez []string
}

// joinGenes merges the two tables, ordered by symbol. HGNC's symbols and ids win, and so does
// its type, unless that type has no node.
func joinGenes(hgnc []HGNCGene, ensembl []EnsemblGene) []*gene {
	genes := make([]*gene, len(hgnc))
	for i, h := range hgnc {
		genes[i] = &gene{HGNCGene: h}
	}
	slices.SortFunc(genes, compareGenes)
	genes = slices.CompactFunc(genes, func(a, b *gene) bool { return a.ID == b.ID })
	slices.SortFunc(ensembl, func(a, b EnsemblGene) int {
		if a.ID != b.ID {
			return strings.Compare(a.ID, b.ID)
		}
		return cmp.Or(strings.Compare(b.Symbol, a.Symbol), cmp.Compare(a.Type, b.Type))
	})
	byEnsembl, bySymbol := make(map[string]*gene, max(len(hgnc), len(ensembl))), make(map[string]*gene, len(hgnc))
	byEntrez := make(map[string]*gene, len(hgnc))
	for _, g := range genes {
		bySymbol[g.Symbol], byEntrez[g.Entrez] = g, g
		if id, first := g.Ensembl, byEnsembl[g.Ensembl]; first != nil { // an id that two genes share is the accession of neither
			g.Ensembl, g.otherEnsembl = "", []string{id}
			first.Ensembl, first.otherEnsembl = "", []string{id}
		} else if id != "" {
			byEnsembl[id] = g
		}
	}
	for _, e := range ensembl {
		if strings.HasPrefix(e.Symbol, "hsa-") { // Ensembl names some host genes after their miRNA
			e.Symbol = ""
		}
		g := byEnsembl[e.ID]
		if g == nil {
			// A copy on another haplotype, or a gene that HGNC does not link to Ensembl.
			if g = bySymbol[e.Symbol]; g == nil && byEntrez[e.Entrez] != nil && slices.Contains(byEntrez[e.Entrez].Earlier, e.Symbol) {
				g = byEntrez[e.Entrez]
			}
			if g != nil && (g.Type == e.Type || e.Type == OtherGene || g.Type == OtherGene && g.Ensembl == "") {
				g.otherEnsembl = append(g.otherEnsembl, e.ID)
			} else {
				taken := g != nil || e.Symbol == ""
				g = &gene{HGNCGene: HGNCGene{Symbol: e.ID, Ensembl: e.ID}}
				if !taken {
					g.Symbol, bySymbol[e.Symbol] = e.Symbol, g
				}
				genes = append(genes, g)
			}
			byEnsembl[e.ID] = g
		}
		g.absorb(e, bySymbol[e.Symbol] == nil, byEntrez[e.Entrez] == nil)
	}
	slices.SortFunc(genes, compareGenes)
	return genes
}

func compareGenes(a, b *gene) int {
	if bySymbol := strings.Compare(a.Symbol, b.Symbol); bySymbol != 0 {
		return bySymbol
	}
	return strings.Compare(a.ID+a.Ensembl, b.ID+b.Ensembl)
}

func (g *gene) absorb(e EnsemblGene, symbolFree, entrezFree bool) {
	if g.Type == OtherGene {
		g.Type = e.Type
	}
	if e.Symbol != "" && symbolFree {
		g.Earlier = append(slices.Clip(g.Earlier), e.Symbol)
	}
	if e.Entrez != "" && entrezFree && g.Entrez == "" {
		g.otherEntrez = append(g.otherEntrez, e.Entrez)
	}
}

// eachName calls add with each of the gene's names and ids.
func (g *gene) eachName(add func(Rule, ...string)) {
	if g.Symbol != g.Ensembl {
		add(ByName, g.Symbol)
	}
	add(ByEnsembl, g.Ensembl)
	add(ByEnsembl, g.otherEnsembl...)
	add(ByHGNC, g.ID)
	add(ByEntrez, g.Entrez)
	add(ByEntrez, g.otherEntrez...)
	add(ByRNAcentral, g.RNAcentral...)
	add(ByRefSeq, g.RefSeq...)
	add(ByEarlierName, g.Earlier...)
	for _, alias := range g.Aliases {
		if strings.Trim(alias, "0123456789") != "" { // a number is an Entrez id
			add(ByAlias, alias)
		}
	}
	if g.Type == ProteinGene { // a peptide encoded in a lncRNA is not that lncRNA
		add(ByUniProt, g.UniProt...)
	}
}
