package classifier

import (
	"math/rand/v2"

	"rnago/internal/kernel"
)

// A space holds the training vectors in a shuffled order. Any run of neighbouring positions is then
// a random sample, and one whose kernel values lie together in memory.
type space struct {
	vectors   kernel.Matrix // by position
	squares   []float32     // squared lengths, by position
	rows      []int32       // the caller's row at each position
	positions []int32       // the inverse of rows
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

// similarities sets out[i][j] to the kernel's value between query i and position first+j.
func (s *space) similarities(out, queries kernel.Matrix, first int) {
	kernel.MulNT(out, queries, s.vectors.Slice(first, first+out.Cols))
	for i := range queries.Rows {
		row, own := out.Row(i), kernel.Dot(queries.Row(i), queries.Row(i))
		for j, square := range s.squares[first:][:len(row)] {
			row[j] = s.gamma * (2*row[j] - own - square)
		}
		kernel.Exp(row)
	}
}
