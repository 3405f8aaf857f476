// Package genelist is the evidence of co-expression that was computed elsewhere: for each RNA, a list of genes.
package genelist

import (
	"context"
	"maps"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
	"rnago/internal/evidence"
	"rnago/internal/evidence/support"
)

// NoProteins is why a row is dropped whose genes are of no use.
const NoProteins source.Reason = "no protein-coding gene in the list"

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return "gene list" }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	return []source.Format{{Section: "expression", Name: "gmt", Read: readGMT}}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered { return gathered(source.All[Lists](data)) }

// Lists gives RNAs their co-expressed proteins, ascending.
type Lists map[naming.Node][]naming.Node

// Without implements [source.Table].
func (l Lists) Without(c source.Ablation) source.Table {
	kept := maps.Clone(l)
	for rna, proteins := range kept {
		kept[rna] = slices.DeleteFunc(slices.Clone(proteins), func(protein naming.Node) bool { return c.Cuts(rna, protein) })
	}
	return kept
}

// readGMT reads rows of an RNA, a description and any number of genes. Several rows of one RNA are joined.
func readGMT(f *source.File) error {
	lists := Lists{}
	f.Add(lists)
	return f.Each(func(row table.Row) (source.Reason, error) {
		rna := f.OfKind(f.Resolve(row.Cell(0)), naming.LncRNA, naming.MiRNA)
		if rna.Why != source.Used {
			return rna.Why, nil
		}
		var proteins []naming.Node
		for _, name := range row.Cells[min(2, len(row.Cells)):] {
			if match, err := f.Names.ResolveRecord(name); err == nil && f.Names.Kind(match.Nodes[0]) == naming.Protein {
				proteins = append(proteins, match.Nodes[0])
			}
		}
		if len(proteins) == 0 {
			return NoProteins, nil
		}
		f.Record(f.Names.Accession(rna.Node), f.Names.Accession(proteins[0]))
		proteins = append(proteins, lists[rna.Node]...)
		slices.Sort(proteins)
		lists[rna.Node] = slices.Compact(proteins)
		return source.Used, nil
	})
}

type gathered []Lists

// A list is in no order, so its genes weigh as the middle of a ranked one.
const weight = 0.5

// Edges joins each RNA to its genes, so that a lncRNA without a profile is scored by theirs.
func (g gathered) Edges(context.Context, network.Options) (edges []network.Edge, _ error) {
	for _, lists := range g {
		for rna, proteins := range lists {
			for _, protein := range proteins {
				edges = append(edges, network.Edge{A: min(rna, protein), B: max(rna, protein), Weight: weight})
			}
		}
	}
	slices.SortFunc(edges, network.Compare)
	return slices.Compact(edges), nil
}

// Associate implements [evidence.Associator].
func (g gathered) Associate(_ context.Context, subjects []naming.Node) ([][]support.Association, error) {
	associations := make([][]support.Association, len(subjects))
	for i, node := range subjects {
		for _, lists := range g {
			if proteins := lists[node]; len(proteins) > 0 {
				associations[i] = append(associations[i], support.Association{
					Kind: support.Coexpression, Reliability: 0.6, Proteins: support.Evenly(proteins, weight), Phrases: []string{"co-expressed with"},
				})
			}
		}
	}
	return associations, nil
}
