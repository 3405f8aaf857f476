package embedding

import (
	"math/rand/v2"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// newRandom returns one of a seed's independent streams.
func newRandom(seed, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, stream)) //nolint:gosec // sampling must be repeatable
}

// fillUniform fills m from [-bound, bound).
func fillUniform(m matrix.Dense, bound float32, random *rand.Rand) {
	for i := range m.Rows {
		row := m.Row(i)
		for j := range row {
			row[j] = bound * (2*random.Float32() - 1)
		}
	}
}

// paddedMatrix starts each row on a cache line, an odd number of lines after the last, to spread rows over the cache's sets.
func paddedMatrix(rows, cols int) matrix.Dense {
	const line = 16
	return kernel.NewMatrix(rows, line*((cols+line-1)/line|1)).Columns(0, cols)
}
