package mirna

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/logistic"
)

// neighbors are the miRNAs that are curated in one aspect and have strong targets.
type neighbors struct {
	Hyperparameters
	nodes   []naming.Node // ascending
	rows    []int         // in the index
	columns []int32       // by position; -1 for a term that no curated miRNA has
	carried [][]int32     // by neighbor: the columns of its terms
	// residuals holds each neighbor's labels less what its number of targets predicts.
	residuals kernel.Matrix
	// precision is the inverse of the neighbors' functional similarity plus a ridge.
	precision kernel.Matrix
}

// newNeighbors returns nil if the aspect has none.
func newNeighbors(a *aspectRegression) *neighbors {
	l := a.regression
	p := &neighbors{Hyperparameters: l.Hyperparameters, columns: slices.Repeat([]int32{-1}, l.terms.Len())}
	for _, node := range a.curated.Nodes() {
		if row, ok := l.index.rows[node]; ok {
			p.nodes, p.rows = append(p.nodes, node), append(p.rows, row)
		}
	}
	seen := slices.DeleteFunc(slices.Clone(a.positions), func(at int32) bool { return a.Carriers[at] == 0 })
	if len(p.nodes) == 0 || len(seen) == 0 {
		return nil
	}
	p.residuals, p.carried = kernel.NewMatrix(len(p.nodes), len(seen)), make([][]int32, len(p.nodes))
	for i, node := range p.nodes {
		q := a.newExtractor(&query{node: node, targets: l.index.targets[node]}, byCounts)
		residual := p.residuals.Row(i)
		for column, at := range seen {
			p.columns[at] = int32(column)
			residual[column] = -logistic.Sigmoid(q.logOdds(at))
			if a.curated.Has(node, l.terms.Terms()[at]) {
				residual[column]++
				p.carried[i] = append(p.carried[i], int32(column))
			}
		}
	}
	p.invert(l.similarities)
	return p
}

func (p *neighbors) invert(similarities map[naming.Node]similarity) {
	n := len(p.nodes)
	gram := mat.NewSymDense(n, nil)
	for i, node := range p.nodes {
		for j, row := range p.rows[:i+1] {
			gram.SetSym(j, i, float64(similarities[node].function[row]))
		}
		gram.SetSym(i, i, gram.At(i, i)+float64(p.Ridge))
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
		panic("mirna: similarity is not positive definite")
	}
	return &inverse
}

// A neighborVote holds the neighbors' weighted labels for one query miRNA.
type neighborVote struct {
	*neighbors
	byFunction, byOverlap []float32 // each neighbor's weight
	totalOverlap          float32
	residual, carriers    []float32 // weighted sums, by column
}

// vote weighs all neighbors but the excluded ones. It returns nil without neighbors or strong targets.
func (p *neighbors) vote(l similarity, excluded []naming.Node) *neighborVote {
	if p == nil || l.function == nil {
		return nil
	}
	var leftOut []int
	for _, node := range excluded {
		if i, ok := slices.BinarySearch(p.nodes, node); ok {
			leftOut = append(leftOut, i)
		}
	}
	v := &neighborVote{
		neighbors: p, byFunction: p.ridgeWeights(l, leftOut), byOverlap: make([]float32, len(p.nodes)),
		residual: make([]float32, p.residuals.Cols), carriers: make([]float32, p.residuals.Cols),
	}
	for i, row := range p.rows {
		if slices.Contains(leftOut, i) {
			continue
		}
		kernel.Axpy(v.byFunction[i], p.residuals.Row(i), v.residual)
		cosine := l.overlap[row]
		v.byOverlap[i] = cosine * cosine * cosine
		v.totalOverlap += v.byOverlap[i]
		for _, column := range p.carried[i] {
			v.carriers[column] += v.byOverlap[i]
		}
	}
	return v
}

// ridgeWeights returns the neighbors' weights in a kernel ridge regression that leaves out
// the excluded set S. With P the precision and u = P·k, they are u − P[:,S]·P[S,S]⁻¹·u[S].
func (p *neighbors) ridgeWeights(l similarity, leftOut []int) []float32 {
	weights := make([]float32, len(p.nodes))
	for i, row := range p.rows {
		kernel.Axpy(l.function[row], p.precision.Row(i), weights)
	}
	if len(leftOut) == 0 {
		return weights
	}
	block, share := mat.NewSymDense(len(leftOut), nil), mat.NewVecDense(len(leftOut), nil)
	for a, i := range leftOut {
		share.SetVec(a, float64(weights[i]))
		for b, j := range leftOut[:a+1] {
			block.SetSym(b, a, float64(p.precision.Row(i)[j]))
		}
	}
	var correction mat.VecDense
	correction.MulVec(invert(block), share)
	for a, i := range leftOut {
		kernel.Axpy(-float32(correction.AtVec(a)), p.precision.Row(i), weights)
	}
	for _, i := range leftOut {
		weights[i] = 0
	}
	return weights
}

func (v *neighborVote) functionFeature(at int32, rate float32) float32 {
	return v.standardize(v.residual[v.columns[at]], rate)
}

func (v *neighborVote) standardize(residual, rate float32) float32 {
	return residual / sqrt(rate*(1-rate)+v.VarianceFloor)
}

func (v *neighborVote) overlapFeature(at int32, rate float32) float32 {
	return v.shift(v.carriers[v.columns[at]], v.totalOverlap, rate)
}

// shift returns how far weighted carriers move the log-odds from those of the rate.
func (v *neighborVote) shift(carriers, total, rate float32) float32 {
	return logistic.Logit((carriers+v.OverlapPrior*rate)/(total+v.OverlapPrior)) - logistic.Logit(rate)
}
