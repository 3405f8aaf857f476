package support

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rnago/internal/data/naming"
)

// A Confidence says how far a term's support stands above chance.
type Confidence uint8

// The confidences.
const (
	None Confidence = iota
	Low
	Medium
	High
)

// String returns "low", "medium" or "high", and nothing for [None].
func (c Confidence) String() string { return [...]string{"", "low", "medium", "high"}[c] }

// Levels are the least support for each confidence.
type Levels struct {
	Low float32 `json:"low"`
	// These also need more support than any shuffle of the RNA's own evidence gives any term.
	Medium float32 `json:"medium"`
	High   float32 `json:"high"`
}

// Confidence grades support for an RNA whose shuffled evidence reaches chance.
func (l Levels) Confidence(support, chance float32) Confidence {
	switch {
	case support < l.Low:
		return None
	case support < l.Medium || support <= chance:
		return Low
	case support < l.High:
		return Medium
	}
	return High
}

// shuffles is how many an RNA must beat: with no signal, one RNA in 20 does.
const shuffles = 19

// permute returns permutations of the nodes that swap each annotated protein for one with about as many terms.
func (s *Scorer) permute() [][]naming.Node {
	const stratum = 1000
	identity := make([]naming.Node, s.nodes())
	var annotated []naming.Node
	for i := range identity {
		if identity[i] = naming.Node(i); s.termCount(identity[i]) > 0 {
			annotated = append(annotated, identity[i])
		}
	}
	slices.SortStableFunc(annotated, func(a, b naming.Node) int { return cmp.Compare(s.termCount(a), s.termCount(b)) })
	random := rand.New(rand.NewPCG(1, 1))
	permutations := make([][]naming.Node, shuffles)
	for i := range permutations {
		permutations[i] = slices.Clone(identity)
		for alike := range slices.Chunk(annotated, stratum) {
			for from, to := range random.Perm(len(alike)) {
				permutations[i][alike[from]] = alike[to]
			}
		}
	}
	return permutations
}

// chance returns the best support that any term gets when the RNA's proteins are shuffled,
// or from the evidence that names terms directly, alone: another tissue's name would be as strong.
func (s *Scorer) chance(rna RNA) (best float32) {
	try := func(rna RNA, permutation []naming.Node) {
		support, _, release := s.measure(rna, permutation)
		defer release()
		for _, value := range support {
			if value > best {
				best = value
			}
		}
	}
	direct, byProteins := RNA{Kind: rna.Kind}, RNA{Kind: rna.Kind}
	for _, a := range rna.Associations {
		if len(a.Proteins) > 0 {
			byProteins.Associations = append(byProteins.Associations, a)
		} else {
			direct.Associations = append(direct.Associations, a)
		}
	}
	try(direct, nil)
	for _, permutation := range s.permutations() {
		try(byProteins, permutation)
	}
	return round(best)
}
