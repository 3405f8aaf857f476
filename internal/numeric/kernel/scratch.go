package kernel

import (
	"math/bits"
	"sync"
)

// scratchPools holds *[]float32 of 2ⁱ values at index i.
var scratchPools [bits.UintSize]sync.Pool

// Scratch returns a matrix without gaps and of no particular content, and the function that hands it back for reuse.
func Scratch(rows, cols int) (m Matrix, release func()) {
	size := bits.Len(uint(max(rows*cols, 1) - 1))
	values, ok := scratchPools[size].Get().(*[]float32)
	if !ok {
		values = new(NewMatrix(1, 1<<size).Data)
	}
	return AsMatrix(rows, cols, (*values)[:rows*cols]), func() { scratchPools[size].Put(values) }
}
