package embedding

import (
	"math"
	"slices"
	"testing"
)

// wantShares checks where walks from start end, among those that pass through the given nodes on the way.
func wantShares(t *testing.T, w walker, through []int32, want []float64) {
	t.Helper()
	random, counts, total := newRandom(1, 1), make([]float64, len(want)), 0.0
	for total < 20000 {
		walk := w(append(make([]int32, 0, len(through)+1), through[0]), random)
		if slices.Equal(walk[:len(through)], through) {
			counts[walk[len(through)]]++
			total++
		}
	}
	for node, share := range want {
		if got := counts[node] / total; math.Abs(got-share) > 4*math.Sqrt(share*(1-share)/total) {
			t.Errorf("after %v, node %d has a share of %.3f, want %.3f", through, node, got, share)
		}
	}
}

// kite is the triangle 0, 1, 2 with the leaves 3 and 4 on node 1.
var kite = NewGraph(5, []Edge{{0, 1, 1}, {0, 2, 1}, {1, 2, 2}, {1, 3, 3}, {1, 4, 4}})

func TestWalksFollowWeights(t *testing.T) {
	wantShares(t, weightedWalker(kite), []int32{0, 1}, []float64{0.1, 0, 0.2, 0.3, 0.4})
}

// The weights 1, 2, 3 and 4 are multiplied by 1/p, 1, 1/q and 1/q.
func TestBiasedWalks(t *testing.T) {
	wantShares(t, biasedWalker(kite, 0.25, 0.5), []int32{0, 1}, []float64{0.2, 0, 0.1, 0.3, 0.4})
	wantShares(t, biasedWalker(kite, 2, 4), []int32{0, 1}, []float64{2.0 / 17, 0, 8.0 / 17, 3.0 / 17, 4.0 / 17})
}

func TestMetapathWalks(t *testing.T) {
	types := []uint8{0, 1, 2, 0, 3}
	wantShares(t, metapathWalker(kite, types, [][]uint8{{1, 0}}), []int32{0, 1}, []float64{0.25, 0, 0, 0.75, 0})
	stuck := metapathWalker(kite, types, [][]uint8{{3, 1, 2}})
	if got := stuck(append(make([]int32, 0, 9), 4), newRandom(1, 1)); !slices.Equal(got, []int32{4, 1, 2}) {
		t.Errorf("walk to a dead end: %v", got)
	}

	o := WalkOptions{Walks: 2, Length: 5, Window: 2, Dimensions: 1}
	vectors, err := Metapath2Vec(t.Context(), kite, types, [][]uint8{{0, 1, 0}}, o)
	must(t, err)
	for node, v := range vectors.Data {
		if (v == 0) != (types[node] > 1) {
			t.Errorf("node %d of type %d has the vector %g", node, types[node], v)
		}
	}
	for _, paths := range [][][]uint8{nil, {{0}}, {{0, 1}}, {{9, 9}}} {
		if _, err := Metapath2Vec(t.Context(), kite, types, paths, o); err == nil {
			t.Errorf("no error for the paths %v", paths)
		}
	}
	if _, err := Hin2Vec(t.Context(), kite, types[1:], o); err == nil {
		t.Error("no error for too few types")
	}
}

// The frequencies and code lengths are those of Cormen et al., Introduction to Algorithms, on Huffman codes.
func TestHuffmanTree(t *testing.T) {
	out := hierarchicalSoftmax([]int{45, 13, 12, 16, 9, 5})
	var codes [][]float32
	for node, want := range []int{1, 3, 3, 3, 4, 4} {
		var batch minibatch
		out.addOutputs(&batch, int32(node), nil)
		if len(batch.rows) != want || slices.ContainsFunc(codes, func(c []float32) bool { return slices.Equal(c, batch.labels) }) {
			t.Errorf("node %d has the code %v, want a new one of length %d", node, batch.labels, want)
		}
		codes = append(codes, batch.labels)
	}
	if out.maxOutputs != 4 {
		t.Errorf("depth %d, want 4", out.maxOutputs)
	}
}
