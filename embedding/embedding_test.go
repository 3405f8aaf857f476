package embedding

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"rnago/internal/numeric/kernel"
	"rnago/matrix"
)

type method func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error)

// methods returns every method. At an effort of 1 they do little more than run.
func methods(effort int) map[string]method {
	walk := func(dimensions int, seed uint64) WalkOptions {
		return WalkOptions{Walks: effort, Length: 4 + 2*effort, Window: 4, Dimensions: dimensions, Seed: seed}
	}
	restart := RestartOptions{Steps: 3, Continue: 0.5, Keep: 8 * effort}
	types := func(g *Graph) []uint8 {
		types := make([]uint8, g.Len())
		for node := range types {
			types[node] = uint8(node / communities % 2)
		}
		return types
	}
	return map[string]method{
		"DeepWalk": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return DeepWalk(ctx, g, walk(dimensions, seed))
		},
		"Node2Vec": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return Node2Vec(ctx, g, Node2VecOptions{walk(dimensions, seed), 2, 0.5})
		},
		"Metapath2Vec": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return Metapath2Vec(ctx, g, types(g), [][]uint8{{0, 1, 1, 0}, {0, 0}}, walk(dimensions, seed))
		},
		"Hin2Vec": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return Hin2Vec(ctx, g, types(g), walk(dimensions, seed))
		},
		"Spectral": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return Spectral(ctx, g, SpectralOptions{restart, dimensions, seed})
		},
		"DNGR": func(ctx context.Context, g *Graph, dimensions int, seed uint64) (matrix.Dense, error) {
			return DNGR(ctx, g, DNGROptions{restart, []int{24}, dimensions, 3 * effort, 50, 0.5, 0.01, seed})
		},
	}
}

func TestMethodsFindCommunities(t *testing.T) {
	g := planted(300)
	for name, embed := range methods(10) {
		t.Run(name, func(t *testing.T) {
			vectors, err := embed(t.Context(), g, 10, 1)
			must(t, err)
			if vectors.Rows != g.Len() || !slices.Equal(vectors.Row(0), make([]float32, 10)) {
				t.Fatalf("%d rows; the isolated node has %v", vectors.Rows, vectors.Row(0))
			}
			if got := communityAccuracy(vectors); got < 0.85 {
				t.Errorf("%.2f of nodes are nearest to one of their community; chance is 1/%d", got, communities)
			}
		})
	}
}

func TestLanesFindCommunities(t *testing.T) {
	vectors, err := methods(8)["DeepWalk"](t.Context(), planted(3*nodesPerWorker+60), 16, 1)
	must(t, err)
	if got := communityAccuracy(vectors); got < 0.9 {
		t.Errorf("accuracy %.2f", got)
	}
}

func TestResultDependsOnSeedNotOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	g := planted(2*nodesPerWorker + 50)
	for name, embed := range methods(1) {
		run := func(cores int, seed uint64) []float32 {
			runtime.GOMAXPROCS(cores)
			vectors, err := embed(t.Context(), g, 5, seed)
			must(t, err)
			return vectors.Data
		}
		want := run(1, 1)
		if !slices.Equal(run(5, 1), want) {
			t.Errorf("%s depends on the number of cores", name)
		}
		if slices.Equal(run(2, 2), want) {
			t.Errorf("%s ignores the seed", name)
		}
	}
}

func TestMethodsAtTheEdges(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, embed := range methods(1) {
		t.Run(name, func(t *testing.T) {
			for _, g := range []*Graph{NewGraph(0, nil), NewGraph(3, nil), NewGraph(3, []Edge{{0, 2, 1}})} {
				vectors, err := embed(t.Context(), g, 7, 1)
				must(t, err)
				if squares := kernel.Dot(vectors.Data, vectors.Data); vectors.Rows != g.Len() || vectors.Cols != 7 || !(squares < 1e3) {
					t.Errorf("on %d nodes: %v", g.Len(), vectors)
				}
			}
			if _, err := embed(cancelled, planted(60), 7, 1); !errors.Is(err, context.Canceled) {
				t.Errorf("after cancelling: %v", err)
			}
			for _, dimensions := range []int{-1, 0, maxDimensions + 1} {
				if _, err := embed(t.Context(), planted(60), dimensions, 1); err == nil {
					t.Errorf("no error for %d dimensions", dimensions)
				}
			}
		})
	}
}

func TestWidestWindowIsStable(t *testing.T) {
	o := WalkOptions{Walks: 5, Length: 200, Window: maxWindow, Dimensions: 16}
	_, err := DeepWalk(t.Context(), kite, o)
	must(t, err)
	_, err = Node2Vec(t.Context(), kite, Node2VecOptions{o, 1, 1})
	must(t, err)
}

func TestNewGraph(t *testing.T) {
	g := NewGraph(4, []Edge{{2, 1, 1}, {0, 1, 2}, {1, 2, 0.5}, {1, 1, 9}, {1, 3, 0}, {3, 0, -1}})
	neighbors, weights := g.Neighbors(1)
	if !slices.Equal(neighbors, []int32{0, 2}) || !slices.Equal(weights, []float32{2, 1.5}) || g.Degree(2) != 1 || g.Degree(3) != 0 {
		t.Errorf("got %+v", g.adjacency)
	}
}
