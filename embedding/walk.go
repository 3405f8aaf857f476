package embedding

import (
	"math/rand/v2"
	"slices"
)

// A walker extends a walk of one node until it is full or stuck. It is safe for concurrent use.
type walker func(walk []int32, random *rand.Rand) []int32

// weightedWalker follows edges in proportion to their weights.
func weightedWalker(g *Graph) walker {
	edges := newAliasTable(g.adjacency)
	return func(walk []int32, random *rand.Rand) []int32 {
		for len(walk) < cap(walk) {
			walk = append(walk, edges.draw(int(walk[len(walk)-1]), random))
		}
		return walk
	}
}

// biasedWalker takes node2vec's second-order steps. Rejection sampling spares it a table for each edge.
func biasedWalker(g *Graph, p, q float64) walker {
	edges := newAliasTable(g.adjacency)
	back, away := 1/p, 1/q
	accepts := func(previous, next int32, draw float64) bool {
		if draw *= max(back, away, 1); next == previous {
			return draw < back
		}
		if (draw < 1) == (draw < away) {
			return draw < 1
		}
		neighbors, _ := g.Neighbors(int(previous))
		_, near := slices.BinarySearch(neighbors, next)
		return near == (draw < 1)
	}
	return func(walk []int32, random *rand.Rand) []int32 {
		for n := len(walk); n < cap(walk); n = len(walk) {
			next := edges.draw(int(walk[n-1]), random)
			if n == 1 || g.Degree(int(walk[n-1])) == 1 || accepts(walk[n-2], next, random.Float64()) {
				walk = append(walk, next)
			}
		}
		return walk
	}
}

// metapathWalker goes round one of the cycles of types. It draws the cycle, and the place in it,
// from those that allow a first step.
func metapathWalker(g *Graph, types []uint8, cycles [][]uint8) walker {
	byType := func(node int32, t uint8) int { return int(node)*maxTypes + int(t) }
	edges := newAliasTable(collect(g.Len()*maxTypes, g.Len(), func(add func(row, column int32, value float32)) {
		for node := range int32(g.Len()) {
			neighbors, weights := g.Neighbors(int(node))
			for k, to := range neighbors {
				add(int32(byType(node, types[to])), to, weights[k])
			}
		}
	}))
	var rotations [][]uint8
	for _, cycle := range cycles {
		for i := range cycle {
			rotations = append(rotations, slices.Concat(cycle[i:], cycle[:i]))
		}
	}
	return func(walk []int32, random *rand.Rand) []int32 {
		var cycle []uint8
		possible := 0
		for _, r := range rotations {
			if r[0] == types[walk[0]] && !edges.isEmpty(byType(walk[0], r[1%len(r)])) {
				if possible++; random.IntN(possible) == 0 {
					cycle = r
				}
			}
		}
		for n := len(walk); n < cap(walk) && cycle != nil; n++ {
			row := byType(walk[n-1], cycle[n%len(cycle)])
			if edges.isEmpty(row) {
				break
			}
			walk = append(walk, edges.draw(row, random))
		}
		return walk
	}
}

// countVisits estimates how often walks meet each node, from one walk out of each.
// A node that no walk reaches or leaves counts zero.
func countVisits(nodes int, w walker, o WalkOptions) []int {
	visits, random, buffer := make([]int, nodes), newRandom(o.Seed, countStream), make([]int32, 1, o.Length)
	for start := range nodes {
		buffer[0] = int32(start)
		if walk := w(buffer, random); len(walk) > 1 {
			for _, node := range walk {
				visits[node]++
			}
		}
	}
	return visits
}
