package support

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// The fixture has 100 processes with 20 proteins each: protein n has process n/20. "process 0 step" has the
// first 15 of process 0, and the first 5 of process 1 are annotated only as its negative regulators.
const processes, size, lastProcess = 100, 20, 99 * 20

func fixture(t *testing.T) (*ontology.DAG, *Scorer) {
	var obo strings.Builder
	term := func(id int, name, links string) {
		fmt.Fprintf(&obo, "[Term]\nid: GO:%07d\nname: %s\nnamespace: biological_process\n%s\n", id, name, links)
	}
	const underRoot = "is_a: GO:0008150\n"
	term(8150, "biological_process", "")
	for i := range processes {
		term(i+1, fmt.Sprint("process ", i), underRoot)
	}
	term(1001, "process 0 step", "is_a: GO:0000001\n")
	term(1002, "negative regulation of process 1", underRoot+"relationship: negatively_regulates GO:0000002\n")
	dag, err := ontology.Parse(strings.NewReader(obo.String()))
	if err != nil {
		t.Fatal(err)
	}
	var annotations []labels.Annotation
	for n := range processes * size {
		name := fmt.Sprint("process ", n/size)
		if n < 15 {
			name = "process 0 step"
		} else if size <= n && n < size+5 {
			name = "negative regulation of process 1"
		}
		annotations = append(annotations, labels.Annotation{Node: naming.Node(n), Term: named(dag, name)})
	}
	for _, node := range span(lastProcess, 3) { // these have process 98 too, with a second record
		annotations = append(annotations, slices.Repeat([]labels.Annotation{{Node: node, Term: named(dag, "process 98")}}, 2)...)
	}
	return dag, Learn(dag, labels.New(dag, annotations).CarriedBy(dag, 1), annotations, &network.Network{Kinds: make([]naming.Kind, processes*size)}, nil)
}

func named(dag *ontology.DAG, name string) ontology.Term {
	term, _ := dag.Named(name)
	return term
}

func span(first, count int) (nodes []naming.Node) {
	for n := range count {
		nodes = append(nodes, naming.Node(first+n))
	}
	return nodes
}

func with(kind Kind, nodes ...naming.Node) Association {
	return Association{Kind: kind, Reliability: 1, Proteins: Evenly(nodes, 1), Phrases: []string{"with"}}
}

func lncRNA(associations ...Association) RNA { return RNA{naming.LncRNA, associations} }

func TestSupportIsTheRootOfThePoissonDeviance(t *testing.T) {
	dag, s := fixture(t)
	// With one record and no partners an annotation weighs a third. Ten of 30 proteins have the process, which one in 100 has.
	observed, expected := 10.0/3+0.1, 30.0/3/100+0.1
	want := math.Sqrt(2*(observed*math.Log(observed/expected)-observed+expected)) * math.Pow((size/3.0+6)/60, -0.12)
	evidence, process := with(Partners, append(span(2*size, 10), span(50*size, 20)...)...), named(dag, "process 2")
	other := evidence
	other.Kind = "another kind"
	for name, c := range map[string]struct {
		rna   RNA
		times float64
	}{"alone": {lncRNA(evidence), 1}, "twice in one kind": {lncRNA(evidence, evidence), math.Sqrt2}, "in two kinds": {lncRNA(evidence, other), 2}} {
		if got := Of(s.Profile(c.rna).Values, process); math.Abs(float64(got)-c.times*want) > 0.051 {
			t.Errorf("%s: support is %v, want %.2f", name, got, c.times*want)
		}
	}
}

func TestRegulatorsCountForAProcessButGiveNoDirection(t *testing.T) {
	dag, s := fixture(t)
	p := s.Profile(lncRNA(with(Partners, span(size, 5)...)))
	if len(p.Values) != 1 || p.Values[0].Term != named(dag, "process 1") || !slices.Equal(p.Predictions[0].Reasons[0].Genes, span(size, 3)) {
		t.Errorf("got %+v", p)
	}
}

func TestABetterDocumentedTermGetsMoreSupport(t *testing.T) {
	dag, s := fixture(t)
	values := s.Profile(lncRNA(with(Partners, span(lastProcess, 3)...))).Values
	if once, twice := Of(values, named(dag, "process 99")), Of(values, named(dag, "process 98")); once == 0 || twice <= once {
		t.Errorf("support is %v with one record each, and %v with two", once, twice)
	}
}

func TestAListHasNoNearRepeats(t *testing.T) {
	dag, s := fixture(t)
	p := s.Profile(lncRNA(with(Partners, append(span(0, 12), span(5*size, 6)...)...)))
	if Of(p.Values, named(dag, "process 0")) < 3 || len(p.Predictions) != 2 ||
		p.Predictions[0].Term != named(dag, "process 0 step") || p.Predictions[1].Term != named(dag, "process 5") {
		t.Errorf("got %+v", p)
	}
}

