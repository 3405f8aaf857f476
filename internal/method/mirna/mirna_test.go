package mirna

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

func growthOntology(t *testing.T) (*ontology.DAG, func(names ...string) []ontology.Term) {
	t.Helper()
	var obo strings.Builder
	for i, term := range [][2]string{
		{"process", ""},
		{"growth", "is_a: GO:0"},
		{"regulation of growth", "is_a: GO:0\nrelationship: regulates GO:1"},
		{"more growth", "is_a: GO:2\nrelationship: positively_regulates GO:1"},
		{"less growth", "is_a: GO:2\nrelationship: negatively_regulates GO:1"},
		{"transport", "is_a: GO:0"},
	} {
		fmt.Fprintf(&obo, "[Term]\nid: GO:%d\nname: %s\nnamespace: biological_process\n%s\n\n", i, term[0], term[1])
	}
	dag, err := ontology.Parse(strings.NewReader(obo.String()))
	if err != nil {
		t.Fatal(err)
	}
	return dag, func(names ...string) (terms []ontology.Term) {
		for _, name := range names {
			term, _ := dag.Named(name)
			terms = append(terms, term)
		}
		return sortedSet(terms)
	}
}

func TestSilencingFlipsTheSign(t *testing.T) {
	dag, terms := growthOntology(t)
	r := newRegulation(dag)
	for target, want := range map[string][]ontology.Term{
		"growth":               terms("less growth"),
		"more growth":          terms("less growth"),
		"less growth":          terms("more growth"),
		"regulation of growth": nil,
		"transport":            nil,
	} {
		if got := r.silenced(terms(target)); !slices.Equal(got, want) {
			t.Errorf("silencing a protein of %q gives %v, want %v", target, got, want)
		}
	}
}

func TestRelatedTermsAreAProcessAndItsRegulation(t *testing.T) {
	dag, terms := growthOntology(t)
	want := terms("growth", "regulation of growth", "more growth", "less growth")
	for _, term := range want {
		if got := newRegulation(dag).related(term); !slices.Equal(got, want) {
			t.Errorf("the terms related to %q are %v, want %v", dag.Name(term), got, want)
		}
	}
}

// The expected weights come from solving the regression again without the excluded neighbors.
func TestRidgeWeightsEqualARefitWithoutTheFamily(t *testing.T) {
	const n, dimensions = 9, 5
	random := rand.New(rand.NewPCG(1, 2))
	points := kernel.NewMatrix(n+1, dimensions)
	for i := range points.Data {
		points.Data[i] = float32(random.NormFloat64())
	}
	gram := kernel.NewMatrix(n+1, n+1)
	kernel.MulNT(gram, points, points)
	p, similarities := &neighbors{Hyperparameters: defaults}, map[naming.Node]similarity{}
	for i := range n {
		p.nodes, p.rows = append(p.nodes, naming.Node(i)), append(p.rows, i)
		similarities[naming.Node(i)] = similarity{function: gram.Row(i)}
	}
	p.invert(similarities)
	leftOut, kept := []int{2, 3, 7}, []int{0, 1, 4, 5, 6, 8}
	got := p.ridgeWeights(similarity{function: gram.Row(n)}, leftOut)

	system, query := mat.NewDense(len(kept), len(kept), nil), mat.NewVecDense(len(kept), nil)
	for a, i := range kept {
		query.SetVec(a, float64(gram.Row(n)[i]))
		for b, j := range kept {
			system.Set(a, b, float64(gram.Row(i)[j]))
		}
		system.Set(a, a, system.At(a, a)+float64(p.Ridge))
	}
	var refit mat.VecDense
	if err := refit.SolveVec(system, query); err != nil {
		t.Fatal(err)
	}
	want := make([]float64, n)
	for a, i := range kept {
		want[i] = refit.AtVec(a)
	}
	for i := range n {
		if math.Abs(float64(got[i])-want[i]) > 1e-4 {
			t.Fatalf("weights are %v, want %v", got, want)
		}
	}
}
