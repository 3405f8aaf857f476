package embedding

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// ratioRows keeps each row's largest ratios Rᵢⱼ ΣR / ΣR.ⱼ, whose logarithms are the [PPMI].
//
// The walk is reversible: with s the weighted degrees, sᵢ Rᵢⱼ = sⱼ Rⱼᵢ. So the last step computes only
// the upper triangle. The nodes are ordered by falling degree, so that the costliest columns are the shortest.
type ratioRows struct {
	walk            *restartWalk // on the nodes in that order
	original        []int32      // each one's number in the given graph
	inverseMarginal []float32
	rows            []ratioRow
}

type ratioRow struct {
	mu   sync.Mutex
	best *kernel.Largest
}

func (r *ratioRow) add(column int, ratios []float32) {
	r.mu.Lock()
	r.best.Add(column, ratios)
	r.mu.Unlock()
}

func newRatioRows(g *Graph, o RestartOptions) *ratioRows {
	r := &ratioRows{rows: make([]ratioRow, g.Len())}
	for node := range r.rows {
		r.original, r.rows[node].best = append(r.original, int32(node)), kernel.NewLargest(cmp.Or(o.Keep, g.Len()), 1)
	}
	slices.SortStableFunc(r.original, func(a, b int32) int { return cmp.Compare(g.Degree(int(b)), g.Degree(int(a))) })
	r.walk = newRestartWalk(g.induced(r.original), o)
	r.inverseMarginal = r.walk.inverseMarginal()
	return r
}

// fill walks from the nodes [lo, hi), and adds their ratios with all nodes from lo on to both nodes' rows.
func (r *ratioRows) fill(block *restartBlock, lo, hi int) {
	const tileNodes = 256
	tile, byWalk := kernel.NewMatrix(tileNodes, walksPerBlock), kernel.NewMatrix(walksPerBlock, tileNodes)
	reversal, reversed := make([]float32, hi-lo), make([]float32, hi-lo)
	for start := range reversal {
		reversal[start] = r.inverseMarginal[lo+start] / r.walk.inverseDegree[lo+start]
	}
	block.start(lo, hi)
	for first := lo; first < len(r.rows); first += tileNodes {
		nodes := min(tileNodes, len(r.rows)-first)
		for i := range nodes {
			node, visits := first+i, tile.Row(i)
			if block.finish(visits, node); node >= hi {
				clear(reversed)
				kernel.AddProduct(reversed, visits[:hi-lo], reversal)
				kernel.Scale(r.walk.inverseDegree[node], reversed)
				r.rows[node].add(lo, reversed)
			}
			kernel.Scale(r.inverseMarginal[node], visits)
		}
		kernel.Transpose(byWalk.Columns(0, nodes), tile.Slice(0, nodes))
		for start := range hi - lo {
			r.rows[lo+start].add(first, byWalk.Row(start)[:nodes])
		}
	}
}

// matrix returns the kept ratios in the given graph's numbering, once all blocks are filled.
func (r *ratioRows) matrix(ctx context.Context) (*Sparse, error) {
	n := len(r.original)
	kept, starts := make([][]kernel.Ranked, n), make([]int, n+1)
	if err := parallel.For(ctx, n, func(i int) { kept[r.original[i]] = r.rows[i].best.Take() }); err != nil {
		return new(Sparse), err
	}
	for node, row := range kept {
		starts[node+1] = starts[node] + len(row)
	}
	m := &Sparse{Rows: n, Cols: n, Starts: starts, Columns: make([]int32, starts[n]), Values: make([]float32, starts[n])}
	return m, parallel.Workers(ctx, n, func() func(int) {
		var entries []uint64 // a column above its value's bits
		return func(node int) {
			entries = entries[:0]
			for _, k := range kept[node] {
				entries = append(entries, uint64(r.original[k.Position()])<<32|uint64(math.Float32bits(k.Value())))
			}
			slices.Sort(entries)
			columns, values := m.Row(node)
			for i, e := range entries {
				columns[i], values[i] = int32(e>>32), math.Float32frombits(uint32(e))
			}
		}
	})
}
