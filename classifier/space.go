package classifier

import (
	"math/rand/v2"
	"slices"

	"rnago/internal/kernel"
)

// A space holds the training vectors in a shuffled order. Any run of neighbouring positions is then
// a random sample, and one whose kernel values lie together in memory.
type space struct {
	vectors   kernel.Matrix // by position
	squares   []float32     // squared lengths, by position
	rows      []int32       // the caller's row at each position
	positions []int32       // the inverse of rows
	streamed  []int32       // all positions, in the order that reads their vectors fastest
	gamma     float32
}

// newSpace takes vectors that are already in the order given by rows.
func newSpace(vectors kernel.Matrix, rows []int32, gamma float32) space {
	s := space{vectors: vectors, rows: rows, gamma: gamma}
	s.squares = make([]float32, len(rows))
	s.positions = make([]int32, len(rows))
	for position, row := range rows {
		s.squares[position] = kernel.Dot(vectors.Row(position), vectors.Row(position))
		s.positions[row] = int32(position)
	}
	// Dots reads four vectors at a time. Taken from four quarters, they make four steady streams, which
	// the processor fetches ahead; four neighbours do not, and take four times as long from main memory.
	quarter := (len(rows) + 3) / 4
	for first := range quarter {
		for position := first; position < len(rows); position += quarter {
			s.streamed = append(s.streamed, int32(position))
		}
	}
	return s
}

func shuffledSpace(vectors kernel.Matrix, seed uint64) space {
	rows := make([]int32, vectors.Rows)
	for position, row := range rand.New(rand.NewPCG(seed, 0)).Perm(vectors.Rows) {
		rows[position] = int32(row)
	}
	return newSpace(pickRows(vectors, rows), rows, 0)
}

func largeMatrix(rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	preferHugePages(m.Data)
	return m
}

func pickRows(m kernel.Matrix, rows []int32) kernel.Matrix {
	picked := largeMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(picked.Row(i), m.Row(int(row)))
	}
	return picked
}

// meanSquaredDistance is the mean over all ordered pairs of vectors.
func (s *space) meanSquaredDistance() float64 {
	centre := make([]float32, s.vectors.Cols)
	share := 1 / float32(s.vectors.Rows)
	var meanSquare float64
	for position, square := range s.squares {
		kernel.Axpy(share, s.vectors.Row(position), centre)
		meanSquare += float64(share * square)
	}
	return 2 * (meanSquare - float64(kernel.Dot(centre, centre)))
}

// similarities sets out[i][position] to the kernel's value for query i, of at most [kernel.SparseLanes].
func (s *space) similarities(out, queries kernel.Matrix) {
	const tileWidth = 32
	var all [kernel.SparseLanes]int32
	for i := range all {
		all[i] = int32(i)
	}
	picked, tile := queries.Pick(all[:queries.Rows]), kernel.NewMatrix(queries.Rows, tileWidth)
	for positions := range slices.Chunk(s.streamed, tileWidth) {
		kernel.Dots(tile.Columns(0, len(positions)), picked, s.vectors.Pick(positions))
		for i := range queries.Rows {
			row, dots := out.Row(i), tile.Row(i)
			for k, position := range positions {
				row[position] = dots[k]
			}
		}
	}
	for i := range queries.Rows {
		s.toKernel(out.Row(i), kernel.Dot(queries.Row(i), queries.Row(i)), s.squares)
	}
}

// toKernel turns one vector's dot products with others into the kernel's values, given all their squared lengths.
func (s *space) toKernel(dots []float32, square float32, others []float32) {
	gamma := s.gamma
	for j, other := range others[:len(dots)] {
		dots[j] = gamma * (2*dots[j] - square - other)
	}
	kernel.Exp(dots)
}
