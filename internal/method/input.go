package method

import (
	"context"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
	"rnago/internal/evidence/registry"
	"rnago/ontology"
)

// Input is the evidence that a method starts from. It holds no labels.
type Input struct {
	Ontology *ontology.DAG
	Kinds    []naming.Kind // by node
	Families []int         // by node; see naming.Catalog.Family
	Evidence evidence.Set
	Network  *network.Network
}

// NewInput gathers the evidence of a data set.
func NewInput(ctx context.Context, data *source.Dataset, s Settings) (*Input, error) {
	gathered, joined, err := registry.Gather(ctx, data, s.Network)
	if err != nil {
		return nil, err
	}
	families := make([]int, data.Names.Len())
	for node := range families {
		families[node] = data.Names.Family(naming.Node(node))
	}
	return &Input{data.Ontology, data.Kinds, families, gathered, joined}, nil
}

// RNAs returns all lncRNAs and miRNAs, ascending.
func (in *Input) RNAs() (nodes []naming.Node) {
	for node, kind := range in.Kinds {
		if kind != naming.Protein {
			nodes = append(nodes, naming.Node(node))
		}
	}
	return nodes
}

func (in *Input) family(node naming.Node) int { return in.Families[node] }
