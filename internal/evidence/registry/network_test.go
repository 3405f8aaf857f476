package registry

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
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/interaction"
)

const protein, lncRNA, miRNA = naming.Protein, naming.LncRNA, naming.MiRNA

const coexpressed, bound = 1, 2 // an edge's origins

func build(t *testing.T, data *source.Dataset, neighbors int) *network.Network {
	t.Helper()
	_, n, err := Gather(t.Context(), data, network.Options{Neighbors: neighbors})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestSmallNetwork(t *testing.T) {
	n := build(t, &source.Dataset{
		Kinds: []naming.Kind{protein, protein, lncRNA, lncRNA, lncRNA, miRNA},
		Tables: []source.Table{&expression.Matrix{Samples: make([]string, 3), Nodes: []naming.Node{0, 1, 2, 3, 4, 5}, Values: []float32{
			1, 2, 3,
			1, 2, 3, // two proteins are not correlated
			1, 3, 2, // r = 0.5 with them
			0.1, 0.1, 0.1, // constant
			3, 2, 1, // negative with all
			1, 2, 3, // a miRNA is correlated only with miRNAs
		}},
			expression.Pairs{{A: 1, B: 2, Weight: 0.5}, {A: 1, B: 5, Weight: 0.3}},
			interaction.Pairs{{A: 0, B: 1, Weight: 0.9}, {A: 0, B: 2, Weight: 0.2}, {A: 4, B: 5, Weight: 1, Strong: true}},
		}}, 5)
	want := []network.Edge{
		{A: 0, B: 1, Weight: 0.9, Block: network.ProteinProtein, Origins: bound},
		{A: 0, B: 2, Weight: 0.6, Block: network.LncRNAProtein, Origins: coexpressed | bound},
		{A: 1, B: 2, Weight: 0.75, Block: network.LncRNAProtein, Origins: coexpressed},
		{A: 1, B: 5, Weight: 0.3, Block: network.MiRNAProtein, Origins: coexpressed},
		{A: 4, B: 5, Weight: 1, Block: network.LncRNAMiRNA, Origins: bound, Strong: true},
	}
	if diff := cmp.Diff(want, n.Edges, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Error(diff)
	}
	if got := n.Count(network.LncRNAProtein); got != 2 {
		t.Errorf("%d lncRNA-protein edges, want 2", got)
	}
	all, interactions := n.Graph(nil), n.Graph(n.From(network.Interaction))
	if all.Len() != 6 || all.Degree(1) != 3 || interactions.Degree(1) != 1 {
		t.Errorf("%d nodes; node 1 has degree %d, and %d by interactions", all.Len(), all.Degree(1), interactions.Degree(1))
	}
}

// The lncRNAs span several tiles; one matrix lacks a fifth of the nodes, and the other four fifths.
func TestCoexpressionAgreesWithAllPairs(t *testing.T) {
	const nodes, samples, neighbors = 1100, 12, 4
	random := rand.New(rand.NewPCG(1, 1))
	data := &source.Dataset{Kinds: make([]naming.Kind, nodes)}
	var matrices [2]expression.Matrix
	var pairs expression.Pairs
	profiles := make([][2][]float64, nodes)
	given := map[[2]int]float64{}
	for node := range nodes {
		data.Kinds[node] = [8]naming.Kind{protein, miRNA, lncRNA, lncRNA, lncRNA, lncRNA, lncRNA, lncRNA}[node%8]
		for set := range matrices {
			if e := &matrices[set]; random.IntN(5) > 3*set {
				e.Samples, e.Nodes = make([]string, samples), append(e.Nodes, naming.Node(node))
				for range samples {
					v := 100 * random.Float32()
					e.Values, profiles[node][set] = append(e.Values, v), append(profiles[node][set], float64(v))
				}
			}
		}
		if other := random.IntN(nodes); other < node {
			weight := 1 - random.Float32()
			pairs = append(pairs, interaction.Pair{A: naming.Node(other), B: naming.Node(node), Weight: weight})
			given[[2]int{other, node}] = float64(weight)
		}
	}

	data.Tables = []source.Table{&matrices[0], &matrices[1], pairs}
	var want []network.Edge
	for a := range nodes {
		for block := range network.Blocks {
			chooser, chosen := block.Ends()
			var candidates []network.Edge
			for b := range nodes {
				if a == b || data.Kinds[a] != chooser || data.Kinds[b] != chosen {
					continue
				}
				neither := 1 - given[[2]int{min(a, b), max(a, b)}]
				for set, x := range profiles[a] {
					if y := profiles[b][set]; chooser != protein && (chooser == chosen || block == network.LncRNAProtein) && x != nil && y != nil {
						neither *= 1 - max(0, stat.Correlation(x, y, nil))
					}
				}
				if neither < 1 {
					candidates = append(candidates, network.Edge{
						A: naming.Node(min(a, b)), B: naming.Node(max(a, b)), Weight: float32(1 - neither), Block: block, Origins: coexpressed,
					})
				}
			}
			slices.SortFunc(candidates, func(x, y network.Edge) int { return int(math.Copysign(1, float64(y.Weight-x.Weight))) })
			want = append(want, candidates[:min(neighbors, len(candidates))]...)
		}
	}
	slices.SortFunc(want, network.Compare)
	want = slices.CompactFunc(want, func(x, y network.Edge) bool { return network.Compare(x, y) == 0 })
	if diff := cmp.Diff(want, build(t, data, neighbors).Edges, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Error(diff)
	}
}

func TestBuildRefuses(t *testing.T) {
	data := &source.Dataset{Kinds: []naming.Kind{protein}}
	if _, _, err := Gather(t.Context(), data, network.Options{}); err == nil {
		t.Error("no error for zero neighbours")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Gather(ctx, data, network.DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
