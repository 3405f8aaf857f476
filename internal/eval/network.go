package eval

import (
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/interaction"
)

// A Network says which evidence the methods get.
type Network string

// The whole network and its ablations.
const (
	Full      Network = "full"
	NoPPI     Network = "no-ppi"     // without protein-protein edges
	NoMiRNAs  Network = "no-mirnas"  // without any edge of a miRNA
	NoLncRNAs Network = "no-lncrnas" // without any edge of a lncRNA, which leaves the PmiRGO paper's three networks
	NoStrong  Network = "no-strong"  // no interaction is marked as having strong evidence
)

// Networks are all that there are.
var Networks = []Network{Full, NoPPI, NoMiRNAs, NoLncRNAs, NoStrong}

// lacks reports whether the network has lost all nodes of a kind.
func (n Network) lacks(kind naming.Kind) bool {
	return n == NoMiRNAs && kind == naming.MiRNA || n == NoLncRNAs && kind == naming.LncRNA
}

// evidence returns what the network keeps of the data. It holds no annotations.
func (n Network) evidence(data *source.Dataset) *source.Dataset {
	kept := *data
	kept.Annotations = nil
	switch n {
	case Full:
		return &kept
	case NoStrong:
		return interaction.Edit(&kept, func(pair *interaction.Pair) bool { pair.Strong = false; return true })
	}
	return kept.Without(source.Ablation{
		Node: func(node naming.Node) bool { return n.lacks(data.Kinds[node]) },
		Pair: func(a, b naming.Node) bool {
			return n == NoPPI && data.Kinds[a] == naming.Protein && data.Kinds[b] == naming.Protein
		},
	})
}
