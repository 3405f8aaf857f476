package kernel

import (
	"slices"
)

// Largest finds the largest values of a long row that it is shown piece by piece.
// Among equal values the lowest positions win.
type Largest struct {
	keep       int
	floor, bar float32 // bar rises from floor to the value that a newcomer must beat
	candidates []Ranked
	hits       []int32
}

// NewLargest keeps at most keep values, all greater than floor, which must not be negative.
func NewLargest(keep int, floor float32) *Largest {
	mustFit(keep > 0 && floor >= 0)
	return &Largest{keep: keep, floor: floor, bar: floor, hits: make([]int32, 256)}
}

// Add shows it the values from the given position on. Positions must rise from call to call.
func (l *Largest) Add(position int, values []float32) {
	for piece := range slices.Chunk(values, len(l.hits)) {
		for _, i := range l.hits[:active.above(l.hits, piece, l.bar)] {
			l.candidates = append(l.candidates, NewRanked(int32(position)+i, piece[i]))
		}
		if len(l.candidates)/2 >= l.keep {
			l.prune()
		}
		position += len(piece)
	}
}

// Take returns the positions, ascending, and the values that it kept, and starts a new row.
func (l *Largest) Take() ([]int32, []float32) {
	if len(l.candidates) > l.keep {
		l.prune()
	}
	positions, values := make([]int32, len(l.candidates)), make([]float32, len(l.candidates))
	for i, c := range l.candidates {
		positions[i], values[i] = c.Position(), c.Value()
	}
	l.candidates, l.bar = l.candidates[:0], l.floor
	return positions, values
}

// prune drops all but the best candidates, which stay in order.
func (l *Largest) prune() {
	n := len(l.candidates)
	both := append(l.candidates, l.candidates...)
	last := MoveBest(both[n:], l.keep)
	l.candidates, l.bar = both[:moveForward(both[:n], last)], last.Value()
}
