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
// The walk is reversible: with s the nodes' strengths, sᵢ Rᵢⱼ = sⱼ Rⱼᵢ. So a walker's last step is taken
// only into the nodes after its own, and serves both rows. The nodes go by falling degree, which spares the dearest.
type ratioRows struct {
	walk     *restartWalk // on the nodes in that order
	original []int32      // each one's number in the given graph
	rarity   []float32
	rows     []ratioRow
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
	r.walk = newRestartWalk(g.among(r.original), o)
	r.rarity = r.walk.rarity()
	return r
}

// fill walks from the nodes [lo, hi), and offers their ratios with all nodes from lo on.
func (r *ratioRows) fill(block *restartBlock, lo, hi int) {
	const tileNodes = 256
	tile, byWalker := kernel.NewMatrix(tileNodes, walkersAbreast), kernel.NewMatrix(walkersAbreast, tileNodes)
	reversal, reversed := make([]float32, hi-lo), make([]float32, hi-lo)
	for walker := range reversal {
		reversal[walker] = r.rarity[lo+walker] / r.walk.leaving[lo+walker]
	}
	block.start(lo, hi)
	for first := lo; first < len(r.rows); first += tileNodes {
		nodes := min(tileNodes, len(r.rows)-first)
		for i := range nodes {
			node, visits := first+i, tile.Row(i)
			if block.finish(visits, node); node >= hi {
				clear(reversed)
				kernel.AddProduct(reversed, visits[:hi-lo], reversal)
				kernel.Scale(r.walk.leaving[node], reversed)
				r.rows[node].add(lo, reversed)
			}
			kernel.Scale(r.rarity[node], visits)
		}
		kernel.Transpose(byWalker.Columns(0, nodes), tile.Slice(0, nodes))
		for walker := range hi - lo {
			r.rows[lo+walker].add(first, byWalker.Row(walker)[:nodes])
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
