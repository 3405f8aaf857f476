package network

import (
	"slices"

	"rnago/internal/data/naming"
)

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
