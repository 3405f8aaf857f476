package main

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/eval/metric"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A subgraph has only the nodes that its edges touch, so that no peer spends time on the others.
type subgraph struct {
	*embedding.Graph
	nodes []naming.Node
}

func newSubgraph(n *network.Network, keep func(network.Edge) bool) subgraph {
	var nodes []naming.Node
	numbers := map[naming.Node]int32{}
	whole := n.Graph(keep)
	for node := range naming.Node(whole.Len()) {
		if whole.Degree(int(node)) > 0 {
			numbers[node], nodes = int32(len(nodes)), append(nodes, node)
		}
	}
	var edges []embedding.Edge
	for _, e := range n.Edges {
		if keep == nil || keep(e) {
			edges = append(edges, embedding.Edge{A: numbers[e.A], B: numbers[e.B], Weight: e.Weight})
		}
	}
	return subgraph{embedding.NewGraph(len(nodes), edges), nodes}
}

// writeRows saves a square sparse matrix for scipy.sparse.csr_array.
func writeRows(r *harness, rows int, row func(int) ([]int32, []float32)) error {
	starts := []int32{0}
	var columns []int32
	var values []float32
	for i := range rows {
		c, v := row(i)
		columns, values = append(columns, c...), append(values, v...)
		starts = append(starts, int32(len(columns)))
	}
	return errors.Join(writeArray(r, "starts", starts), writeArray(r, "columns", columns), writeArray(r, "values", values))
}

// compareVectors judges our embedding and the one that a peer saved by their protein Fmax.
func compareVectors(ctx context.Context, r *harness, g subgraph, ours kernel.Matrix, result row) ([]row, error) {
	data, err := r.dataset()
	if err != nil {
		return nil, err
	}
	theirs := kernel.NewMatrix(ours.Rows, ours.Cols)
	saved, err := os.ReadFile(filepath.Join(r.dir, "vectors"))
	if _, short := binary.Decode(saved, binary.NativeEndian, theirs.Data); short != nil {
		return nil, cmp.Or(err, short)
	}
	ourFmax, theirFmax := proteinFmax(data, g.nodes, ours), proteinFmax(data, g.nodes, theirs)
	result.quality = fmt.Sprintf("protein Fmax %.3f, the peer's %.3f", ourFmax, theirFmax)
	// A peer that is far worse is broken, and its time means nothing.
	result.equallyGood = ourFmax >= theirFmax-0.005 && theirFmax >= ourFmax-0.02
	return []row{result}, nil
}

// proteinFmax holds out a fifth of the proteins and lets the 30 nearest others, by centred cosine, vote on biological processes.
func proteinFmax(data *source.Dataset, nodes []naming.Node, vectors kernel.Matrix) float64 {
	truth := labels.New(data.Ontology, data.Annotations).OfKind(data.Kinds, naming.Protein).InAspect(data.Ontology, ontology.BiologicalProcess)
	proteins := slices.DeleteFunc(slices.Clone(nodes), func(node naming.Node) bool { return truth.Of(node) == nil })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(proteins), reflect.Swapper(proteins))
	points, mean := kernel.NewMatrix(len(proteins), vectors.Cols), make([]float32, vectors.Cols)
	for i, protein := range proteins {
		row, _ := slices.BinarySearch(nodes, protein)
		copy(points.Row(i), vectors.Row(row))
		kernel.Axpy(1/float32(len(proteins)), points.Row(i), mean)
	}
	for i := range proteins {
		kernel.Axpy(-1, mean, points.Row(i))
		kernel.Normalize(points.Row(i))
	}
	heldOut := proteins[:len(proteins)/5]
	v := vote{data.Ontology.Subset(truth.CarriedBy(data.Ontology, 1)), truth, proteins, points, len(heldOut)}
	return metric.ProcessFmax(data.Ontology, v, truth.Filter(func(n naming.Node) bool { return slices.Contains(heldOut, n) }))
}

// A vote predicts the first of its proteins from the terms of their nearest among the rest.
type vote struct {
	terms    *ontology.Subset
	truth    labels.Set
	proteins []naming.Node // by row of points
	points   kernel.Matrix
	heldOut  int
}

func (v vote) Terms() *ontology.Subset { return v.terms }

func (v vote) Predict(nodes []naming.Node, scores kernel.Matrix) {
	const voters = 30
	known := v.points.Slice(v.heldOut, v.points.Rows)
	cosines, nearest := kernel.NewMatrix(v.heldOut, known.Rows), kernel.NewLargest(voters, 0)
	kernel.MulNT(cosines, v.points.Slice(0, v.heldOut), known)
	for i, node := range nodes {
		nearest.Add(v.heldOut, cosines.Row(slices.Index(v.proteins, node)))
		for _, voter := range nearest.Take() {
			for _, term := range v.truth.Of(v.proteins[voter.Position()]) {
				position, _ := v.terms.Index(term)
				scores.Row(i)[position] += 1.0 / voters
			}
		}
	}
}

// asJSON hands options to a peer.
func asJSON[T embedding.WalkOptions | embedding.RestartOptions | embedding.DNGROptions](options T) string {
	text, _ := json.Marshal(options) // plain numbers always encode
	return string(text)
}
