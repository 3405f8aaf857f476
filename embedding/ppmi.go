package embedding

import (
	"cmp"
	"context"
	"math"
	"slices"

	"rnago/internal/kernel"
	"rnago/internal/parallel"
	"rnago/internal/progress"
)

// PPMI returns the positive pointwise mutual information of a random walk with restart (Cao, Lu and Xu 2016).
// With A the transition matrix, α = o.Continue and P₀ = I,
//
//	Pₖ = α Pₖ₋₁ A + (1-α) P₀,   R = P₁ + … + P_Steps,   PPMIᵢⱼ = max(0, ln(Rᵢⱼ ΣR / (ΣRᵢ. ΣR.ⱼ)))
//
// The entries that it keeps are exact: rows are cut to o.Keep only at the end. Isolated nodes take no part.
func PPMI(ctx context.Context, g *Graph, o RestartOptions) (*Sparse, error) {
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

// ppmi is PPMI for a graph without isolated nodes.
func ppmi(ctx context.Context, g *Graph, o RestartOptions) (*Sparse, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	n := g.Len()
	stage := progress.Begin(ctx, "restart walks", n)
	defer stage.End()
	walk := newRestartWalk(g, o)
	rarity := walk.rarity()
	columns, values := make([][]int32, n), make([][]float32, n)
	err := parallel.BlockWorkers(ctx, n, walkersAbreast, func() func(lo, hi int) {
		const tileNodes = 256
		block := walk.newBlock()
		tile, byWalker := kernel.NewMatrix(tileNodes, walkersAbreast), kernel.NewMatrix(walkersAbreast, tileNodes)
		var best [walkersAbreast]*kernel.Largest
		for i := range best {
			best[i] = kernel.NewLargest(cmp.Or(o.Keep, n), 1)
		}
		return func(lo, hi int) {
			block.start(lo, hi)
			for first := 0; first < n; first += tileNodes {
				nodes := min(tileNodes, n-first)
				for i := range nodes {
					block.finish(tile.Row(i), first+i)
					kernel.Scale(rarity[first+i], tile.Row(i))
				}
				kernel.Transpose(byWalker.Columns(0, nodes), tile.Slice(0, nodes))
				for i := range hi - lo {
					best[i].Add(first, byWalker.Row(i)[:nodes])
				}
			}
			for node := lo; node < hi; node++ {
				columns[node], values[node] = best[node-lo].Take()
				for k, ratio := range values[node] {
					values[node][k] = float32(math.Log(float64(ratio)))
				}
			}
			stage.Add(int64(hi - lo))
		}
	})
	if err != nil {
		return nil, err
	}
	starts := make([]int, n+1)
	for node, row := range columns {
		starts[node+1] = starts[node] + len(row)
	}
	return &Sparse{Rows: n, Cols: n, Starts: starts, Columns: slices.Concat(columns...), Values: slices.Concat(values...)}, nil
}
