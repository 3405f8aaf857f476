package provenance

import (
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"
)

const (
	sketchSize = 256
	// minSample is the fewest hashes that a share is estimated from, unless they are all that a source has.
	minSample = 20
)

// A Sketch is a bottom-k MinHash sample of a source's records: their smallest distinct hashes, ascending.
// It tells how many records another version of the source still has, and does not depend on the order of rows.
type Sketch []uint32

// Add adds the record that links two identifiers, in either order.
func (s *Sketch) Add(a, b string) {
	high, low := bits.Mul64(xxhash.Sum64String(a), xxhash.Sum64String(b))
	hash := uint32(high ^ low)
	if len(*s) == sketchSize && hash >= (*s)[sketchSize-1] {
		return
	}
	if at, known := slices.BinarySearch(*s, hash); !known {
		*s = slices.Insert((*s)[:min(len(*s), sketchSize-1)], at, hash)
	}
}

// KeptIn estimates the share of s's records that later has too, within about 0.06.
// It fails if either has none, or if later has so many more that the two samples barely overlap.
func (s Sketch) KeptIn(later Sketch) (share float64, ok bool) {
	covered, kept := 0, 0
	for _, hash := range s {
		at, found := slices.BinarySearch(later, hash)
		if at == sketchSize { // beyond later's sample
			break
		}
		if covered++; found {
			kept++
		}
	}
	return float64(kept) / float64(covered), len(s) > 0 && len(later) > 0 && covered >= min(minSample, len(s))
}
