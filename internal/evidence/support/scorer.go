package support

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// Parameters are the constants that a model stores with its scorer.
type Parameters struct {
	// Weights scale the values of kinds. A kind that is not here weighs 1.
	Weights map[Kind]float32 `json:"weights"`
	// Pseudocount is added to the observed and the expected weight, so that one gene with a rare term says little.
	Pseudocount float32 `json:"pseudocount"`
	Levels      Levels  `json:"levels"`
}

// A Scorer measures support. It is immutable and safe for concurrent use.
type Scorer struct {
	Parameters
	terms []ontology.Term // ascending; a column is an index into them

	// annotations has a row for each node. A byte says how typical the term is of the protein, in 255ths.
	annotations sparseRows

	// rates holds, by column, the weight that is expected to carry the term for each unit of weight.
	// It is the rate among all proteins, but targets have rates of their own.
	rates       []float32
	targetRates map[Kind][]float32
	// prior multiplies support, by column. It favours specific terms a little.
	prior []float32

	carriers     func() [][]uint64 // by column, a bit for each node
	permutations func() [][]naming.Node
}

// derive sets up what is computed on first use.
func (s *Scorer) derive() *Scorer {
	s.carriers = sync.OnceValue(func() [][]uint64 {
		last, _ := slices.BinarySearch(s.annotations.starts, int32(len(s.annotations.columns))) // no later node has annotations
		carriers := make([][]uint64, len(s.terms))
		for column := range carriers {
			carriers[column] = make([]uint64, last/64+1)
		}
		for node := range last {
			columns, _ := s.annotations.row(node)
			for _, column := range columns {
				carriers[column][node/64] |= 1 << (node % 64)
			}
		}
		return carriers
	})
	s.permutations = sync.OnceValue(s.permute)
	return s
}

// Terms returns the terms that can have support, ascending.
func (s *Scorer) Terms() []ontology.Term { return s.terms }

func (s *Scorer) nodes() int { return len(s.annotations.starts) - 1 }

// termCount returns how many of the terms a node carries.
func (s *Scorer) termCount(node naming.Node) int32 {
	return s.annotations.starts[node+1] - s.annotations.starts[node]
}

// carries returns how typical the column's term is of the protein, or 0 if the protein lacks it.
func (s *Scorer) carries(node naming.Node, column int) float32 {
	return float32(s.annotations.at(int(node), column)) / math.MaxUint8
}

// Carries reports whether a protein takes part in a term's process or regulates it.
func (s *Scorer) Carries(protein naming.Node, term ontology.Term) bool {
	column, ok := slices.BinarySearch(s.terms, term)
	return ok && s.carries(protein, column) > 0
}

// Repeats reports whether two terms say much the same: most proteins of the smaller one carry the other too.
func (s *Scorer) Repeats(a, b ontology.Term) bool {
	x, hasA := slices.BinarySearch(s.terms, a)
	y, hasB := slices.BinarySearch(s.terms, b)
	return hasA && hasB && s.repeats(x, y)
}

func (s *Scorer) repeats(a, b int) bool {
	const share = 0.6
	inA, inB, inBoth := s.overlap(a, b)
	return float32(inBoth) >= share*float32(min(inA, inB))
}

// overlap counts the proteins that carry each of two columns' terms, and both.
func (s *Scorer) overlap(a, b int) (inA, inB, inBoth int) {
	carriers := s.carriers()
	for i, x := range carriers[a] {
		y := carriers[b][i]
		inA, inB, inBoth = inA+bits.OnesCount64(x), inB+bits.OnesCount64(y), inBoth+bits.OnesCount64(x&y)
	}
	return inA, inB, inBoth
}

// observe adds the proteins' weights to the columns that they carry, and returns the weight of those that carry any.
// A permutation, if given, replaces each protein with another.
func (s *Scorer) observe(observed []float32, proteins []Protein, permutation []naming.Node) (total float32) {
	for _, p := range proteins {
		if permutation != nil {
			p.Node = permutation[p.Node]
		}
		columns, centrality := s.annotations.row(int(p.Node))
		if len(columns) > 0 {
			total += p.Weight
		}
		weight := p.Weight / math.MaxUint8
		for i, column := range columns {
			observed[column] += weight * float32(centrality[i])
		}
	}
	return total
}

// evaluate sets values, by column, to what one association says. It overwrites scratch.
func (s *Scorer) evaluate(values, scratch []float32, a *Association, permutation []naming.Node) {
	scale := a.Reliability
	if weight, ok := s.Weights[a.Kind]; ok {
		scale *= weight
	}
	clear(values)
	for _, v := range a.Terms {
		if column, ok := slices.BinarySearch(s.terms, v.Term); ok {
			values[column] = scale * v.Support
		}
	}
	if len(a.Proteins) == 0 {
		return
	}
	rates, ok := s.targetRates[a.Kind]
	if !ok {
		rates = s.rates
	}
	total := s.observe(values, a.Proteins, permutation)
	for column, observed := range values {
		scratch[column] = (observed + s.Pseudocount) / (total*rates[column] + s.Pseudocount)
	}
	kernel.Log(scratch)
	for column, observed := range values {
		values[column] = 0
		if logRatio := scratch[column]; logRatio > 0 {
			if deviance := 2 * ((observed+s.Pseudocount)*logRatio - observed + total*rates[column]); deviance > 0 {
				values[column] = scale * sqrt(deviance)
			}
		}
	}
}

// measure returns the RNA's support by column, and each association's values in a row. Both last until release.
func (s *Scorer) measure(rna RNA, permutation []naming.Node) (support []float32, values kernel.Matrix, release func()) {
	n := len(rna.Associations)
	rows, release := kernel.Scratch(n+2, len(s.terms))
	values, support, scratch := rows.Slice(0, n), rows.Row(n), rows.Row(n+1)
	for i := range n {
		s.evaluate(values.Row(i), scratch, &rna.Associations[i], permutation)
	}
	clear(support)
	for i, a := range rna.Associations {
		sameKind := func(b Association) bool { return b.Kind == a.Kind }
		switch {
		case slices.ContainsFunc(rna.Associations[:i], sameKind):
		case !slices.ContainsFunc(rna.Associations[i+1:], sameKind):
			kernel.Axpy(1, values.Row(i), support)
		default:
			clear(scratch)
			for j := i; j < n; j++ {
				if sameKind(rna.Associations[j]) {
					kernel.AddProduct(scratch, values.Row(j), values.Row(j))
				}
			}
			for column, squares := range scratch {
				support[column] += sqrt(squares)
			}
		}
	}
	for column := range support {
		support[column] *= s.prior[column]
	}
	return support, values, release
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
