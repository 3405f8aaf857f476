// Package network joins the edges of all kinds of evidence into one network of proteins, lncRNAs and miRNAs:
// the six blocks of DNGRGO's equation 8.
package network

import (
	"cmp"
	"fmt"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/naming"
)

// Options say how evidence becomes edges.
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

// An Origin names a kind of evidence that gives edges.
type Origin string

// The origins that methods and replies tell apart. A further kind of evidence declares its own.
const (
	Interaction  Origin = "interaction"
	Coexpression Origin = "co-expression"
)

// An Edge joins A and B, with A < B.
type Edge struct {
	A, B    naming.Node
	Weight  float32 // in (0, 1]
	Block   Block
	Strong  bool   // a low-throughput experiment showed the interaction
	Origins uint16 // bit i is set if the network's origin i gave the edge; see [Network.From]
}

// Compare orders edges by A and B.
func Compare(x, y Edge) int { return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B)) }

// A Network holds each pair of nodes at most once, sorted by A and B.
type Network struct {
	Kinds   []naming.Kind // by node
	Edges   []Edge
	Origins []Origin // at most 16
}

// Add merges in the sorted edges of a new origin. [Either] combines the weights of a pair that is already there.
func (n *Network) Add(origin Origin, edges []Edge) {
	held, merged := n.Edges, make([]Edge, 0, len(n.Edges)+len(edges))
	for _, e := range edges {
		e.Block, e.Origins = blockOf(n.Kinds[e.A], n.Kinds[e.B]), 1<<len(n.Origins)
		for ; len(held) > 0 && Compare(held[0], e) <= 0; held = held[1:] {
			if h := held[0]; Compare(h, e) < 0 {
				merged = append(merged, h)
			} else {
				e.Weight, e.Strong, e.Origins = Either(e.Weight, h.Weight), e.Strong || h.Strong, e.Origins|h.Origins
			}
		}
		merged = append(merged, e)
	}
	n.Edges, n.Origins = slices.Clip(append(merged, held...)), append(n.Origins, origin)
}

// From returns a test of whether an origin gave an edge.
func (n *Network) From(origin Origin) func(Edge) bool {
	i := slices.Index(n.Origins, origin)
	return func(e Edge) bool { return i >= 0 && e.Origins>>i&1 != 0 }
}

// Either is the noisy OR of two scores, of which q is positive (DNGRGO's equation 7).
func Either(p, q float32) float32 { return q + max(p, 0)*(1-q) }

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

// A Block holds the edges between two kinds of node.
type Block uint8

// The blocks. Each is named first for the kind that chooses its co-expressed neighbours.
const (
	ProteinProtein Block = iota
	MiRNAProtein
	LncRNAProtein
	LncRNAMiRNA
	MiRNAMiRNA
	LncRNALncRNA
	Blocks // their number
)

var ends = [Blocks][2]naming.Kind{
	ProteinProtein: {naming.Protein, naming.Protein},
	MiRNAProtein:   {naming.MiRNA, naming.Protein},
	LncRNAProtein:  {naming.LncRNA, naming.Protein},
	LncRNAMiRNA:    {naming.LncRNA, naming.MiRNA},
	MiRNAMiRNA:     {naming.MiRNA, naming.MiRNA},
	LncRNALncRNA:   {naming.LncRNA, naming.LncRNA},
}

// Ends returns the two kinds of node, in the order of the block's name.
func (b Block) Ends() (first, second naming.Kind) { return ends[b][0], ends[b][1] }

func blockOf(a, b naming.Kind) Block {
	return Block(max(slices.Index(ends[:], [2]naming.Kind{a, b}), slices.Index(ends[:], [2]naming.Kind{b, a})))
}
