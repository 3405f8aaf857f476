package query

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/model/starter"
)

func starterEngine(t *testing.T) *Engine {
	if testing.Short() {
		t.Skip("the starter model is not indexed with -short")
	}
	m, err := starter.Model()
	if err != nil {
		t.Fatal(err)
	}
	return New(m)
}

func enrich(t *testing.T, e *Engine, list, background []naming.Node) *Enrichment {
	t.Helper()
	reply, err := e.Enrich(t.Context(), EnrichRequest{IDs: e.names(list), Background: e.names(background), Aspects: AllAspects, MaxFDR: 0.05, Limit: 1000})
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// weighted draws n nodes without replacement (Efraimidis and Spirakis, 2006).
func weighted(random *rand.Rand, nodes []naming.Node, n int, weight func(naming.Node) int) []naming.Node {
	keys := map[naming.Node]float64{}
	for _, node := range nodes {
		keys[node] = random.ExpFloat64() / float64(weight(node))
	}
	return slices.SortedFunc(slices.Values(nodes), func(a, b naming.Node) int { return cmp.Compare(keys[a], keys[b]) })[:n]
}

func evenly(naming.Node) int { return 1 }

func TestEnrichmentCountsAFamilyOnce(t *testing.T) {
	e := newEngine(t)
	miRNAs := e.model.OfKind(naming.MiRNA)
	list := miRNAs[:len(miRNAs)/3]
	families := map[int]bool{}
	for _, node := range list {
		families[e.model.Names.Family(node)] = true
	}
	reply, err := e.Enrich(t.Context(), EnrichRequest{
		IDs: slices.Concat(e.names(list), e.names(list), []string{"nothing-like-it"}), Aspects: AllAspects, MaxFDR: 1, Limit: 1000,
	})
	if err != nil {
		t.Fatal(err)
	}
	if reply.ListSize != len(list) || reply.ListFamilies != len(families) || len(families) == len(list) ||
		reply.BackgroundSize != len(miRNAs)-len(list)+len(families) || len(reply.Unresolved) != 1 || reply.Significant != reply.Tested {
		t.Errorf("%d miRNAs in %d families gave %.400v", len(list), len(families), reply)
	}
	for _, term := range reply.Terms {
		if len(term.RNAs) != term.Observed || term.FDR < term.P {
			t.Errorf("inconsistent: %v", term)
		}
	}
}
