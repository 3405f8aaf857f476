package ontology

import "slices"

// A Subset is a set of terms that holds the ancestors of each. Score vectors are
// dense over it: position i belongs to Terms()[i].
type Subset struct {
	terms     []Term
	positions []int32 // by term; -1 outside the subset
	parents   lists[int32]
	children  []int32 // parallel to the items of parents
}

// Subset returns the subset of the given terms and all their ancestors.
func (d *DAG) Subset(terms []Term) *Subset {
	s := &Subset{terms: d.Closure(terms), positions: make([]int32, d.Len())}
	for t := range s.positions {
		s.positions[t] = -1
	}
	var parents []int32
	for i, t := range s.terms {
		s.positions[t] = int32(i)
		parents = parents[:0]
		for _, parent := range d.Parents(t) {
			parents, s.children = append(parents, s.positions[parent]), append(s.children, int32(i))
		}
		s.parents.add(parents...)
	}
	return s
}

// Len returns the number of terms.
func (s *Subset) Len() int { return len(s.terms) }

// Terms returns the terms, ascending.
func (s *Subset) Terms() []Term { return s.terms }

// Index returns the term's position and whether the subset holds it.
func (s *Subset) Index(t Term) (int, bool) { return int(s.positions[t]), s.positions[t] >= 0 }

// Parents returns the positions of the parents of the term at position i; all are below i.
func (s *Subset) Parents(i int) []int32 { return s.parents.at(i) }

// Below returns a position and those of the term's descendants, ascending.
func (s *Subset) Below(top int) []int {
	below, positions := make([]bool, s.Len()), []int{top}
	below[top] = true
	for link, child := range s.children {
		if below[s.parents.items[link]] && !below[child] {
			below[child], positions = true, append(positions, int(child))
		}
	}
	return positions
}

// Propagate raises each score to the highest among the term's descendants.
func (s *Subset) Propagate(scores []float32) {
	for link, child := range slices.Backward(s.children) {
		parent := s.parents.items[link]
		scores[parent] = max(scores[parent], scores[child])
	}
}
