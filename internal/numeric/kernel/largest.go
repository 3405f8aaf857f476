package kernel

import (
	"math"
	"slices"
)

// Largest finds the largest values of a long row that it is shown piece by piece, in any order.
// Among equal values the lowest positions win.
type Largest struct {
	keep       int
	floor, bar float32 // bar rises from floor to the value that a newcomer must exceed
	candidates []Ranked
	hits       [64]int32
}

// NewLargest keeps at most keep values, all greater than floor, which must not be negative.
func NewLargest(keep int, floor float32) *Largest {
	mustFit(keep > 0 && floor >= 0)
	return &Largest{keep: keep, floor: floor, bar: floor, candidates: make([]Ranked, 0, min(2*keep, 1024))}
}

// Add shows it the values from the given position on. It must not have seen any of those positions.
func (l *Largest) Add(position int, values []float32) {
	for piece := range slices.Chunk(values, len(l.hits)) {
		for _, i := range l.hits[:active.above(l.hits[:], piece, l.bar)] {
			if l.candidates = append(l.candidates, NewRanked(int32(position)+i, piece[i])); len(l.candidates)/2 == l.keep {
				l.prune()
			}
		}
		position += len(piece)
	}
}

// Take returns what it kept, in no order, and starts a new row. The result is valid until the next Add.
func (l *Largest) Take() []Ranked {
	if len(l.candidates) > l.keep {
		l.prune()
	}
	kept := l.candidates
	l.candidates, l.bar = l.candidates[:0], l.floor
	return kept
}

func (l *Largest) prune() {
	last := MoveBest(l.candidates, l.keep)
	// An equal value can still win by its position.
	l.candidates, l.bar = l.candidates[:l.keep], math.Nextafter32(last.Value(), 0)
}
