// Package mirna is the default method's scorer for miRNAs: a logistic regression on the
// predicted and curated terms of a miRNA's targets, and on the terms of similar miRNAs.
// docs/method.md gives the model in full.
package mirna

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
)

// Targets are the proteins that a miRNA binds, each listed once.
type Targets struct {
	Strong []naming.Node // shown by a low-throughput experiment
	Weak   []naming.Node // all others
}

// Add appends a target.
func (t *Targets) Add(protein naming.Node, strong bool) {
	if strong {
		t.Strong = append(t.Strong, protein)
	} else {
		t.Weak = append(t.Weak, protein)
	}
}

// TargetsIn returns the targets of every miRNA that has an edge, ascending.
func TargetsIn(n *network.Network) map[naming.Node]Targets {
	all, binds := map[naming.Node]Targets{}, n.From(network.Interaction)
	for _, e := range n.Edges {
		for _, ends := range [2][2]naming.Node{{e.A, e.B}, {e.B, e.A}} {
			node, partner := ends[0], ends[1]
			if n.Kinds[node] != naming.MiRNA {
				continue
			}
			t := all[node]
			if n.Kinds[partner] == naming.Protein && binds(e) {
				t.Add(partner, e.Strong)
			}
			all[node] = t
		}
	}
	for _, t := range all {
		slices.Sort(t.Strong)
		slices.Sort(t.Weak)
	}
	return all
}
