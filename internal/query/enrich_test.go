package query

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/model/starter"
	"rnago/internal/numeric/kernel"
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

// With -v this prints the figures that docs/api.md gives for enrichment.
func TestEnrichmentOnRealMiRNAs(t *testing.T) {
	const lists = 200
	e := starterEngine(t)
	miRNAs := e.model.OfKind(naming.MiRNA)
	studied := func(node naming.Node) int { return 1 + 10*e.model.Evidence(node).StrongProteins }
	for name, draw := range map[string]func(r *rand.Rand, n int) (list, background []naming.Node){
		"uniform": func(r *rand.Rand, n int) (_, _ []naming.Node) { return weighted(r, miRNAs, n, evenly), nil },
		"favouring well-studied miRNAs": func(r *rand.Rand, n int) (_, _ []naming.Node) {
			return weighted(r, miRNAs, n, studied), nil
		},
		"whole families": func(r *rand.Rand, n int) (_, _ []naming.Node) {
			chosen := map[int]bool{}
			for _, node := range weighted(r, miRNAs, n, evenly) {
				chosen[e.model.Names.Family(node)] = true
			}
			return slices.DeleteFunc(slices.Clone(miRNAs), func(node naming.Node) bool { return !chosen[e.model.Names.Family(node)] }), nil
		},
		"within a background": func(r *rand.Rand, n int) (_, _ []naming.Node) {
			background := weighted(r, miRNAs, 500, studied)
			return weighted(r, background, n, evenly), background
		},
	} {
		random, significant := rand.New(rand.NewPCG(1, 1)), 0
		for range lists {
			if list, background := draw(random, 10+random.IntN(91)); enrich(t, e, list, background).Significant > 0 {
				significant++
			}
		}
		t.Logf("random lists, %s: %d of %d show a term", name, significant, lists)
		maxFalse := 14 // 7%
		if strings.HasPrefix(name, "favouring") {
			maxFalse = 24 // such lists are not drawn quite as the test supposes
		}
		if significant > maxFalse {
			t.Errorf("%s: more than %d", name, maxFalse)
		}
	}

	scored, err := e.index(t.Context(), naming.MiRNA)
	if err != nil {
		t.Fatal(err)
	}
	testable := e.testable(sample{indexes: []*index{scored}}, AllAspects)
	// For some terms the highest scores are simply those of the best-studied miRNAs, which is no enrichment.
	for _, plant := range []struct {
		size       int
		overPeers  bool
		leastFound int
	}{{20, true, 190}, {40, false, 150}, {20, false, 80}} {
		random, found := rand.New(rand.NewPCG(2, 2)), 0
		for range lists {
			position := testable[random.IntN(len(testable))]
			ranked := slices.Clone(scored.rankings[position])
			if plant.overPeers {
				excess := func(of kernel.Ranked) float32 {
					return odds(of.Value()) / odds(e.model.Typical(naming.MiRNA, e.model.Evidence(naming.Node(of.Position())))[position])
				}
				slices.SortStableFunc(ranked, func(a, b kernel.Ranked) int { return cmp.Compare(excess(b), excess(a)) })
			}
			list := weighted(random, miRNAs, 10, evenly)
			for _, entry := range ranked[:plant.size] {
				list = append(list, naming.Node(entry.Position()))
			}
			if slices.ContainsFunc(enrich(t, e, list, nil).Terms, func(term EnrichedTerm) bool { return term.Term == e.model.Terms().Terms()[position] }) {
				found++
			}
		}
		t.Logf("a term's top %d miRNAs (over their peers: %v) and 10 random ones: %d of %d lists find the term", plant.size, plant.overPeers, found, lists)
		if found < plant.leastFound {
			t.Errorf("fewer than %d", plant.leastFound)
		}
	}
}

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
