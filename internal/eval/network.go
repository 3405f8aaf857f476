package eval

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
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
	gone := func(node naming.Node) bool { return n.lacks(data.Kinds[node]) }
	cut := func(a, b naming.Node) bool {
		return gone(a) || gone(b) || n == NoPPI && data.Kinds[a] == naming.Protein && data.Kinds[b] == naming.Protein
	}
	kept := *data
	kept.Annotations = nil
	if n == Full {
		return &kept
	}
	kept.Interactions, kept.Coexpression, kept.Expression = nil, nil, nil
	for _, pair := range data.Interactions {
		if !cut(pair.A, pair.B) {
			pair.Strong = pair.Strong && n != NoStrong
			kept.Interactions = append(kept.Interactions, pair)
		}
	}
	for _, pairs := range data.Coexpression {
		kept.Coexpression = append(kept.Coexpression, slices.DeleteFunc(slices.Clone(pairs), func(p source.Pair) bool { return cut(p.A, p.B) }))
	}
	for _, all := range data.Expression {
		profiles := source.Expression{Name: all.Name, Samples: all.Samples}
		for i, node := range all.Nodes {
			if !gone(node) {
				profiles.Nodes = append(profiles.Nodes, node)
				profiles.Values = append(profiles.Values, all.Row(i)...)
			}
		}
		if len(profiles.Nodes) > 0 {
			kept.Expression = append(kept.Expression, profiles)
		}
	}
	return &kept
}
