package expression

import (
	"cmp"
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/progress"
)

// Scores exist one tile at a time, small enough for the second-level cache.
const tileRows, tileCols = 192, 512

// roundingNoise is the most that a true correlation of zero comes to in float32.
const roundingNoise = 1e-6

// Edges returns the co-expression edges of all blocks, sorted, each pair once.
func (g *gathered) Edges(ctx context.Context, o network.Options) ([]network.Edge, error) {
	sides, positions := newSides(g)
	var tables []*scoreTable
	rows := 0
	for block := range network.Blocks {
		if t := newScoreTable(g, block, sides, positions); len(t.sets) > 0 || slices.ContainsFunc(t.given, func(row []givenScore) bool { return row != nil }) {
			tables = append(tables, t)
			rows += len(t.rows.nodes)
		}
	}
	stage := progress.Begin(ctx, "co-expression", rows)
	defer stage.End()

	var chosen [][]network.Edge
	for _, t := range tables {
		top, err := t.topNeighbors(ctx, o.Neighbors, stage)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, top...)
	}
	return sortedEdges(ctx, chosen, len(g.kinds))
}

// sortedEdges joins lists of edges by a counting sort on A, and keeps each pair once.
func sortedEdges(ctx context.Context, lists [][]network.Edge, nodes int) ([]network.Edge, error) {
	next := make([]int, nodes+2) // next[a+1] is where a's next edge goes, and so ends as the start of a+1's
	for _, list := range lists {
		for _, e := range list {
			next[e.A+2]++
		}
	}
	for node := range nodes {
		next[node+2] += next[node+1]
	}
	edges := make([]network.Edge, next[nodes+1])
	for _, list := range lists {
		for _, e := range list {
			edges[next[e.A+1]] = e
			next[e.A+1]++
		}
	}
	err := parallel.Blocks(ctx, nodes, 256, func(lo, hi int) {
		for node := lo; node < hi; node++ {
			slices.SortFunc(edges[next[node]:next[node+1]], func(x, y network.Edge) int { return int(x.B - y.B) })
		}
	})
	return slices.CompactFunc(edges, func(x, y network.Edge) bool { return x.A == y.A && x.B == y.B }), err
}

// A scoreTable is one block's matrix of co-expression scores, combined over data sets by DNGRGO's equation 7:
//
//	S = 1 - ∏ (1 - Sₙ) over the data sets n with Sₙ > 0
type scoreTable struct {
	rows, cols *side
	sets       []int          // expression data sets that cover both sides
	given      [][]givenScore // precomputed scores by row, sorted by column
}

type givenScore struct {
	column int32
	score  float32
}

func newScoreTable(g *gathered, block network.Block, sides map[naming.Kind]*side, positions []int32) *scoreTable {
	rowKind, colKind := block.Ends()
	// Profiles are correlated in three blocks only; precomputed pairs count in all.
	correlated := block == network.LncRNAProtein || block == network.MiRNAMiRNA || block == network.LncRNALncRNA
	t := &scoreTable{rows: sides[rowKind], cols: sides[colKind], given: make([][]givenScore, len(sides[rowKind].nodes))}
	for set := range g.matrices {
		if correlated && t.rows.profiles[set].positions != nil && t.cols.profiles[set].positions != nil {
			t.sets = append(t.sets, set)
		}
	}
	give := func(row, column naming.Node, score float32) {
		if g.kinds[row] == rowKind && g.kinds[column] == colKind {
			t.given[positions[row]] = append(t.given[positions[row]], givenScore{positions[column], score})
		}
	}
	for _, pairs := range g.pairs {
		for _, p := range pairs {
			give(p.A, p.B, p.Weight)
			give(p.B, p.A, p.Weight)
		}
	}
	for _, scores := range t.given {
		slices.SortFunc(scores, func(x, y givenScore) int { return cmp.Compare(x.column, y.column) })
	}
	return t
}

// topNeighbors returns, for each row, the edges to its best columns.
func (t *scoreTable) topNeighbors(ctx context.Context, neighbors int, stage progress.Stage) ([][]network.Edge, error) {
	top := make([][]network.Edge, len(t.rows.nodes))
	return top, parallel.BlockWorkers(ctx, len(top), tileRows, func() func(lo, hi int) {
		tile, spare := kernel.NewMatrix(tileRows, tileCols), kernel.NewMatrix(tileRows, tileCols)
		var best [tileRows]*kernel.Largest
		for i := range best {
			best[i] = kernel.NewLargest(neighbors, roundingNoise)
		}
		return func(lo, hi int) {
			for col := 0; col < len(t.cols.nodes); col += tileCols {
				width := min(tileCols, len(t.cols.nodes)-col)
				scores := tile.Slice(0, hi-lo).Columns(0, width)
				t.fill(scores, spare.Slice(0, hi-lo).Columns(0, width), lo, col)
				for i := range scores.Rows {
					best[i].Add(col, scores.Row(i))
				}
			}
			for row := lo; row < hi; row++ {
				top[row] = t.edges(row, best[row-lo])
			}
			stage.Add(int64(hi - lo))
		}
	})
}

// fill computes the tile whose corner is at the given row and column. It may leave negative scores.
func (t *scoreTable) fill(tile, spare kernel.Matrix, row, col int) {
	correlate := func(to kernel.Matrix, set int) {
		correlateTile(to, t.rows.profiles[set].within(row, tile.Rows), t.cols.profiles[set].within(col, tile.Cols), row, col)
	}
	if len(t.sets) == 0 {
		tile.Clear()
	}
	for n, set := range t.sets {
		if n == 0 {
			correlate(tile, set)
			continue
		}
		correlate(spare, set)
		for i := range tile.Rows {
			kernel.NoisyOr(spare.Row(i), tile.Row(i))
		}
	}
	for i := range tile.Rows {
		scores, given := tile.Row(i), t.given[row+i]
		k, _ := slices.BinarySearchFunc(given, col, func(g givenScore, col int) int { return int(g.column) - col })
		for ; k < len(given) && int(given[k].column) < col+tile.Cols; k++ {
			j := int(given[k].column) - col
			scores[j] = network.Either(scores[j], given[k].score)
		}
		if self := row + i - col; t.rows == t.cols && 0 <= self && self < tile.Cols {
			scores[self] = 0
		}
	}
}

func (t *scoreTable) edges(row int, best *kernel.Largest) []network.Edge {
	kept := best.Take()
	edges := make([]network.Edge, len(kept))
	for k, column := range kept {
		a, b := t.rows.nodes[row], t.cols.nodes[column.Position()]
		edges[k] = network.Edge{A: min(a, b), B: max(a, b), Weight: min(column.Value(), 1)}
	}
	return edges
}
