package network

import "rnago/internal/data/naming"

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
)

var blocks = [...]struct {
	chooser, chosen naming.Kind
	correlated      bool // from expression profiles; precomputed pairs count in every block
}{
	ProteinProtein: {naming.Protein, naming.Protein, false},
	MiRNAProtein:   {naming.MiRNA, naming.Protein, false},
	LncRNAProtein:  {naming.LncRNA, naming.Protein, true},
	LncRNAMiRNA:    {naming.LncRNA, naming.MiRNA, false},
	MiRNAMiRNA:     {naming.MiRNA, naming.MiRNA, true},
	LncRNALncRNA:   {naming.LncRNA, naming.LncRNA, true},
}

func blockOf(a, b naming.Kind) Block {
	for block, kinds := range blocks {
		if a == kinds.chooser && b == kinds.chosen || b == kinds.chooser && a == kinds.chosen {
			return Block(block)
		}
	}
	panic("network: unknown kind of node")
}
