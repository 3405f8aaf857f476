package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/registry"
)

// compareCoexpression takes each expression data set alone. It compares the sum of the correlations
// that the nodes chose, which does not depend on how ties are broken.
func compareCoexpression(ctx context.Context, r *harness) ([]row, error) {
	data, err := r.dataset()
	if err != nil {
		return nil, err
	}
	o := network.DefaultOptions()
	result := row{work: fmt.Sprintf("Co-expression, top %d neighbours", o.Neighbors), target: 2}
	var ourSum, theirSum float64
	for _, set := range source.All[*expression.Matrix](data) {
		var n *network.Network
		ours, err := fastest(6, func() (err error) {
			_, n, err = registry.Gather(ctx, &source.Dataset{Kinds: data.Kinds, Tables: []source.Table{set}}, o)
			return err
		})
		if err != nil {
			return nil, err
		}
		profiles := map[naming.Kind][]float32{}
		for i, node := range set.Nodes {
			profiles[data.Kinds[node]] = append(profiles[data.Kinds[node]], set.Row(i)...)
		}
		err = errors.Join(
			writeArray(r, "proteins", profiles[naming.Protein]),
			writeArray(r, "lncrnas", profiles[naming.LncRNA]),
			writeArray(r, "mirnas", profiles[naming.MiRNA]))
		if err != nil {
			return nil, err
		}
		var peer struct {
			Seconds, Sum float64
			Kernel       string // OpenBLAS's choice for this processor
		}
		if err := r.python(ctx, "coexpression.py", &peer, strconv.Itoa(len(set.Samples)), strconv.Itoa(o.Neighbors)); err != nil {
			return nil, err
		}
		result.peer = "NumPy, with OpenBLAS for " + peer.Kernel
		result.ours += ours
		result.theirs += seconds(peer.Seconds)
		ourSum += sumChosen(n, o.Neighbors)
		theirSum += peer.Sum
	}
	result.quality = fmt.Sprintf("chosen correlations sum to %.1f, the peer's to %.1f", ourSum, theirSum)
	result.equallyGood = math.Abs(ourSum/theirSum-1) < 1e-5
	return []row{result}, nil
}

// sumChosen adds up the heaviest edges of each RNA in each block.
func sumChosen(n *network.Network, neighbors int) (total float64) {
	type chooser struct {
		node  naming.Node
		block network.Block
	}
	weights := map[chooser][]float32{}
	for _, e := range n.Edges {
		for _, c := range []chooser{{e.A, e.Block}, {e.B, e.Block}} {
			if n.Kinds[c.node] != naming.Protein {
				weights[c] = append(weights[c], e.Weight)
			}
		}
	}
	for _, w := range weights {
		slices.Sort(w)
		total += sum(w[max(0, len(w)-neighbors):])
	}
	return total
}
