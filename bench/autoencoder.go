package main

import (
	"context"
	"fmt"

	"rnago/embedding"
	"rnago/internal/numeric/kernel"
)

// compareAutoencoder trains each default layer for one epoch on the whole network's PPMI matrix, and encodes every node.
func compareAutoencoder(ctx context.Context, r *harness) ([]row, error) {
	n, err := r.network()
	if err != nil {
		return nil, err
	}
	g, o := newSubgraph(n, nil), embedding.DefaultDNGROptions()
	o.Epochs = 1
	m, err := embedding.PPMI(ctx, g.Graph, o.Restart)
	if err != nil {
		return nil, err
	}
	if err := writeRows(r, m.Rows, m.Row); err != nil {
		return nil, err
	}
	var codes kernel.Matrix
	ours, err := fastest(1, func() (err error) {
		codes, err = embedding.Autoencode(ctx, m, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	var peer struct{ Seconds float64 }
	if err := r.python(ctx, "autoencoder.py", &peer, asJSON(o)); err != nil {
		return nil, err
	}
	result := row{
		work: fmt.Sprintf("One autoencoder epoch, %d-%d-%d, batches of %d", m.Cols, o.Hidden[0], o.Dimensions, o.Batch),
		peer: "PyTorch", ours: ours, theirs: seconds(peer.Seconds), target: 2,
	}
	return compareVectors(ctx, r, g, codes, result)
}
