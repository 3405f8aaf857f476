package baseline

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// The fixture has two cliques of proteins, each with a term of its own. Each has a miRNA and a lncRNA
// attached; the first miRNA has more targets than the second. The last node has no edge.
const (
	groupSize             = 20
	miRNA     naming.Node = 2 * groupSize
	lncRNA                = miRNA + 2
	loner                 = lncRNA + 2
)

type fixture struct {
	in       *method.Input
	terms    [3]ontology.Term // the groups', and one that only a miRNA has
	proteins labels.Set
	rnas     labels.Set
}

func newFixture(t *testing.T) fixture {
	obo := "[Term]\nid: GO:0000009\nname: root\nnamespace: biological_process\n"
	for i := range 3 {
		obo += fmt.Sprintf("[Term]\nid: GO:%07d\nname: t%d\nnamespace: biological_process\nis_a: GO:0000009\n", i, i)
	}
	dag, err := ontology.Parse(strings.NewReader(obo))
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{proteins: labels.Set{}}
	for i := range f.terms {
		f.terms[i], _ = dag.Named(fmt.Sprint("t", i))
	}
	net := &network.Network{Origins: []network.Origin{network.Interaction}, Kinds: append(slices.Repeat([]naming.Kind{naming.Protein}, int(miRNA)),
		naming.MiRNA, naming.MiRNA, naming.LncRNA, naming.LncRNA, naming.LncRNA)}
	join := func(a, b naming.Node, block network.Block) {
		net.Edges = append(net.Edges, network.Edge{A: a, B: b, Weight: 1, Block: block, Origins: 1})
	}
	for protein := range miRNA {
		group, member := protein/groupSize, protein%groupSize
		f.proteins[protein] = []ontology.Term{f.terms[group]}
		for other := protein - member; other < protein; other++ {
			join(other, protein, network.ProteinProtein)
		}
		if member < 12-4*group {
			join(protein, miRNA+group, network.MiRNAProtein)
		}
		if member >= 10 {
			join(protein, lncRNA+group, network.LncRNAProtein)
		}
	}
	f.in = &method.Input{Ontology: dag, Kinds: net.Kinds, Network: net}
	f.rnas = labels.Set{miRNA: {f.terms[2]}, miRNA + 1: {f.terms[2]}}
	return f
}

// predict returns a method's scores for all nodes.
func (f fixture) predict(t *testing.T, name method.Name) func(naming.Node, int) float32 {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	settings := method.DefaultSettings()
	settings.SetDimensions(16)
	settings.Walk.Walks = 40
	embed, _ := Lookup(name)
	embedded, err := embed(t.Context(), f.in, settings)
	must(err)
	learned, err := embedded.LearnProteins(t.Context(), f.proteins)
	must(err)
	p, err := learned.LearnRNAs(t.Context(), f.rnas)
	must(err)
	var nodes []naming.Node
	for node := range loner + 1 {
		nodes = append(nodes, node)
	}
	scores := kernel.NewMatrix(len(nodes), p.Terms().Len())
	p.Predict(nodes, scores)
	propagated := slices.Clone(scores.Data)
	for i := range nodes {
		p.Terms().Propagate(scores.Row(i))
	}
	if !slices.Equal(propagated, scores.Data) || slices.Min(propagated) < 0 || slices.Max(propagated) > 1 {
		t.Errorf("%s: scores are not propagated probabilities", name)
	}
	return func(node naming.Node, term int) float32 {
		if at, ok := p.Terms().Index(f.terms[term]); ok {
			return scores.Row(int(node))[at]
		}
		return 0
	}
}

func TestMethodsFindTheAttachedGroup(t *testing.T) {
	f := newFixture(t)
	for _, name := range Names() {
		if slices.Contains(Baselines, name) {
			continue
		}
		score := f.predict(t, name)
		for rna := miRNA; rna < loner; rna++ {
			own, other := score(rna, int(rna%2)), score(rna, int(1-rna%2))
			if blind := name == "plnrgo" && rna < lncRNA; blind && own+other != 0 || !blind && own < other+0.3 {
				t.Errorf("%s gives node %d %.2f for its group's term and %.2f for the other", name, rna, own, other)
			}
		}
		if score(loner, 0)+score(loner, 1) != 0 {
			t.Errorf("%s scores a node without edges", name)
		}
	}
}

