package query

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/testkit/trainingtest"
	"rnago/ontology"
)

func newEngine(tb testing.TB) *Engine { return New(trainingtest.Model(tb)) }

var allTerms = Selection{Aspects: AllAspects, MinScore: scoreFloor, All: true, Ancestors: true}

func selections(t *rapid.T) Selection {
	return Selection{
		Aspects:  Aspects(rapid.IntRange(1, int(AllAspects)).Draw(t, "aspects")),
		MinScore: rapid.Float32Range(0, 0.5).Draw(t, "min_score"), Limit: rapid.IntRange(1, 60).Draw(t, "limit"),
		All: rapid.Bool().Draw(t, "all"), Ancestors: rapid.Bool().Draw(t, "ancestors"),
	}
}

func scoresOf(a Annotation) map[ontology.Term]float32 {
	scores := map[ontology.Term]float32{}
	for _, term := range a.Terms {
		scores[term.Term] = term.Score
	}
	return scores
}

func TestListsKeepTheirPromises(t *testing.T) {
	e := newEngine(t)
	dag := e.model.Ontology
	rapid.Check(t, func(t *rapid.T) {
		s := selections(t)
		a := e.Annotate(rapid.SampledFrom(e.model.RNAs()).Draw(t, "node"), s)
		scores := scoresOf(a)
		if len(scores) != len(a.Terms) || len(scores) > s.Limit && (s.All || !s.Ancestors) {
			t.Fatalf("%d terms, %d distinct", len(a.Terms), len(scores))
		}
		for term, score := range scores {
			if score < s.MinScore || score > 1 || !s.Aspects.Has(dag.Aspect(term)) {
				t.Fatalf("listed %s with %v", dag.ID(term), score)
			}
			for _, ancestor := range dag.Ancestors(term) {
				if above, listed := scores[ancestor]; listed != s.Ancestors || listed && above < score {
					t.Fatalf("%s scores %v; its ancestor %s: listed %v, score %v", dag.ID(term), score, dag.ID(ancestor), listed, above)
				}
			}
		}
		if (s.All || s.Ancestors) && !slices.IsSortedFunc(a.Terms, func(a, b ScoredTerm) int { return cmp.Compare(b.Score, a.Score) }) {
			t.Fatal("not by falling score")
		}
	})
}

func TestAllTermsAreTheModelsScores(t *testing.T) {
	e := newEngine(t)
	for _, node := range e.model.RNAs() {
		listed := scoresOf(e.Annotate(node, allTerms))
		e.withScores(node, func(scores []float32) {
			for position, score := range scores {
				if got, ok := listed[e.model.Terms().Terms()[position]]; ok != (score >= 0.01) || ok && got != score {
					t.Fatalf("%s: a score of %v is listed as %v", e.model.Names.Name(node), score, got)
				}
			}
		})
	}
}

func TestBatchesChangeNoAnswer(t *testing.T) {
	warm := newEngine(t)
	if err := warm.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	ids := append(warm.names(warm.model.RNAs()), "MIR1", "MIR2", "nobody")
	rapid.Check(t, func(t *rapid.T) {
		requests := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Request {
			return Request{rapid.SampledFrom(ids).Draw(t, "id"), rapid.OneOf(rapid.Just(DefaultSelection), rapid.Custom(selections)).Draw(t, "selection")}
		}), 1, 2*BatchSize).Draw(t, "requests")
		batch := New(warm.model).NewBatch()
		defer batch.Close()
		batch.Prepare(t.Context(), requests)
		for _, r := range requests {
			match, _ := warm.model.Names.Resolve(r.ID)
			for _, node := range match.Nodes {
				want := New(warm.model).Annotate(node, r.Selection)
				for _, got := range []Annotation{batch.Annotate(node, r.Selection), batch.Annotate(node, r.Selection), warm.Annotate(node, r.Selection)} {
					if !reflect.DeepEqual(got, want) {
						t.Fatalf("got %v\nwant %v", got, want)
					}
				}
			}
		}
	})
}

func TestShortlistPrefersTheSpecificAndUnusual(t *testing.T) {
	e := newEngine(t)
	terms := e.model.Terms()
	leaf := len(terms.Terms()) - 1
	for len(e.model.Ontology.Ancestors(terms.Terms()[leaf])) < 2 {
		leaf--
	}
	typical := slices.Repeat([]float32{0.1}, terms.Len())
	scores := slices.Clone(typical)
	scores[leaf] = 0.5
	terms.Propagate(scores)
	if got := e.shortlist(scores, typical, typical, DefaultSelection); !slices.Equal(got, []int{leaf}) {
		t.Errorf("listed %v, want only the one raised term %d", got, leaf)
	}
}

func TestNoEvidenceGivesNoScores(t *testing.T) {
	e, found := newEngine(t), 0
	for node := range naming.Node(e.model.Names.Len()) {
		if e.model.Names.Kind(node) == naming.Protein || !e.model.Evidence(node).None() {
			continue
		}
		found++
		if a := e.Annotate(node, allTerms); len(a.Terms) > 0 || !strings.HasPrefix(a.Notice, "no evidence") {
			t.Errorf("got %v", a)
		}
	}
	if found == 0 {
		t.Error("the model has no RNA without evidence")
	}
}

func TestCuratedTermsAreMarked(t *testing.T) {
	e, marked := newEngine(t), 0
	for node, labels := range e.model.Labels() {
		a := e.Annotate(node, allTerms)
		if len(a.Curated) != len(e.model.Curated(node)) {
			t.Fatalf("%s: %d curated annotations", a.Name, len(a.Curated))
		}
		for _, term := range a.Terms {
			if !e.model.Ontology.IsRoot(term.Term) && slices.Contains(labels, term.Term) != (term.Curation != nil) {
				t.Fatalf("%s: wrong mark on %v", a.Name, term)
			}
			if term.Curation != nil {
				marked++
			}
		}
	}
	if marked == 0 {
		t.Error("no term is marked")
	}
}

func TestExplainedTargetsRaiseANewRNA(t *testing.T) {
	e := newEngine(t)
	best := bestKnownMiRNA(e)
	top := e.Annotate(best, DefaultSelection).Terms[0]
	position, _ := e.FindTerm(strings.ToUpper(e.model.Ontology.Name(top.Term)))
	why, err := e.Explain(t.Context(), best, position, 100)
	if err != nil || !reflect.DeepEqual(why.Term, top) {
		t.Fatalf("explained %v, want %v: %v", why, top, err)
	}
	var targets []string
	for _, c := range why.Contributors {
		if c.Role == model.Target {
			targets = append(targets, e.model.Names.Name(c.Node))
		}
	}
	a, unresolved, err := e.AnnotateNew(t.Context(), NewRNA{Kind: naming.MiRNA, StrongPartners: targets, Partners: []string{targets[0], "no-such-gene"}}, allTerms)
	if err != nil || len(unresolved) != 1 || a.Evidence.Proteins != len(targets) || scoresOf(a)[top.Term] <= top.BaseRate {
		t.Errorf("the targets %v do not raise %v: %v, %v", targets, top, a, err)
	}
}

func TestGraphIsTheShortList(t *testing.T) {
	e := newEngine(t)
	a := e.Annotate(bestKnownMiRNA(e), DefaultSelection)
	g, err := e.Graph(a.Name, DefaultSelection)
	if err != nil || !slices.EqualFunc(g.Top, a.Terms, func(top ontology.Term, t ScoredTerm) bool { return top == t.Term && g.Value(top) == t.Support }) {
		t.Errorf("got %v, %v; want %v", g.Top, err, a.Terms)
	}
}
