package kernel

import (
	"math"
	"slices"
)

// Largest finds the largest values of a long row that it is shown piece by piece.
// Among equal values the lowest positions win.
type Largest struct {
	keep       int
	floor, bar float32  // bar rises from floor to the value that a newcomer must beat
	candidates []uint64 // a value's bits above its inverted position, so that larger is better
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
			l.candidates = append(l.candidates, uint64(math.Float32bits(piece[i]))<<32|uint64(^uint32(position+int(i))))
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
		positions[i], values[i] = int32(^uint32(c)), math.Float32frombits(uint32(c>>32))
	}
	l.candidates, l.bar = l.candidates[:0], l.floor
	return positions, values
}

// prune drops all but the best candidates, which stay in order.
func (l *Largest) prune() {
	n := len(l.candidates)
	both := append(l.candidates, l.candidates...)
	last := nthLargest(both[n:], l.keep-1)
	l.candidates, l.bar = both[:moveForward(both[:n], last)], math.Float32frombits(uint32(last>>32))
}

// nthLargest is quickselect over distinct keys, counting from 0. It reorders them.
func nthLargest(keys []uint64, n int) uint64 {
	for {
		a, b, c := keys[0], keys[len(keys)/2], keys[len(keys)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		switch better := moveForward(keys, pivot+1); {
		case n < better:
			keys = keys[:better]
		case n == better:
			return pivot
		case better == 0: // only among two keys can the median be the best
			return slices.Min(keys)
		default:
			keys, n = keys[better:], n-better
		}
	}
}

// moveForward moves the keys of least or more to the front, in order, and counts them. It does not branch on a key.
func moveForward(keys []uint64, least uint64) (moved int) {
	for i, key := range keys {
		keys[i], keys[moved] = keys[moved], key
		moved += int((least - 1 - key) >> 63)
	}
	return moved
}
