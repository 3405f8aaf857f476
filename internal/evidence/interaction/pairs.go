package interaction

import (
	"cmp"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
)

// A Pair is two nodes that interact; A < B and the weight is in (0, 1].
type Pair struct {
	A, B   naming.Node
	Weight float32
	Strong bool // shown by a low-throughput experiment
}

// FirstNode returns A.
func (a Pair) FirstNode() naming.Node { return a.A }

// Compare orders pairs by A and B.
func (a Pair) Compare(b Pair) int {
	return cmp.Compare(int64(a.A)<<32|int64(a.B), int64(b.A)<<32|int64(b.B))
}

// Fold keeps the best support for a pair.
func (a Pair) Fold(b Pair) Pair { return Pair{a.A, a.B, max(a.Weight, b.Weight), a.Strong || b.Strong} }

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
