package embedding

import (
	"math"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// walkersAbreast is how many start nodes share one pass over the edges.
const walkersAbreast = 64

// A restartWalk computes R = Σ shares[k] Aᵏ, which is the R of [PPMI] with rows that sum to 1, by Horner's rule.
type restartWalk struct {
	graph    *Graph
	shares   []float32
	leaving  []float32 // by node: 1 over the sum of its weights
	arriving *Sparse   // Aᵀ
	pushed   int       // the first steps, which reach so few nodes that following single edges is cheaper than a pass
}

func newRestartWalk(g *Graph, o RestartOptions) *restartWalk {
	w := &restartWalk{graph: g, shares: make([]float32, o.Steps+1), leaving: make([]float32, g.Len())}
	for k := range w.shares {
		restarts := (1 - o.Continue) * float64(o.Steps-k)
		w.shares[k] = float32(math.Pow(o.Continue, float64(k)) * (restarts + float64(min(k, 1))) / float64(o.Steps))
	}
	pathsOfTwo := 0
	for node, strength := range g.strengths() {
		w.leaving[node] = float32(1 / strength)
		pathsOfTwo += g.Degree(node) * g.Degree(node)
	}
	arriving := *g.adjacency
	arriving.Values = make([]float32, len(arriving.Columns))
	for k, from := range arriving.Columns {
		arriving.Values[k] = g.adjacency.Values[k] * w.leaving[from]
	}
	w.arriving = &arriving
	// An edge in a pass costs about as much as two pushed along for one walker.
	if w.pushed = 1; pathsOfTwo < 2*len(arriving.Columns)*g.Len()/walkersAbreast {
		w.pushed = 2
	}
	w.pushed = min(w.pushed, o.Steps-1)
	return w
}

// rarity returns ΣR / ΣR.ⱼ for each node j, by letting one walker start from every node at once.
func (w *restartWalk) rarity() []float32 {
	n := w.graph.Len()
	mass, next := make([]float64, n), make([]float64, n)
	for k := len(w.shares) - 1; k >= 0; k-- {
		for node := range next {
			next[node] = float64(w.shares[k])
			from, chances := w.arriving.Row(node)
			for e, chance := range chances {
				next[node] += mass[from[e]] * float64(chance)
			}
		}
		mass, next = next, mass
	}
	rarity := make([]float32, n)
	for node, m := range mass {
		rarity[node] = float32(float64(n) / m)
	}
	return rarity
}

// A restartBlock holds the walkers from the nodes [lo, hi): a column for each, and a row for each node they may be at.
type restartBlock struct {
	*restartWalk
	lo, hi     int
	mass, next matrix.Dense
	pushing    matrix.Dense // a row for each of a few walkers, which stays in the cache as mass would not
}

func (w *restartWalk) newBlock() *restartBlock {
	b := &restartBlock{restartWalk: w, mass: kernel.NewMatrix(w.graph.Len(), walkersAbreast), pushing: kernel.NewMatrix(16, w.graph.Len())}
	if len(w.shares)-1 > w.pushed+1 {
		b.next = kernel.NewMatrix(w.graph.Len(), walkersAbreast)
	}
	return b
}

// start takes all steps but the last.
func (b *restartBlock) start(lo, hi int) {
	b.lo, b.hi = lo, hi
	passes := len(b.shares) - 1 - b.pushed
	for first := 0; first < walkersAbreast; first += b.pushing.Rows {
		for i := range b.pushing.Rows {
			mass := b.pushing.Row(i)
			clear(mass)
			if node := lo + first + i; node < hi {
				mass[node] = b.shares[passes]
				b.push(mass, node, 1, b.shares[passes+1:])
			}
		}
		kernel.Transpose(b.mass.Columns(first, first+b.pushing.Rows), b.pushing)
	}
	for k := passes - 1; k > 0; k-- {
		for node := range b.next.Rows {
			b.step(b.next.Row(node), node, b.shares[k])
		}
		b.mass, b.next = b.next, b.mass
	}
}

// push follows every path from a node that has as many steps as there are shares.
func (b *restartBlock) push(mass []float32, node int, chance float32, shares []float32) {
	if len(shares) == 0 {
		return
	}
	neighbors, weights := b.graph.Neighbors(node)
	chance *= b.leaving[node]
	share := shares[0] * chance
	for e, to := range neighbors {
		mass[to] += share * weights[e]
	}
	if len(shares) > 1 {
		for e, to := range neighbors {
			b.push(mass, int(to), chance*weights[e], shares[1:])
		}
	}
}

// finish takes the last step into one node, and writes that node's column of R.
func (b *restartBlock) finish(to []float32, node int) { b.step(to, node, b.shares[0]) }

func (b *restartBlock) step(to []float32, node int, restart float32) {
	from, chances := b.arriving.Row(node)
	kernel.Gather(to, chances, kernel.Pick(b.mass, from))
	if b.lo <= node && node < b.hi {
		to[node-b.lo] += restart
	}
}
