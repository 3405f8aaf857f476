// Package interaction is the evidence that two molecules bind: tables of pairs, STRING, miRTarBase, NPInter and ENCORI.
package interaction

import (
	"cmp"
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
)

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return network.Interaction }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	const section = "interactions"
	return []source.Format{
		{Section: section, Name: "table", Read: adding(readTable), Required: []string{"from", "to"}, Optional: []string{"weight", "evidence"}, Check: checkTable},
		{
			Section: section, Name: "string", Read: adding(readSTRING), Check: checkSTRING,
			Optional: []string{"info", "aliases", "min_score", "text_mining"}, SideFiles: []string{"info", "aliases"},
		},
		{Section: section, Name: "mirtarbase", Read: adding(readMiRTarBase), Optional: []string{"evidence"}, Check: checkTable},
		{Section: section, Name: "npinter", Read: adding(readNPInter), MaxUnknown: 1}, // most of its RNAs have only a NONCODE id
		{Section: section, Name: "encori", Read: adding(readENCORI)},
	}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered { return gathered{data} }

type gathered struct{ data *source.Dataset }

func (g gathered) Edges(context.Context, network.Options) ([]network.Edge, error) {
	pairs := Of(g.data)
	edges := make([]network.Edge, len(pairs))
	for i, p := range pairs {
		edges[i] = network.Edge{A: p.A, B: p.B, Weight: p.Weight, Strong: p.Strong}
	}
	return edges, nil
}

// A Pair is two nodes that interact; A < B and the weight is in (0, 1].
type Pair struct {
	A, B   naming.Node
	Weight float32
	Strong bool  // shown by a low-throughput experiment
	Papers uint8 // that report such an experiment, or 0 if the source does not say
}

// FirstNode returns A.
func (a Pair) FirstNode() naming.Node { return a.A }

// Compare orders pairs by A and B.
func (a Pair) Compare(b Pair) int {
	return cmp.Compare(int64(a.A)<<32|int64(a.B), int64(b.A)<<32|int64(b.B))
}

// Fold keeps the best support for a pair.
func (a Pair) Fold(b Pair) Pair {
	return Pair{a.A, a.B, max(a.Weight, b.Weight), a.Strong || b.Strong, max(a.Papers, b.Papers)}
}

// Pairs are sorted by A and B, each pair once.
type Pairs []Pair

// Without implements [source.Table].
func (p Pairs) Without(c source.Ablation) source.Table {
	return slices.DeleteFunc(slices.Clone(p), func(pair Pair) bool { return c.Cuts(pair.A, pair.B) })
}

// Of returns the interactions of all sources, each pair with its best support.
func Of(data *source.Dataset) (all Pairs) {
	for _, pairs := range source.All[Pairs](data) {
		all = source.Merge(all, pairs)
	}
	return all
}

// Edit returns a copy of the data set with the interactions that keep accepts, which may change their support.
func Edit(data *source.Dataset, keep func(*Pair) bool) *source.Dataset {
	return source.Map(data, func(pairs Pairs) (kept Pairs) {
		for _, pair := range pairs {
			if keep(&pair) {
				kept = append(kept, pair)
			}
		}
		return kept
	})
}
