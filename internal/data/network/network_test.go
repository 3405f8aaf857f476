package network

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
)

const protein, lncRNA, miRNA = naming.Protein, naming.LncRNA, naming.MiRNA

func build(t *testing.T, data *source.Dataset, neighbors int) *Network {
	t.Helper()
	n, err := Build(t.Context(), data, Options{Neighbors: neighbors})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestSmallNetwork(t *testing.T) {
	n := build(t, &source.Dataset{
		Kinds: []naming.Kind{protein, protein, lncRNA, lncRNA, lncRNA, miRNA},
		Expression: []source.Expression{{Samples: make([]string, 3), Nodes: []naming.Node{0, 1, 2, 3, 4, 5}, Values: []float32{
			1, 2, 3,
			1, 2, 3, // two proteins are not correlated
			1, 3, 2, // r = 0.5 with them
			0.1, 0.1, 0.1, // constant
			3, 2, 1, // negative with all
			1, 2, 3, // a miRNA is correlated only with miRNAs
		}}},
		Coexpression: [][]source.Pair{{{A: 1, B: 2, Weight: 0.5}, {A: 1, B: 5, Weight: 0.3}}},
		Interactions: []source.Interaction{{A: 0, B: 1, Weight: 0.9}, {A: 0, B: 2, Weight: 0.2}, {A: 4, B: 5, Weight: 1, Strong: true}},
	}, 5)
	want := []Edge{
		{A: 0, B: 1, Weight: 0.9, Block: ProteinProtein, Interaction: true},
		{A: 0, B: 2, Weight: 0.6, Block: LncRNAProtein, Interaction: true, Coexpression: true},
		{A: 1, B: 2, Weight: 0.75, Block: LncRNAProtein, Coexpression: true},
		{A: 1, B: 5, Weight: 0.3, Block: MiRNAProtein, Coexpression: true},
		{A: 4, B: 5, Weight: 1, Block: LncRNAMiRNA, Interaction: true, Strong: true},
	}
	if diff := cmp.Diff(want, n.Edges, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Error(diff)
	}
	if got := n.Count(LncRNAProtein); got != 2 {
		t.Errorf("%d lncRNA-protein edges, want 2", got)
	}
	all, interactions := n.Graph(nil), n.Graph(func(e Edge) bool { return e.Interaction })
	if all.Len() != 6 || all.Degree(1) != 3 || interactions.Degree(1) != 1 {
		t.Errorf("%d nodes; node 1 has degree %d, and %d by interactions", all.Len(), all.Degree(1), interactions.Degree(1))
	}
}

// The lncRNAs span several tiles; each of three data sets lacks some nodes.
func TestCoexpressionAgreesWithAllPairs(t *testing.T) {
	const nodes, samples, neighbors = 1100, 12, 4
	random := rand.New(rand.NewPCG(1, 1))
	data := &source.Dataset{Kinds: make([]naming.Kind, nodes), Expression: make([]source.Expression, 2), Coexpression: make([][]source.Pair, 1)}
	profiles := make([][2][]float64, nodes)
	given := map[[2]int]float64{}
	for node := range nodes {
		data.Kinds[node] = [8]naming.Kind{protein, miRNA, lncRNA, lncRNA, lncRNA, lncRNA, lncRNA, lncRNA}[node%8]
		for set := range data.Expression {
			if e := &data.Expression[set]; random.IntN(5) > 0 {
				e.Samples, e.Nodes = make([]string, samples), append(e.Nodes, naming.Node(node))
				for range samples {
					v := 100 * random.Float32()
					e.Values, profiles[node][set] = append(e.Values, v), append(profiles[node][set], float64(v))
				}
			}
		}
		if other := random.IntN(nodes); other < node {
			weight := 1 - random.Float32()
			data.Coexpression[0] = append(data.Coexpression[0], source.Pair{A: naming.Node(other), B: naming.Node(node), Weight: weight})
			given[[2]int{other, node}] = float64(weight)
		}
	}

	var want []Edge
	for a := range nodes {
		for block, kinds := range blocks {
			var candidates []Edge
			for b := range nodes {
				if a == b || data.Kinds[a] != kinds.chooser || data.Kinds[b] != kinds.chosen {
					continue
				}
				neither := 1 - given[[2]int{min(a, b), max(a, b)}]
				for set, x := range profiles[a] {
					if y := profiles[b][set]; kinds.correlated && x != nil && y != nil {
						neither *= 1 - max(0, stat.Correlation(x, y, nil))
					}
				}
				if neither < 1 {
					candidates = append(candidates, Edge{
						A: naming.Node(min(a, b)), B: naming.Node(max(a, b)), Weight: float32(1 - neither), Block: Block(block), Coexpression: true,
					})
				}
			}
			slices.SortFunc(candidates, func(x, y Edge) int { return int(math.Copysign(1, float64(y.Weight-x.Weight))) })
			want = append(want, candidates[:min(neighbors, len(candidates))]...)
		}
	}
	slices.SortFunc(want, compareEnds)
	want = slices.CompactFunc(want, func(x, y Edge) bool { return compareEnds(x, y) == 0 })
	if diff := cmp.Diff(want, build(t, data, neighbors).Edges, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Error(diff)
	}
}

func TestBuildRefuses(t *testing.T) {
	data := &source.Dataset{Kinds: []naming.Kind{protein}}
	if _, err := Build(t.Context(), data, Options{}); err == nil {
		t.Error("no error for zero neighbours")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, data, DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
