// Package expression is the evidence of expression profiles: it reads matrices of genes by samples and
// tables of co-expressed pairs, and gives co-expression edges and each gene's features.
package expression

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
	"rnago/internal/evidence/interaction"
)

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return network.Coexpression }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	const section = "expression"
	return []source.Format{
		{Section: section, Name: "matrix", Read: readMatrix, Optional: []string{"id"}},
		{Section: section, Name: "atlas", Read: readAtlas},
		{Section: section, Name: "gct", Read: readGCT},
		{Section: section, Name: "mirmine", Read: readMiRmine},
		{Section: section, Name: "pairs", Read: readPairs, Required: []string{"from", "to", "weight"}},
	}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered {
	return &gathered{data.Kinds, source.All[*Matrix](data), source.All[Pairs](data)}
}

type gathered struct {
	kinds    []naming.Kind // by node
	matrices []*Matrix
	pairs    []Pairs
}

// A Matrix is one data set of expression profiles.
type Matrix struct {
	Name    string
	Samples []string
	Nodes   []naming.Node // ascending
	// Values has one row of samples for each node, all finite. Several rows
	// for a node, as for the precursors of a mature miRNA, are averaged.
	Values []float32
}

// Row returns the profile of Nodes[i].
func (m *Matrix) Row(i int) []float32 { return m.Values[i*len(m.Samples):][:len(m.Samples)] }

// Without implements [source.Table].
func (m *Matrix) Without(c source.Ablation) source.Table {
	kept := *m
	kept.Nodes, kept.Values = nil, nil
	for i, node := range m.Nodes {
		if !c.Node(node) {
			kept.Nodes, kept.Values = append(kept.Nodes, node), append(kept.Values, m.Row(i)...)
		}
	}
	return &kept
}

// Pairs are co-expression scores that were computed elsewhere.
type Pairs interaction.Pairs

// Without implements [source.Table].
func (p Pairs) Without(c source.Ablation) source.Table {
	return slices.DeleteFunc(slices.Clone(p), func(pair interaction.Pair) bool { return c.Cuts(pair.A, pair.B) })
}

func readPairs(f *source.File) error {
	pairs, err := interaction.ReadTable(f)
	f.Add(Pairs(pairs))
	return err
}
