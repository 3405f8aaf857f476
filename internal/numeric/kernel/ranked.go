package kernel

import "math"

// A Ranked is a value that is not negative, with its position. The greater of
// two has the greater value or, if those are equal, the lower position.
type Ranked uint64

// NewRanked pairs a position with its value.
func NewRanked(position int32, value float32) Ranked {
	return Ranked(math.Float32bits(value))<<32 | Ranked(^uint32(position))
}

// Position returns the position that r was made with.
func (r Ranked) Position() int32 { return int32(^uint32(r)) }

// Value returns the value that r was made with.
func (r Ranked) Value() float32 { return math.Float32frombits(uint32(r >> 32)) }

// MoveBest moves the n greatest of distinct keys to the front, in no order, and returns
// the least of them. It is quickselect, and n must be from 1 to the number of keys.
func MoveBest(keys []Ranked, n int) Ranked {
	for len(keys) > 2 {
		a, b, c := keys[0], keys[len(keys)/2], keys[len(keys)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		switch moved := moveForward(keys, pivot); {
		case n < moved:
			keys = keys[:moved]
		case n == moved:
			return pivot
		default:
			keys, n = keys[moved:], n-moved
		}
	}
	if len(keys) == 2 && keys[0] < keys[1] {
		keys[0], keys[1] = keys[1], keys[0]
	}
	return keys[n-1]
}

// moveForward moves the keys of least or more to the front, in order, and counts them. It does not branch on a key.
func moveForward(keys []Ranked, least Ranked) (moved int) {
	for i, key := range keys {
		keys[i], keys[moved] = keys[moved], key
		moved += int((least - 1 - key) >> 63)
	}
	return moved
}
