// Package network joins interactions and co-expression into one network of proteins, lncRNAs and miRNAs:
// the six blocks of DNGRGO's equation 8.
package network

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
)

// Options set up [Build].
type Options struct {
	// Neighbors is how many of its most co-expressed partners a node chooses in each block.
	// A pair is an edge if either node chose the other; between two kinds, the RNA chooses.
	Neighbors int
}

// DefaultOptions choose 20 neighbours.
func DefaultOptions() Options { return Options{Neighbors: 20} }

// Validate reports an option that is out of range.
func (o Options) Validate() error {
	const most = 10_000
	if o.Neighbors < 1 || o.Neighbors > most {
		return fmt.Errorf("co-expression neighbours must be from 1 to %d, not %d", most, o.Neighbors)
	}
	return nil
}

// An Edge joins A and B, with A < B. If it has both kinds of evidence, equation 7 combines their weights.
type Edge struct {
	A, B         naming.Node
	Weight       float32 // in (0, 1]
	Block        Block
	Coexpression bool
	Interaction  bool
	Strong       bool // the interaction has strong evidence
}

func compareEnds(x, y Edge) int { return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B)) }

// A Network holds each pair of nodes at most once, sorted by A and B.
type Network struct {
	Kinds []naming.Kind // by node
	Edges []Edge
}

// Build returns the network of a data set. It reads no annotations.
func Build(ctx context.Context, data *source.Dataset, o Options) (*Network, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	coexpressed, err := coexpression(ctx, data, o.Neighbors)
	if err != nil {
		return nil, err
	}
	edges := make([]Edge, 0, len(data.Interactions)+len(coexpressed))
	for _, in := range data.Interactions {
		edge := Edge{
			A: in.A, B: in.B, Weight: in.Weight, Block: blockOf(data.Kinds[in.A], data.Kinds[in.B]),
			Interaction: true, Strong: in.Strong,
		}
		for ; len(coexpressed) > 0 && compareEnds(coexpressed[0], edge) <= 0; coexpressed = coexpressed[1:] {
			if next := coexpressed[0]; compareEnds(next, edge) < 0 {
				edges = append(edges, next)
			} else {
				edge.Weight, edge.Coexpression = either(edge.Weight, next.Weight), true
			}
		}
		edges = append(edges, edge)
	}
	return &Network{Kinds: data.Kinds, Edges: slices.Clip(append(edges, coexpressed...))}, nil
}

// either is DNGRGO's equation 7 for two scores, of which q is positive.
func either(p, q float32) float32 { return q + max(p, 0)*(1-q) }

// Graph returns the graph of the edges that keep accepts, on all nodes. A nil keep accepts all.
func (n *Network) Graph(keep func(Edge) bool) *embedding.Graph {
	edges := make([]embedding.Edge, 0, len(n.Edges))
	for _, e := range n.Edges {
		if keep == nil || keep(e) {
			edges = append(edges, embedding.Edge{A: int32(e.A), B: int32(e.B), Weight: e.Weight})
		}
	}
	return embedding.NewGraph(len(n.Kinds), edges)
}

// Count returns the number of edges in a block.
func (n *Network) Count(block Block) (edges int) {
	for _, e := range n.Edges {
		if e.Block == block {
			edges++
		}
	}
	return edges
}
