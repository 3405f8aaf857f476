package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"rnago/embedding"
	"rnago/internal/data/network"
	"rnago/internal/numeric/kernel"
)

// compareDeepWalk uses PmiRGO's three networks and settings, but 2 walks from each node instead of 100.
// Our time includes walking; gensim is given its walks in a file and its vocabulary, and is timed on training alone.
func compareDeepWalk(ctx context.Context, r *harness) ([]row, error) {
	n, err := r.network()
	if err != nil {
		return nil, err
	}
	g := newSubgraph(n, func(e network.Edge) bool {
		return e.Block == network.ProteinProtein || e.Block == network.MiRNAProtein || e.Block == network.MiRNAMiRNA
	})
	if err := writeRows(r, g.Len(), g.Neighbors); err != nil {
		return nil, err
	}
	o := embedding.WalkOptions{Walks: 2, Length: 80, Window: 16, Dimensions: 512, Seed: 1}
	var vectors kernel.Matrix
	ours, theirs := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for range 3 { // by turns, since the machine's speed drifts
		start := time.Now()
		if vectors, err = embedding.DeepWalk(ctx, g.Graph, o); err != nil {
			return nil, err
		}
		ours = min(ours, time.Since(start))
		var peer struct{ Seconds float64 }
		if err := r.python(ctx, "deepwalk.py", &peer, asJSON(o)); err != nil {
			return nil, err
		}
		theirs = min(theirs, seconds(peer.Seconds))
	}
	result := row{
		work: fmt.Sprintf("DeepWalk, 512 dimensions, window 16, %.1f million tokens", float64(g.Len()*o.Walks*o.Length)/1e6),
		peer: "gensim", ours: ours, theirs: theirs, target: 3,
	}
	return compareVectors(ctx, r, g, vectors, result)
}
