package classifier

import (
	"math/rand/v2"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

// A dataset holds the training vectors in a shuffled order. Any run of neighbouring positions is then
// a random sample, and one whose kernel values lie together in memory.
type dataset struct {
	shuffle
	vectors matrix.Dense // by position
	squares []float32    // squared lengths, by position
}

// A shuffle gives each of the caller's rows a position.
type shuffle struct {
	rows      []int32 // by position
	positions []int32 // by row
}

func newShuffle(rows []int32) shuffle {
	positions := make([]int32, len(rows))
	for position, row := range rows {
		positions[row] = int32(position)
	}
	return shuffle{rows, positions}
}

// newDataset copies the given rows of vectors.
func newDataset(vectors matrix.Dense, rows []int32) dataset {
	picked := kernel.CopyRows(vectors, rows)
	return dataset{vectors: picked, squares: kernel.Squares(picked)}
}

func shuffledDataset(vectors matrix.Dense, seed uint64) dataset {
	rows := make([]int32, vectors.Rows)
	for position, row := range rand.New(rand.NewPCG(seed, 0)).Perm(vectors.Rows) {
		rows[position] = int32(row)
	}
	s := newDataset(vectors, rows)
	s.shuffle = newShuffle(rows)
	return s
}

// meanSquaredDistance is the mean over all ordered pairs of vectors.
func (s *dataset) meanSquaredDistance() float64 {
	centre := make([]float32, s.vectors.Cols)
	share := 1 / float32(s.vectors.Rows)
	var meanSquare float64
	for position, square := range s.squares {
		kernel.Axpy(share, s.vectors.Row(position), centre)
		meanSquare += float64(share * square)
	}
	return 2 * (meanSquare - float64(kernel.Dot(centre, centre)))
}
