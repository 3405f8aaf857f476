package embedding

import (
	"context"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

// PPMI returns the positive pointwise mutual information of a random walk with restart (Cao, Lu and Xu 2016).
// With A the transition matrix, α = o.Continue and P₀ = I,
//
//	Pₖ = α Pₖ₋₁ A + (1-α) P₀,   R = P₁ + … + P_Steps,   PPMIᵢⱼ = max(0, ln(Rᵢⱼ ΣR / (ΣRᵢ. ΣR.ⱼ)))
//
// The entries that it keeps are exact: rows are cut to o.Keep only at the end. Isolated nodes take no part.
func PPMI(ctx context.Context, g *Graph, o RestartOptions) (*Sparse, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	c := g.connected()
	m, err := ppmi(ctx, c.Graph, o)
	if err != nil {
		return nil, err
	}
	starts := make([]int, g.Len()+1)
	for node, original := range c.original {
		starts[original+1] = m.Starts[node+1]
	}
	for node := range g.Len() {
		starts[node+1] = max(starts[node+1], starts[node])
	}
	for k, column := range m.Columns {
		m.Columns[k] = c.original[column]
	}
	m.Rows, m.Cols, m.Starts = g.Len(), g.Len(), starts
	return m, nil
}

// ppmi is PPMI for valid options and a graph without isolated nodes.
func ppmi(ctx context.Context, g *Graph, o RestartOptions) (*Sparse, error) {
	n := g.Len()
	stage := progress.Begin(ctx, "restart walks", n)
	defer stage.End()
	rows := newRatioRows(g, o)
	err := parallel.BlockWorkers(ctx, n, walksPerBlock, func() func(lo, hi int) {
		block := rows.walk.newBlock()
		return func(lo, hi int) {
			rows.fill(block, lo, hi)
			stage.Add(int64(hi - lo))
		}
	})
	if err != nil {
		return nil, err
	}
	m, err := rows.matrix(ctx)
	kernel.Log(m.Values)
	return m, err
}
