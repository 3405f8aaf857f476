package embedding

import (
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

const communities = 6

// planted returns a graph in which nodes that are equal modulo communities are densely joined. Node 0 is isolated.
func planted(nodes int) *Graph {
	random := newRandom(7, 7)
	var edges []Edge
	for a := 1; a < nodes; a++ {
		for k := range 6 {
			b := random.IntN(nodes/communities)*communities + a%communities
			if k == 0 {
				b = random.IntN(nodes)
			}
			if b != 0 {
				edges = append(edges, Edge{int32(a), int32(b), 0.2 + random.Float32()})
			}
		}
	}
	return NewGraph(nodes, edges)
}

// communityAccuracy is the share of a planted graph's nodes whose nearest vector, by cosine, is of their community.
func communityAccuracy(vectors matrix.Dense) float64 {
	for i := range vectors.Rows {
		kernel.Normalize(vectors.Row(i))
	}
	right, cosines, nearest := 0, kernel.NewMatrix(1, vectors.Rows), kernel.NewLargest(1, 0)
	for node := 1; node < vectors.Rows; node++ {
		kernel.MulNT(cosines, vectors.Slice(node, node+1), vectors)
		cosines.Data[node] = 0
		nearest.Add(0, cosines.Data)
		if found := nearest.Take(); len(found) == 1 && int(found[0].Position())%communities == node%communities {
			right++
		}
	}
	return float64(right) / float64(vectors.Rows-1)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
