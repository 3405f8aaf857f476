package query

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/results"
	"rnago/internal/data/table"
	"rnago/internal/eval/role"
	"rnago/internal/model"
	"rnago/internal/model/starter"
	"rnago/internal/testkit/realdata"
	"rnago/ontology"
)

// With -v these tests print the figures of docs/enrichment.md.

func starterEngine(t testing.TB) *Engine {
	if testing.Short() {
		t.Skip("the starter model is not used with -short")
	}
	m, err := starter.Model()
	if err != nil {
		t.Fatal(err)
	}
	return New(m)
}

func enrich(tb testing.TB, e *Engine, req EnrichRequest) *Enrichment {
	tb.Helper()
	req.MaxFDR, req.Limit = cmp.Or(req.MaxFDR, 0.05), cmp.Or(req.Limit, 1000)
	reply, err := e.Enrich(tb.Context(), req)
	if err != nil {
		tb.Fatal(err)
	}
	return reply
}

// namesTheme reports whether a right term is among a list's first five.
func namesTheme(t *testing.T, e *Engine, name string, list EnrichedList, themeIDs string) (hit bool) {
	dag := e.model.Ontology
	var themes []ontology.Term
	for id := range strings.FieldsSeq(themeIDs) {
		if theme, err := dag.Lookup(id); err == nil {
			themes = append(themes, theme)
		}
	}
	var first []string
	for _, term := range list.Terms[:min(len(list.Terms), role.First)] {
		hit, first = hit || role.Right(dag, term.Term, themes), append(first, dag.Name(term.Term))
	}
	t.Logf("%s: hit %v; %d terms: %s", name, hit, list.Significant, strings.Join(first, "; "))
	return hit
}

// textbookLists returns the name, RNAs and themes of each list in a file.
func textbookLists(t *testing.T, path string) (lists [][]string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if strings.Contains(line, "GO:") {
			lists = append(lists, strings.Split(line, "\t"))
		}
	}
	return lists
}

func TestRealTextbookListsFindTheirThemes(t *testing.T) {
	e := starterEngine(t)
	for path, fewest := range map[string]int{realdata.Path(t, "cases/roles/lists.tsv"): 5, "testdata/textbook_lists.tsv": 6} {
		lists, hits := textbookLists(t, path), 0
		for _, list := range lists {
			if namesTheme(t, e, list[0], enrich(t, e, EnrichRequest{IDs: strings.Fields(list[1])}).Lists[0], list[2]) {
				hits++
			}
		}
		if t.Logf("%s: %d of %d", path, hits, len(lists)); hits < fewest {
			t.Errorf("want at least %d", fewest)
		}
	}
}

