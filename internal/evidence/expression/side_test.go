package expression

import (
	"runtime"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
)

// GTEx's small-RNA table has many samples, and rows for only a few lncRNAs.
func TestMemoryFollowsTheRowsThatExist(t *testing.T) {
	const nodes, samples = 3000, 16_761
	m := &Matrix{Samples: make([]string, samples), Nodes: []naming.Node{7, 900, 2999}, Values: make([]float32, 3*samples)}
	for i := range m.Values {
		m.Values[i] = float32(i % samples)
	}
	g := &gathered{kinds: make([]naming.Kind, nodes), matrices: []*Matrix{m}}
	for node := range g.kinds {
		g.kinds[node] = naming.LncRNA
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	edges, err := g.Edges(t.Context(), network.Options{Neighbors: 5})
	g.Features()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || len(edges) != 3 || used > nodes*samples {
		t.Errorf("%d edges took %d bytes: %v", len(edges), used, err)
	}
}
