package embedding

import (
	"math"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// walksPerBlock is how many start nodes share one pass over the edges.
const walksPerBlock = 64

// A restartWalk computes R = Σ coefficients[k] Aᵏ, which is the R of [PPMI] with rows that sum to 1, by Horner's rule.
type restartWalk struct {
	graph         *Graph
	coefficients  []float32
	inverseDegree []float32 // by node: 1 over its weighted degree
	transposed    *Sparse   // Aᵀ
	sparseSteps   int       // the number of first steps that are taken sparsely, edge by edge, since they reach few nodes
}

func newRestartWalk(g *Graph, o RestartOptions) *restartWalk {
	w := &restartWalk{graph: g, coefficients: make([]float32, o.Steps+1), inverseDegree: make([]float32, g.Len())}
	for k := range w.coefficients {
		restarts := (1 - o.Continue) * float64(o.Steps-k)
		w.coefficients[k] = float32(math.Pow(o.Continue, float64(k)) * (restarts + float64(min(k, 1))) / float64(o.Steps))
	}
	pathsOfTwo := 0
	for node, degree := range g.weightedDegrees() {
		w.inverseDegree[node] = float32(1 / degree)
		pathsOfTwo += g.Degree(node) * g.Degree(node)
	}
	transposed := *g.adjacency
	transposed.Values = make([]float32, len(transposed.Columns))
	for k, from := range transposed.Columns {
		transposed.Values[k] = g.adjacency.Values[k] * w.inverseDegree[from]
	}
	w.transposed = &transposed
	// A dense pass over one edge costs about as much as two sparse pushes.
	if w.sparseSteps = 1; pathsOfTwo < 2*len(transposed.Columns)*g.Len()/walksPerBlock {
		w.sparseSteps = 2
	}
	w.sparseSteps = min(w.sparseSteps, o.Steps-1)
	return w
}

// inverseMarginal returns ΣR / ΣR.ⱼ for each node j, from one walk that starts at all nodes at once.
func (w *restartWalk) inverseMarginal() []float32 {
	n := w.graph.Len()
	mass, next := make([]float64, n), make([]float64, n)
	for k := len(w.coefficients) - 1; k >= 0; k-- {
		for node := range next {
			next[node] = float64(w.coefficients[k])
			from, probabilities := w.transposed.Row(node)
			for e, probability := range probabilities {
				next[node] += mass[from[e]] * float64(probability)
			}
		}
		mass, next = next, mass
	}
	inverseMarginal := make([]float32, n)
	for node, m := range mass {
		inverseMarginal[node] = float32(float64(n) / m)
	}
	return inverseMarginal
}

// A restartBlock holds the distributions of the walks from the nodes [lo, hi): a column for each walk, and a row for each node.
type restartBlock struct {
	*restartWalk
	lo, hi     int
	mass, next matrix.Dense
	sparseMass matrix.Dense // a few walks' distributions as rows, small enough to stay in the cache
}

func (w *restartWalk) newBlock() *restartBlock {
	b := &restartBlock{restartWalk: w, mass: kernel.NewMatrix(w.graph.Len(), walksPerBlock), sparseMass: kernel.NewMatrix(16, w.graph.Len())}
	if len(w.coefficients)-1 > w.sparseSteps+1 {
		b.next = kernel.NewMatrix(w.graph.Len(), walksPerBlock)
	}
	return b
}

// start takes all steps but the last.
func (b *restartBlock) start(lo, hi int) {
	b.lo, b.hi = lo, hi
	passes := len(b.coefficients) - 1 - b.sparseSteps
	for first := 0; first < walksPerBlock; first += b.sparseMass.Rows {
		for i := range b.sparseMass.Rows {
			mass := b.sparseMass.Row(i)
			clear(mass)
			if node := lo + first + i; node < hi {
				mass[node] = b.coefficients[passes]
				b.push(mass, node, 1, b.coefficients[passes+1:])
			}
		}
		kernel.Transpose(b.mass.Columns(first, first+b.sparseMass.Rows), b.sparseMass)
	}
	for k := passes - 1; k > 0; k-- {
		for node := range b.next.Rows {
			b.step(b.next.Row(node), node, b.coefficients[k])
		}
		b.mass, b.next = b.next, b.mass
	}
}

// push adds to mass the probability of every path from a node with up to len(coefficients) steps.
func (b *restartBlock) push(mass []float32, node int, probability float32, coefficients []float32) {
	if len(coefficients) == 0 {
		return
	}
	neighbors, weights := b.graph.Neighbors(node)
	probability *= b.inverseDegree[node]
	scale := coefficients[0] * probability
	for e, to := range neighbors {
		mass[to] += scale * weights[e]
	}
	if len(coefficients) > 1 {
		for e, to := range neighbors {
			b.push(mass, int(to), probability*weights[e], coefficients[1:])
		}
	}
}

// finish takes the last step into one node, and writes that node's column of R.
func (b *restartBlock) finish(to []float32, node int) { b.step(to, node, b.coefficients[0]) }

func (b *restartBlock) step(to []float32, node int, restart float32) {
	from, probabilities := b.transposed.Row(node)
	kernel.Gather(to, probabilities, kernel.Pick(b.mass, from))
	if b.lo <= node && node < b.hi {
		to[node-b.lo] += restart
	}
}
