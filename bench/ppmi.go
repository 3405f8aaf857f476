package main

import (
	"context"
	"fmt"
	"math"

	"rnago/embedding"
)

// comparePPMI compares the sums of rows, which do not depend on how ties are broken.
func comparePPMI(ctx context.Context, r *harness) ([]row, error) {
	n, err := r.network()
	if err != nil {
		return nil, err
	}
	g, o := newSubgraph(n, nil), embedding.DefaultRestartOptions()
	if err := writeRows(r, g.Len(), g.Neighbors); err != nil {
		return nil, err
	}
	var m *embedding.Sparse
	ours, err := fastest(1, func() (err error) {
		m, err = embedding.PPMI(ctx, g.Graph, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	var peer struct {
		Seconds float64
		Sums    []float64
	}
	if err := r.python(ctx, "ppmi.py", &peer, asJSON(o)); err != nil {
		return nil, err
	}
	worst := 0.0
	for i, theirs := range peer.Sums {
		_, values := m.Row(i)
		worst = max(worst, math.Abs(sum(values)/theirs-1))
	}
	return []row{{
		work: fmt.Sprintf("Restart walk and PPMI, %d nodes, %d steps", g.Len(), o.Steps),
		peer: "SciPy", ours: ours, theirs: seconds(peer.Seconds), target: 3,
		quality: fmt.Sprintf("row sums within %.0e, relatively", worst), equallyGood: len(peer.Sums) == m.Rows && worst < 1e-3,
	}}, nil
}

func sum(values []float32) (total float64) {
	for _, v := range values {
		total += float64(v)
	}
	return total
}