func TestBaselines(t *testing.T) {
	f := newFixture(t)
	// Shares are smoothed to (carriers + 1/2) / (labelled + 2).
	const amongProteins, amongMiRNAs = 20.5 / 42, 2.5 / 4
	usual := (math.Log(2+12) + math.Log(2+8)) / 2
	for _, c := range []struct {
		name method.Name
		node naming.Node
		term int
		want float64
	}{
		{ProteinFrequency, miRNA, 0, amongProteins},
		{ProteinFrequency, loner, 1, amongProteins},
		{ProteinFrequency, miRNA, 2, 0},
		{RNAFrequency, miRNA, 2, amongMiRNAs},
		{RNAFrequency, miRNA + 1, 0, 0.5 / 4},
		{RNAFrequency, lncRNA, 0, amongProteins},
		{NeighborFrequency, miRNA, 2, 1 - math.Pow(1-amongMiRNAs, math.Log(2+12)/usual)},
		{NeighborFrequency, miRNA + 1, 2, 1 - math.Pow(1-amongMiRNAs, math.Log(2+8)/usual)},
	} {
		if got := f.predict(t, c.name)(c.node, c.term); math.Abs(float64(got)-c.want) > 1e-6 {
			t.Errorf("%+v: got %g", c, got)
		}
	}
}

// Nodes 0 to 2 are RNAs and 3 to 6 proteins.
var (
	rnaEdges     = []embedding.Edge{{A: 0, B: 1, Weight: 0.9}, {A: 1, B: 2, Weight: 0.4}}
	acrossEdges  = []embedding.Edge{{A: 0, B: 3, Weight: 1}, {A: 1, B: 4, Weight: 0.5}, {A: 2, B: 6, Weight: 0.7}}
	proteinEdges = []embedding.Edge{{A: 3, B: 4, Weight: 0.8}, {A: 4, B: 5, Weight: 1}, {A: 3, B: 5, Weight: 0.3}, {A: 5, B: 6, Weight: 0.6}}
)

func dense(edges []embedding.Edge) *mat.SymDense {
	m := mat.NewSymDense(7, nil)
	for _, e := range edges {
		m.SetSym(int(e.A), int(e.B), float64(e.Weight))
	}
	return m
}

// wantCloseness compares the closeness of the RNAs (rows of want) to the proteins (its columns).
func wantCloseness(t *testing.T, measure closeness, want mat.Matrix) {
	starts := kernel.NewMatrix(7, 3)
	for rna := range 3 {
		starts.Row(rna)[rna] = 1
	}
	near := measure(starts)
	for rna := range 3 {
		for protein := 3; protein < 7; protein++ {
			if got := near.Row(protein)[rna]; math.Abs(float64(got)-want.At(rna, protein)) > 1e-4 {
				t.Errorf("RNA %d to protein %d: got %g, want %g", rna, protein, got, want.At(rna, protein))
			}
		}
	}
}

func TestKatzIsTheSeries(t *testing.T) {
	edges := slices.Concat(rnaEdges, acrossEdges, proteinEdges)
	var eigen mat.EigenSym
	eigen.Factorize(dense(edges), false)
	var damped, power mat.Dense
	damped.Scale(0.5/slices.Max(eigen.Values(nil)), dense(edges))
	want := mat.NewDense(7, 7, nil)
	for length := 1; length <= 3; length++ {
		power.Pow(&damped, length)
		want.Add(want, &power)
	}
	wantCloseness(t, katz(embedding.NewGraph(7, edges)), want)
}

func TestBiRandomWalkIsTheIteration(t *testing.T) {
	walk := mat.DenseCopyOf(dense(acrossEdges))
	for range 2 {
		var left, right mat.Dense
		left.Mul(dense(rnaEdges), walk)
		right.Mul(walk, dense(proteinEdges))
		walk.Apply(func(i, j int, _ float64) float64 {
			return 0.8*(left.At(i, j)+right.At(i, j))/2 + 0.2*dense(acrossEdges).At(i, j)
		}, walk)
	}
	wantCloseness(t, biRandomWalk(embedding.NewGraph(7, rnaEdges), embedding.NewGraph(7, acrossEdges), embedding.NewGraph(7, proteinEdges)), walk)
}
