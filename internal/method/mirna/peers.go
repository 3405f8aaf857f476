package mirna

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
)

// peers are the miRNAs that are curated in one aspect and have strong targets.
type peers struct {
	nodes   []naming.Node // ascending
	rows    []int         // in the atlas
	columns []int32       // by position; -1 for a term that no curated miRNA has
	carried [][]int32     // by peer: the columns of its terms
	// surprises holds each peer's labels less what its number of targets predicts.
	surprises kernel.Matrix
	// precision is the inverse of the peers' functional likeness plus a ridge.
	precision kernel.Matrix
}

// newPeers returns nil if the aspect has none.
func newPeers(a *aspectLayer) *peers {
	l := a.layer
	p := &peers{columns: slices.Repeat([]int32{-1}, l.terms.Len())}
	for _, node := range a.curated.Nodes() {
		if row, ok := l.atlas.rows[node]; ok {
			p.nodes, p.rows = append(p.nodes, node), append(p.rows, row)
		}
	}
	seen := slices.DeleteFunc(slices.Clone(a.positions), func(at int32) bool { return a.Carriers[at] == 0 })
	if len(p.nodes) == 0 || len(seen) == 0 {
		return nil
	}
	p.surprises, p.carried = kernel.NewMatrix(len(p.nodes), len(seen)), make([][]int32, len(p.nodes))
	for i, node := range p.nodes {
		q := a.inquire(&subject{node: node, targets: l.atlas.targets[node]}, byCounts)
		surprise := p.surprises.Row(i)
		for column, at := range seen {
			p.columns[at] = int32(column)
			surprise[column] = -logistic.Sigmoid(q.logOdds(at))
			if a.curated.Has(node, l.terms.Terms()[at]) {
				surprise[column]++
				p.carried[i] = append(p.carried[i], int32(column))
			}
		}
	}
	p.invert(l.likenesses)
	return p
}

// ridge shrinks the regression on functional likeness, whose diagonal is 1.
const ridge = 3

func (p *peers) invert(likenesses map[naming.Node]likeness) {
	n := len(p.nodes)
	gram := mat.NewSymDense(n, nil)
	for i, node := range p.nodes {
		for j, row := range p.rows[:i+1] {
			gram.SetSym(j, i, float64(likenesses[node].function[row]))
		}
		gram.SetSym(i, i, gram.At(i, i)+ridge)
	}
	inverse := invert(gram)
	p.precision = kernel.NewMatrix(n, n)
	for i := range n {
		for j := range n {
			p.precision.Row(i)[j] = float32(inverse.At(i, j))
		}
	}
}

// invert inverts a Gram matrix plus a ridge, or a block of its inverse; neither can be singular.
func invert(m *mat.SymDense) *mat.SymDense {
	var cholesky mat.Cholesky
	var inverse mat.SymDense
	if !cholesky.Factorize(m) || cholesky.InverseTo(&inverse) != nil {
		panic("mirna: likeness is not positive definite")
	}
	return &inverse
}

// A peerVote is what the peers say of one miRNA.
type peerVote struct {
	*peers
	byFunction, byOverlap []float32 // each peer's weight
	totalOverlap          float32
	surprise, carriers    []float32 // weighted sums, by column
}

// consult asks all peers but the excluded ones. It returns nil if there is nothing to ask.
func (p *peers) consult(l likeness, excluded []naming.Node) *peerVote {
	if p == nil || l.function == nil {
		return nil
	}
	var silent []int
	for _, node := range excluded {
		if i, ok := slices.BinarySearch(p.nodes, node); ok {
			silent = append(silent, i)
		}
	}
	v := &peerVote{
		peers: p, byFunction: p.ridgeWeights(l, silent), byOverlap: make([]float32, len(p.nodes)),
		surprise: make([]float32, p.surprises.Cols), carriers: make([]float32, p.surprises.Cols),
	}
	for i, row := range p.rows {
		if slices.Contains(silent, i) {
			continue
		}
		kernel.Axpy(v.byFunction[i], p.surprises.Row(i), v.surprise)
		cosine := l.overlap[row]
		v.byOverlap[i] = cosine * cosine * cosine
		v.totalOverlap += v.byOverlap[i]
		for _, column := range p.carried[i] {
			v.carriers[column] += v.byOverlap[i]
		}
	}
	return v
}

// ridgeWeights returns the peers' weights in a kernel ridge regression that leaves out
// the silent ones S. With P the precision and u = P·k, they are u − P[:,S]·P[S,S]⁻¹·u[S].
func (p *peers) ridgeWeights(l likeness, silent []int) []float32 {
	weights := make([]float32, len(p.nodes))
	for i, row := range p.rows {
		kernel.Axpy(l.function[row], p.precision.Row(i), weights)
	}
	if len(silent) == 0 {
		return weights
	}
	block, share := mat.NewSymDense(len(silent), nil), mat.NewVecDense(len(silent), nil)
	for a, i := range silent {
		share.SetVec(a, float64(weights[i]))
		for b, j := range silent[:a+1] {
			block.SetSym(b, a, float64(p.precision.Row(i)[j]))
		}
	}
	var correction mat.VecDense
	correction.MulVec(invert(block), share)
	for a, i := range silent {
		kernel.Axpy(-float32(correction.AtVec(a)), p.precision.Row(i), weights)
	}
	for _, i := range silent {
		weights[i] = 0
	}
	return weights
}

func (v *peerVote) alike(at int32, rate float32) float32 {
	return standardize(v.surprise[v.columns[at]], rate)
}

func standardize(surprise, rate float32) float32 { return surprise / sqrt(rate*(1-rate)+0.005) }

func (v *peerVote) sharing(at int32, rate float32) float32 {
	return shift(v.carriers[v.columns[at]], v.totalOverlap, rate)
}

// shift returns how far weighted carriers move the log-odds from those of the rate.
func shift(carriers, total, rate float32) float32 {
	const rateWeight = 0.2
	return logistic.Logit((carriers+rateWeight*rate)/(total+rateWeight)) - logistic.Logit(rate)
}
