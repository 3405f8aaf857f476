// Package neighbor is the evidence of place: the genes that host an RNA or lie around it.
package neighbor

import (
	"context"
	"slices"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
	"rnago/internal/evidence/support"
)

// Origin marks the edges between an RNA and the protein-coding genes around it. They are no interactions.
const Origin network.Origin = "neighbor"

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return Origin }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	const section = "positions"
	return []source.Format{
		{Section: section, Name: "ensembl", Read: reading(readEnsembl)},
		{Section: section, Name: "gtf", Read: reading(readGTF)},
		{Section: section, Name: "mirbase-gff", Read: reading(readMiRBaseGFF)},
	}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered {
	return &Gathered{data, MapOf(data), source.All[Positions](data)}
}

// Positions are the places of genes in one file.
type Positions struct {
	Genes []genome.Gene
	cuts  []source.Ablation
}

// Without implements [source.Table]. Two genes whose link is cut stay in place, but are not neighbours.
func (p Positions) Without(c source.Ablation) source.Table {
	return Positions{slices.DeleteFunc(slices.Clone(p.Genes), func(g genome.Gene) bool { return c.Node(g.Node) }), append(slices.Clip(p.cuts), c)}
}

// MapOf returns the places of all of a data set's genes.
func MapOf(data *source.Dataset) *genome.Map {
	var genes []genome.Gene
	for _, p := range source.All[Positions](data) {
		genes = append(genes, p.Genes...)
	}
	return genome.NewMap(genes)
}

// Gathered is the evidence of place in a data set.
type Gathered struct {
	data   *source.Dataset
	genes  *genome.Map
	tables []Positions
}

// Around returns the protein-coding genes around a node of any kind, the closest first.
func (g *Gathered) Around(node naming.Node) support.Association {
	if len(g.tables) == 0 {
		return support.Association{}
	}
	skip := func(other naming.Node) bool {
		return other == node || slices.ContainsFunc(g.tables[0].cuts, func(c source.Ablation) bool { return c.Cuts(node, other) })
	}
	kind, loci := g.data.Kinds[node], g.genes.Of(node)
	if kind == naming.LncRNA && len(loci) == 0 {
		return support.NamedAfter(g.data.Names, node, skip)
	}
	return support.Nearby(g.genes, g.data.Names, kind, loci, skip)
}

// Edges joins each RNA to its closest few neighbours.
func (g *Gathered) Edges(context.Context, network.Options) (edges []network.Edge, _ error) {
	const most = 3
	for i, kind := range g.data.Kinds {
		if kind == naming.Protein {
			continue
		}
		rna, closest := naming.Node(i), g.Around(naming.Node(i)).Proteins
		for _, p := range closest[:min(len(closest), most)] {
			if g.data.Kinds[p.Node] == naming.Protein {
				edges = append(edges, network.Edge{A: min(rna, p.Node), B: max(rna, p.Node), Weight: p.Weight})
			}
		}
	}
	slices.SortFunc(edges, network.Compare)
	return edges, nil
}

// Associate implements [evidence.Associator].
func (g *Gathered) Associate(_ context.Context, subjects []naming.Node) ([][]support.Association, error) {
	associations := make([][]support.Association, len(subjects))
	for i, node := range subjects {
		if a := g.Around(node); a.Context != "" {
			associations[i] = []support.Association{a}
		}
	}
	return associations, nil
}
