// Package interaction is the evidence that two molecules bind: tables of pairs, STRING, miRTarBase, NPInter and ENCORI.
package interaction

import (
	"context"

	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
)

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return network.Interaction }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	const section = "interactions"
	return []source.Format{
		{Section: section, Name: "table", Read: adding(readTable), Required: []string{"from", "to"}, Optional: []string{"weight", "evidence"}, Check: checkTable},
		{
			Section: section, Name: "string", Read: adding(readSTRING), Check: checkSTRING,
			Optional: []string{"info", "aliases", "min_score", "text_mining"}, SideFiles: []string{"info", "aliases"},
		},
		{Section: section, Name: "mirtarbase", Read: adding(readMiRTarBase)},
		{Section: section, Name: "npinter", Read: adding(readNPInter)},
		{Section: section, Name: "encori", Read: adding(readENCORI)},
	}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered { return gathered{data} }

type gathered struct{ data *source.Dataset }

func (g gathered) Edges(context.Context, network.Options) ([]network.Edge, error) {
	pairs := Of(g.data)
	edges := make([]network.Edge, len(pairs))
	for i, p := range pairs {
		edges[i] = network.Edge{A: p.A, B: p.B, Weight: p.Weight, Strong: p.Strong}
	}
	return edges, nil
}
