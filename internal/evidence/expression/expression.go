// Package expression is the evidence of expression profiles: it reads matrices of genes by samples and
// tables of co-expressed pairs, and gives co-expression edges, each gene's features and each RNA's associations.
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
	matrix := func(name string, read func(*source.File) error, keys ...string) source.Format {
		return source.Format{
			Section: section, Name: name, Read: read, Check: checkTissueKeys,
			Optional: append(keys, "samples", "group", "tissues"), SideFiles: []string{"samples"},
		}
	}
	return []source.Format{
		matrix("matrix", readMatrix, "id"), matrix("atlas", readAtlas), matrix("gct", readGCT), matrix("mirmine", readMiRmine),
		{Section: section, Name: "pairs", Read: readPairs, Required: []string{"from", "to", "weight"}},
	}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered {
	return &gathered{data, data.Kinds, source.All[*Matrix](data), source.All[Pairs](data)}
}

type gathered struct {
	data     *source.Dataset
	kinds    []naming.Kind // by node
	matrices []*Matrix
	pairs    []Pairs
}

// A Matrix is one data set of expression profiles.
type Matrix struct {
	Name    string
	Samples []string
	Tissues []string      // by sample; "" for none
	Nodes   []naming.Node // ascending
	// Values has one row of samples for each node, all finite. Several rows
	// for a node, as for the precursors of a mature miRNA, are averaged.
	Values []float32
	// Hairpins, if any, gives mature miRNAs the rows of their genes. Those show where the locus is transcribed.
	Hairpins *Matrix
}

// of returns a node's profile, or nil. The matrix may be nil.
func (m *Matrix) of(node naming.Node) []float32 {
	if m != nil {
		if i, ok := slices.BinarySearch(m.Nodes, node); ok {
			return m.Row(i)
		}
	}
	return nil
}

// Row returns the profile of Nodes[i].
func (m *Matrix) Row(i int) []float32 { return m.Values[i*len(m.Samples):][:len(m.Samples)] }

// Without implements [source.Table].
func (m *Matrix) Without(c source.Ablation) source.Table {
	kept := *m
	if kept.Nodes, kept.Values = nil, nil; m.Hairpins != nil {
		kept.Hairpins = m.Hairpins.Without(c).(*Matrix)
	}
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
