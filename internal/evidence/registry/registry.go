// Package registry lists the kinds of evidence, and reads and gathers them all.
package registry

import (
	"context"

	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/genelist"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/neighbor"
	"rnago/internal/evidence/targetscan"
)

// The order is that of the sections in reports, of the features in an embedding, and of the parts of an RNA's context.
var kinds = []evidence.Kind{
	expression.Kind{},
	interaction.Kind{},
	targetscan.Kind{},
	genelist.Kind{},
	neighbor.Kind{},
}

// Formats returns the formats of every kind.
func Formats() (formats []source.Format) {
	for _, kind := range kinds {
		formats = append(formats, kind.Formats()...)
	}
	return formats
}

// Load is [source.Load] with every format.
func Load(ctx context.Context, sourcesYAML string) (*source.Dataset, error) {
	return source.Load(ctx, sourcesYAML, Formats()...)
}

// Gather returns a data set's evidence and the network that joins its edges.
func Gather(ctx context.Context, data *source.Dataset, o network.Options) (evidence.Set, *network.Network, error) {
	if err := o.Validate(); err != nil {
		return nil, nil, err
	}
	set, joined := make(evidence.Set, len(kinds)), &network.Network{Kinds: data.Kinds}
	for i, kind := range kinds {
		set[i] = kind.Gather(data)
		edges, err := set[i].Edges(ctx, o)
		if err != nil {
			return nil, nil, err
		}
		joined.Add(kind.Name(), edges)
	}
	return set, joined, nil
}
