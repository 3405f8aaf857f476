package query

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/eval/role"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
	"rnago/internal/model/starter"
	"rnago/internal/testkit/realdata"
	"rnago/internal/testkit/trainingtest"
	"rnago/ontology"
)

func TestEveryListAgreesOnAPrediction(t *testing.T) {
	for _, e := range []*Engine{newEngine(t), New(must(trainingtest.Model(t).Compact()))} {
		listed := 0
		for _, node := range e.model.RNAs() {
			a, all := e.Annotate(node, DefaultSelection), e.Annotate(node, Selection{Aspects: AllAspects, MinScore: -1, All: true, Ancestors: true})
			confident := len(a.Terms) > 0 && a.Terms[0].Confidence >= support.Medium
			if confident == (a.Notice != "") || len(a.Terms) > 12 || !confident && len(a.Terms) > 5 ||
				!slices.IsSortedFunc(a.Terms, func(x, y ScoredTerm) int { return cmp.Compare(y.Support, x.Support) }) {
				t.Fatalf("got %+v", a)
			}
			for _, term := range a.Terms {
				same := func(other ScoredTerm) bool {
					return other.Term == term.Term && other.Score == term.Score && other.Support == term.Support && other.Confidence == term.Confidence
				}
				if listed++; len(term.Reasons) == 0 || !slices.ContainsFunc(all.Terms, same) {
					t.Fatalf("%s: %+v has no reason, or differs among all terms", a.Name, term)
				}
			}
		}
		if listed == 0 {
			t.Error("no RNA has a prediction")
		}
	}
}

func TestAListByScoreSaysSo(t *testing.T) {
	for want, c := range map[string]struct {
		name    method.Name
		aspects Aspects
	}{modelByScore: {method.PmiRGO, AllAspects}, aspectsScore: {method.Default, AllAspects &^ processOnly}} {
		e := New(trainingtest.ModelOf(t, c.name))
		if a := e.Annotate(e.model.RNAs()[0], Selection{Aspects: c.aspects, MinScore: -1}); !strings.HasSuffix(a.Notice, want) {
			t.Errorf("the notice is %q", a.Notice)
		}
	}
}

func annotateOnStarter(t *testing.T, id string) (*Engine, Annotation) {
	e := New(must(starter.Model()))
	return e, e.Annotate(must(e.model.Names.Resolve(id)).Nodes[0], DefaultSelection)
}

func TestTheStarterSaysWhatAnRNAIsKnownFor(t *testing.T) {
	for id, want := range map[string]string{"XIST": "inactivation of X chromosome", "NEAT1": "paraspeckles", "TERC": "telomer"} {
		e, a := annotateOnStarter(t, id)
		if !slices.ContainsFunc(a.Known[:3], func(k KnownTerm) bool {
			return strings.Contains(e.model.Ontology.Name(k.Term), want) && len(k.References) > 0
		}) {
			t.Errorf("%s does not lead with %s: %v", id, want, a.Known)
		}
	}
	e, a := annotateOnStarter(t, "miR-21-5p")
	silencing := must(e.model.Ontology.Lookup("GO:0035195"))
	for i, k := range a.Known {
		repeats := slices.ContainsFunc(a.Known[:i], func(before KnownTerm) bool { return before.Term == k.Term || before.Common && !k.Common })
		if repeats || k.Term == silencing && (!k.Common || len(k.References) < 10) {
			t.Errorf("%s is out of place or lacks references: %+v", e.model.Ontology.Name(k.Term), k)
		}
	}
	ranking := must(e.Rank(t.Context(), must(e.FindTerm("dosage compensation")), 0, 10))
	if !slices.ContainsFunc(ranking.RNAs, func(r RankedRNA) bool { return r.Name == "XIST" && r.Known != nil }) {
		t.Errorf("XIST is not among %v", ranking.RNAs)
	}
}

// These roles are in the textbooks, and no annotation of an RNA enters support.
func TestTheStarterPredictsTextbookRolesWithTheirGenes(t *testing.T) {
	for id, want := range map[string]struct{ context, term, gene string }{
		"miR-122-5p": {"liver", "steroid metabolic", "expressed in liver with"},
		"miR-29b-3p": {"inside", "collagen", "COL"},
		"miR-126-3p": {"inside EGFL7", "endothelial", "EGFL7"},
		"HOTAIR":     {"HOXC11", "anterior/posterior", "HOXC"},
	} {
		e, a := annotateOnStarter(t, id)
		if !strings.Contains(a.Context, want.context) || !slices.ContainsFunc(a.Terms[:role.First], func(term ScoredTerm) bool {
			return strings.Contains(e.model.Ontology.Name(term.Term), want.term) && strings.Contains(term.Reasons[0].Text, want.gene)
		}) {
			t.Errorf("%s: want %v, got %q and %v", id, want, a.Context, a.Terms)
		}
	}
	if _, a := annotateOnStarter(t, "miR-6859-5p"); a.Notice == "" || len(a.Terms) > role.First {
		t.Errorf("a miRNA with next to no evidence gets %v", a)
	}
}

// With -v this prints the hits of the starter's default replies, and those of its lists by score.
func TestRealRolesAreNamed(t *testing.T) {
	e := New(must(starter.Model()))
	dag := e.model.Ontology
	known, mouse := realdata.Path(t, "cases/roles/known_roles.tsv"), realdata.Path(t, "cases/roles/mouse_genetics.tsv")
	const further = "../eval/role/testdata/textbook_roles.tsv"
	for _, c := range []struct {
		file              string
		kind              naming.Kind
		least, mostChance float64
	}{
		{known, naming.MiRNA, 0.65, 0.12},
		{known, naming.LncRNA, 0.60, 0.12},
		{mouse, naming.MiRNA, 0.28, 0.12},
		{further, naming.MiRNA, 0.60, 0.15},
		{further, naming.LncRNA, 0.60, 0.12},
	} {
		cases := must(role.ReadCases(c.file, dag, e.model.Names))
		cases = slices.DeleteFunc(cases, func(r role.Case) bool { return e.model.Names.Kind(r.Node) != c.kind })
		bySupport, byScore := make([][]ontology.Term, len(cases)), make([][]ontology.Term, len(cases))
		for i, r := range cases {
			for _, term := range e.Annotate(r.Node, DefaultSelection).Terms {
				bySupport[i] = append(bySupport[i], term.Term)
			}
			e.withScores(r.Node, func(scores []float32) {
				typical := e.model.Typical(c.kind, e.model.Evidence(r.Node))
				byScore[i] = e.termsAt(e.shortlist(scores, typical, e.model.BaseRates(c.kind), Selection{Aspects: processOnly}))
			})
		}
		hit, chance := role.Hit(dag, cases, bySupport)
		scoreHit, scoreChance := role.Hit(dag, cases, byScore)
		t.Logf("%s, %d %ss: hit %.3f (chance %.3f); by score %.3f (%.3f)", c.file, len(cases), c.kind, hit, chance, scoreHit, scoreChance)
		if hit < c.least || chance > c.mostChance {
			t.Errorf("%s, %ss: the hit is below %v, or chance is too high", c.file, c.kind, c.least)
		}
	}
}