func realTable(t *testing.T, ranked bool) EnrichRequest {
	file, err := os.Open(realdata.Path(t, "cases/roles/muscle_vs_lymphocytes.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := table.OpenIDs(file, "table", table.IDOptions{Column: "1", Resolve: func([]string) (table.Genes, error) { return nil, nil }})
	if err != nil {
		t.Fatal(err)
	}
	lists, err := results.Read(rows, results.Options{Ranked: ranked})
	if err != nil {
		t.Fatal(err)
	}
	return EnrichRequest{IDs: lists.IDs, Changes: lists.Changes, Ranked: lists.Ranked}
}

// The themes of the table: muscle, and the activation, receptors and responses of leukocytes.
const muscleThemes, lymphocyteThemes = "GO:0003012 GO:0014855 GO:0051450 GO:0060537 GO:0061061", "GO:0045321 GO:0002250 GO:0050851"

func TestRealResultTableFindsBothCellTypes(t *testing.T) {
	e := starterEngine(t)
	for _, ranked := range []bool{false, true} {
		lists := enrich(t, e, realTable(t, ranked)).Lists
		if up, down := namesTheme(t, e, "up", lists[0], muscleThemes), namesTheme(t, e, "down", lists[1], lymphocyteThemes); !up || !down {
			t.Errorf("ranked %v: a direction misses its cell type", ranked)
		}
	}
}

// weighted draws n nodes without replacement (Efraimidis and Spirakis, 2006).
func weighted(random *rand.Rand, nodes []naming.Node, n int, weight func(naming.Node) int) []naming.Node {
	keys := make([]float64, slices.Max(nodes)+1)
	for _, node := range nodes {
		keys[node] = random.ExpFloat64() / float64(weight(node))
	}
	return slices.SortedFunc(slices.Values(nodes), func(a, b naming.Node) int { return cmp.Compare(keys[a], keys[b]) })[:n]
}

func evenly(naming.Node) int { return 1 }

// nullDraws are ways to draw a request of about n RNAs that have nothing in common.
func nullDraws(t *testing.T, e *Engine) map[string]func(r *rand.Rand, n int) EnrichRequest {
	m := e.model
	miRNAs, lncRNAs := m.OfKind(naming.MiRNA), m.OfKind(naming.LncRNA)
	list := func(nodes []naming.Node) EnrichRequest { return EnrichRequest{IDs: e.names(nodes)} }
	studied := func(node naming.Node) int { return 1 + 10*m.Evidence(node).StrongProteins }
	withNeighbors := func(nodes []naming.Node, within int) []naming.Node {
		places, all := model.Genome.Must(m), slices.Clone(nodes)
		for _, node := range nodes {
			for _, locus := range places.Of(node) {
				for gene := range places.Near(locus, within) {
					if m.Names.Kind(gene.Node) == m.Names.Kind(node) {
						all = append(all, gene.Node)
					}
				}
			}
		}
		return all
	}
	shuffled := func(ranked bool) func(*rand.Rand, int) EnrichRequest {
		req := realTable(t, ranked)
		return func(r *rand.Rand, _ int) EnrichRequest {
			r.Shuffle(len(req.IDs), func(i, j int) { req.IDs[i], req.IDs[j] = req.IDs[j], req.IDs[i] })
			return req
		}
	}
	return map[string]func(*rand.Rand, int) EnrichRequest{
		"evenly":                 func(r *rand.Rand, n int) EnrichRequest { return list(weighted(r, miRNAs, n, evenly)) },
		"favouring well-studied": func(r *rand.Rand, n int) EnrichRequest { return list(weighted(r, miRNAs, n, studied)) },
		"by families": func(r *rand.Rand, n int) EnrichRequest {
			chosen := map[int]bool{}
			for _, node := range weighted(r, miRNAs, n, evenly) {
				chosen[m.Names.Family(node)] = true
			}
			return list(slices.DeleteFunc(slices.Clone(miRNAs), func(node naming.Node) bool { return !chosen[m.Names.Family(node)] }))
		},
		"by clusters": func(r *rand.Rand, n int) EnrichRequest {
			return list(withNeighbors(weighted(r, miRNAs, n, evenly), 50_000))
		},
		"within a background": func(r *rand.Rand, n int) EnrichRequest {
			background := weighted(r, miRNAs, 500, studied)
			return EnrichRequest{IDs: e.names(weighted(r, background, n, evenly)), Background: e.names(background)}
		},
		"lncRNAs": func(r *rand.Rand, n int) EnrichRequest { return list(weighted(r, lncRNAs, n, evenly)) },
		"lncRNA loci": func(r *rand.Rand, n int) EnrichRequest {
			return list(withNeighbors(weighted(r, lncRNAs, n, evenly), 10_000))
		},
		"shuffled table":   shuffled(false),
		"shuffled ranking": shuffled(true),
	}
}

func TestRealRandomListsSeldomShowATerm(t *testing.T) {
	const lists, mostWithTerms = 200, 14
	e := starterEngine(t)
	for name, draw := range nullDraws(t, e) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, withTerms := rand.New(rand.NewPCG(1, 1)), 0
			for i := range lists {
				if tested := enrich(t, e, draw(random, 5+random.IntN(96))).Lists; tested[i%len(tested)].Significant > 0 {
					withTerms++
				}
			}
			if t.Logf("%d of %d lists show a term", withTerms, lists); withTerms > mostWithTerms {
				t.Errorf("want at most %d", mostWithTerms)
			}
		})
	}
}

func BenchmarkEnrich(b *testing.B) {
	e := starterEngine(b)
	for kind, n := range map[naming.Kind]int{naming.MiRNA: 20, naming.LncRNA: 2000} {
		ids := e.names(weighted(rand.New(rand.NewPCG(1, 1)), e.model.OfKind(kind), n, evenly))
		b.Run(kind.String(), func(b *testing.B) {
			for b.Loop() {
				enrich(b, e, EnrichRequest{IDs: ids})
			}
		})
	}
}
