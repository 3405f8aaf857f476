package classifier

import (
	"math/rand/v2"
	"slices"
)

// A sample is the training set of one term: its positive examples, then its negative ones.
type sample struct {
	positions []int32
	positives int
}

func (s sample) negatives() int { return len(s.positions) - s.positives }

// label returns +1 or -1 for the i-th example.
func (s sample) label(i int) float32 {
	if i < s.positives {
		return 1
	}
	return -1
}

// fold assigns examples to folds, stratified by class.
func (s sample) fold(i, folds int) int {
	if i >= s.positives {
		i -= s.positives
	}
	return i % folds
}

// draw samples a term's training set: the first examples of each class in the shuffled order,
// counting cyclically from an offset that depends only on the seed and the term's positives.
func (s *dataset) draw(positiveRows []int32, o Options) sample {
	size := len(s.rows)
	positives := make([]int32, len(positiveRows))
	var fingerprint uint64
	for i, row := range positiveRows {
		positives[i] = s.positions[row]
		fingerprint = fingerprint*0x9e3779b97f4a7c15 + uint64(row) + 1
	}
	slices.Sort(positives)
	start := int32(rand.New(rand.NewPCG(o.Seed, fingerprint)).IntN(size))
	first, _ := slices.BinarySearch(positives, start)
	positives = slices.Concat(positives[first:], positives[:first])

	taken := min(len(positives), o.MaxPerClass)
	total := taken + min(size-len(positives), max(taken, o.MinNegatives))
	drawn := append(make([]int32, 0, total), positives[:taken]...)
	for at := start; len(drawn) < total; at = (at + 1) % int32(size) {
		if len(positives) > 0 && positives[0] == at {
			positives = positives[1:]
		} else {
			drawn = append(drawn, at)
		}
	}
	return sample{positions: drawn, positives: taken}
}
