package kernel

import "math"

// Largest finds the largest values of a long row that is added in pieces, in any order.
// Among equal values the lowest positions win.
type Largest struct {
	keep             int
	floor, threshold float32 // threshold rises from floor to the value that a new one must exceed
	candidates       []Ranked
	hits             [256]int32
}

// NewLargest keeps at most keep values, all greater than floor, which must not be negative.
func NewLargest(keep int, floor float32) *Largest {
	mustFit(keep > 0 && floor >= 0)
	return &Largest{keep: keep, floor: floor, threshold: floor, candidates: make([]Ranked, 0, min(2*keep, 1024))}
}

// Add adds the values from the given position on. No position may be added twice.
func (l *Largest) Add(position int, values []float32) {
	for len(values) > 0 {
		piece := values[:min(len(values), len(l.hits))]
		for _, i := range l.hits[:active.above(l.hits[:], piece, l.threshold)] {
			if piece[i] <= l.threshold { // it has risen since
				continue
			}
			if l.candidates = append(l.candidates, NewRanked(int32(position)+i, piece[i])); len(l.candidates)/2 == l.keep {
				l.prune()
			}
		}
		position, values = position+len(piece), values[len(piece):]
	}
}

// Take returns what it kept, in no order, and starts a new row. The result is valid until the next Add.
func (l *Largest) Take() []Ranked {
	if len(l.candidates) > l.keep {
		l.prune()
	}
	kept := l.candidates
	l.candidates, l.threshold = l.candidates[:0], l.floor
	return kept
}

func (l *Largest) prune() {
	last := MoveBest(l.candidates, l.keep)
	// An equal value can still win by its position.
	l.candidates, l.threshold = l.candidates[:l.keep], math.Nextafter32(last.Value(), 0)
}