func TestCoexpressedGenesAreExplainedOnce(t *testing.T) {
	_, s := fixture(t)
	for kind, want := range map[Kind]int{Coexpression: 1, Neighbors: 2} {
		if p := s.Profile(lncRNA(with(kind, span(lastProcess, 3)...))); len(p.Predictions) != want {
			t.Errorf("%s with genes of two processes: got %+v", kind, p.Predictions)
		}
	}
}

func TestANarrowerTermWinsANearTie(t *testing.T) {
	dag, s := fixture(t)
	p := s.Profile(lncRNA(with(Partners, span(0, 16)...))) // one of them lacks the step
	if step := named(dag, "process 0 step"); Of(p.Values, step) >= Of(p.Values, named(dag, "process 0")) || len(p.Predictions) != 1 || p.Predictions[0].Term != step {
		t.Errorf("got %+v", p)
	}
}

func TestOnlyEvidenceThatBeatsItsShufflesIsConfident(t *testing.T) {
	_, s := fixture(t)
	s.Levels.Medium = s.Levels.Low // so that the shuffles alone decide
	confident := func(rna RNA) bool {
		p := s.Profile(rna)
		return len(p.Predictions) > 0 && s.Levels.Confidence(p.Predictions[0].Support, p.Chance) >= Medium
	}
	const trials = 200
	random, noise, planted := rand.New(rand.NewPCG(3, 3)), 0, 0
	for range trials {
		var nodes []naming.Node
		for _, n := range random.Perm(processes * size)[:100] {
			nodes = append(nodes, naming.Node(n))
		}
		if confident(lncRNA(with(Partners, nodes...))) {
			noise++
		}
		if confident(lncRNA(with(Partners, append(nodes, span(size*random.IntN(processes), 10)...)...))) {
			planted++
		}
	}
	if noise > trials/10 || planted < trials*9/10 {
		t.Errorf("of %d RNAs, %d with random proteins and %d with a planted process are confident", trials, noise, planted)
	}
}

func TestATissueAloneIsOnlyAHint(t *testing.T) {
	dag, s := fixture(t)
	tissue := Association{Kind: CellType, Reliability: 6, Terms: []Value{{named(dag, "process 7"), 1}}, Phrases: []string{"expressed in liver"}}
	genes := with(Coexpression, span(7*size, 4)...)
	genes.Phrases = []string{"expressed in liver with"}
	for want, rna := range map[Confidence]RNA{Low: lncRNA(tissue), High: lncRNA(tissue, genes)} {
		p := s.Profile(rna)
		if first := p.Predictions[0]; s.Levels.Confidence(first.Support, p.Chance) != want || len(first.Reasons) != 1 {
			t.Errorf("want %v and one reason, got %+v", want, p.Summary)
		}
	}
}

func TestADefaultListHasAtMostFiveHints(t *testing.T) {
	levels := Levels{Low: 1, Medium: 3, High: 5}
	for confident, want := range map[int]int{0: 5, 3: 5, 8: 8, 15: 12} {
		summary := Summary{Predictions: slices.Repeat([]Prediction{{Value: Value{Support: 2}}}, MaxListed)}
		for i := range confident {
			summary.Predictions[i].Support = 4
		}
		if got := len(summary.Best(levels)); got != want {
			t.Errorf("with %d confident terms the list has %d, want %d", confident, got, want)
		}
	}
}

func TestStoredSupportIsTheSame(t *testing.T) {
	dag, s := fixture(t)
	placed := with(Neighbors, span(3*size, 4)...)
	placed.Context = "next to A"
	rnas := []RNA{lncRNA(with(Partners, span(0, 50)...), placed), {}, {naming.MiRNA, []Association{with(ValidatedTargets, span(90, 30)...)}}}
	profiles, _ := s.Profiles(t.Context(), rnas)
	scorerData, _ := s.MarshalBinary()
	summaryData, _ := s.EncodeSummaries(profiles)
	r, b := wire.NewReader(slices.Concat(scorerData, s.EncodeTable(profiles), summaryData)), Bounds{processes * size, dag.Subset(s.Terms())}
	scorer, table, summaries := ReadScorer(r, b), ReadTable(r, b, len(rnas)), ReadSummaries(r, b, len(rnas))
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	for i, want := range profiles {
		if stored := (Profile{summaries.Summary(i), table.Values(i)}); fmt.Sprint(stored) != fmt.Sprint(want) || !reflect.DeepEqual(scorer.Profile(rnas[i]), want) {
			t.Errorf("row %d is %v, want %v", i, stored, want)
		}
	}
}
