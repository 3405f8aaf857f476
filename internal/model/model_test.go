package model_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
	"rnago/internal/method/mirna"
	"rnago/internal/model"
	"rnago/internal/model/modelfile"
	"rnago/internal/numeric/kernel"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
	"rnago/ontology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func node(m *model.Model, name string) naming.Node {
	return must(m.Names.ResolvePartner(name)).Nodes[0]
}

func predict(m *model.Model, nodes ...naming.Node) kernel.Matrix {
	scores := kernel.NewMatrix(len(nodes), m.Terms().Len())
	m.Predict(nodes, scores)
	return scores
}

func farthest(a, b []float32) (distance float64) {
	for i := range a {
		distance = max(distance, math.Abs(float64(a[i]-b[i])))
	}
	return distance
}

func TestNoAncestorScoresBelowItsDescendant(t *testing.T) {
	for _, name := range method.Names {
		m := trainingtest.ModelOf(t, name)
		rapid.Check(t, func(t *rapid.T) {
			scores := predict(m, rapid.SampledFrom(m.RNAs()).Draw(t, "rna")).Data
			if rapid.Bool().Draw(t, "new") {
				p := model.Profile{Kind: rapid.SampledFrom([]naming.Kind{naming.MiRNA, naming.LncRNA}).Draw(t, "kind")}
				for _, i := range rapid.SliceOfN(rapid.IntRange(0, synthetic.Small.Proteins-1), 1, 30).Draw(t, "partners") {
					p.Partners = append(p.Partners, model.Partner{Node: node(m, synthetic.Protein(i)), Strong: i%2 == 0})
				}
				must(m.PredictNew(t.Context(), p, scores))
			}
			for at, term := range m.Terms().Terms() {
				for _, ancestor := range m.Ontology.Ancestors(term) {
					if above, ok := m.Terms().Index(ancestor); !ok || !(0 <= scores[at] && scores[at] <= scores[above] && scores[above] <= 1) {
						t.Fatalf("%s: term %d scores %v and its ancestor %d %v", name, term, scores[at], ancestor, scores[above])
					}
				}
			}
		})
	}
}

func TestAnRNAScoresTheSameAloneAndInABatch(t *testing.T) {
	m := trainingtest.Model(t)
	together := predict(m, m.RNAs()...)
	for i, rna := range m.RNAs() {
		if !slices.Equal(predict(m, rna).Data, together.Row(i)) {
			t.Fatalf("%s scores differently", m.Names.Name(rna))
		}
	}
}

func TestScoringOnlySomeTermsChangesNoneOfTheirScores(t *testing.T) {
	for _, name := range method.Names {
		m := trainingtest.ModelOf(t, name)
		rapid.Check(t, func(t *rapid.T) {
			positions := rapid.SliceOfN(rapid.IntRange(0, m.Terms().Len()-1), 0, 4).Draw(t, "positions")
			rna := rapid.SampledFrom(m.RNAs()).Draw(t, "rna")
			p := model.Profile{Kind: m.Names.Kind(rna)}
			for _, i := range rapid.SliceOfN(rapid.IntRange(0, synthetic.Small.Proteins-1), 1, 80).Draw(t, "partners") {
				p.Partners = append(p.Partners, model.Partner{Node: node(m, synthetic.Protein(i)), Strong: i%4 > 0})
			}
			rows := kernel.NewMatrix(4, m.Terms().Len())
			must(m.PredictNew(t.Context(), p, rows.Row(0)))
			p.Only = append([]int{}, positions...)
			must(m.PredictNew(t.Context(), p, rows.Row(1)))
			m.Only(positions).Predict([]naming.Node{rna}, rows.Slice(2, 3))
			known := predict(m, rna).Data
			for _, at := range positions {
				m.InAspect(m.Ontology.Aspect(m.Terms().Terms()[at])).Predict([]naming.Node{rna}, rows.Slice(3, 4))
				if rows.Row(0)[at] != rows.Row(1)[at] || rows.Row(2)[at] != known[at] || rows.Row(3)[at] != known[at] {
					t.Fatalf("%s: the scores at %d differ", name, at)
				}
			}
		})
	}
}

func TestAnRNAWithoutEdgesGetsNoScore(t *testing.T) {
	for _, name := range method.Names {
		m := trainingtest.ModelOf(t, name)
		for _, id := range []string{synthetic.MiRNA(synthetic.Small.MiRNAs - 1), synthetic.LncRNA(synthetic.Small.LncRNAs - 1)} {
			isolated := node(m, id)
			if !m.Evidence(isolated).None() || slices.Contains(m.RNAs(), isolated) || slices.Max(predict(m, isolated).Data) > 0 {
				t.Errorf("%s: %s has evidence or scores", name, id)
			}
			if _, err := m.Explain(t.Context(), isolated, m.Terms().Terms()[0]); !errors.Is(err, model.ErrNoEvidence) {
				t.Errorf("%s: explaining %s gave %v", name, id, err)
			}
			profile := model.Profile{Kind: m.Names.Kind(isolated), Partners: []model.Partner{{Node: isolated}}}
			if _, err := m.PredictNew(t.Context(), profile, make([]float32, m.Terms().Len())); !errors.Is(err, model.ErrNoEvidence) {
				t.Errorf("%s: a new RNA whose one partner has no edges gave %v", name, err)
			}
		}
	}
}

// uncurated returns a miRNA without labels, with its targets.
func uncurated(t *testing.T, m *model.Model) (naming.Node, []model.Partner) {
	data := must(registry.Load(t.Context(), trainingtest.Sources(t)))
	targets := mirna.TargetsIn(must(method.NewInput(t.Context(), data, trainingtest.Settings())).Network)
	for _, rna := range m.RNAs() {
		if len(targets[rna].Strong) > 1 && len(m.Curated(rna)) == 0 {
			var partners []model.Partner
			for _, protein := range slices.Concat(targets[rna].Weak, targets[rna].Strong) {
				partners = append(partners, model.Partner{Node: protein, Strong: slices.Contains(targets[rna].Strong, protein)})
			}
			return rna, partners
		}
	}
	t.Fatal("every miRNA with strong targets is curated")
	return 0, nil
}

// The stored scores come from training; those of a new miRNA from the layer as a stored model restores it.
func TestAKnownMiRNAGivenByItsTargetsGetsItsStoredScores(t *testing.T) {
	m := must(modelfile.Decode(must(trainingtest.Model(t).Encode())))
	rna, partners := uncurated(t, m)
	scores := make([]float32, m.Terms().Len())
	evidence := must(m.PredictNew(t.Context(), model.Profile{Kind: naming.MiRNA, Partners: append(partners, partners...)}, scores))
	if known := m.Evidence(rna); evidence.Proteins != known.Proteins || evidence.StrongProteins != known.StrongProteins {
		t.Errorf("the evidence is %+v, want that of %+v", evidence, known)
	}
	const halfAStep = 0.008
	if distance := farthest(scores, predict(m, rna).Data); distance > halfAStep {
		t.Errorf("a score differs by %.4f", distance)
	}
}

func mostDistinctive(m *model.Model, rna naming.Node) ontology.Term {
	excess := predict(m, rna).Data
	kernel.Axpy(-1, m.Typical(m.Names.Kind(rna), m.Evidence(rna)), excess)
	return m.Terms().Terms()[slices.Index(excess, slices.Max(excess))]
}

func TestTheTopTargetIsWorthMoreThanOneThatIsNotNamed(t *testing.T) {
	m := trainingtest.Model(t)
	rna, partners := uncurated(t, m)
	e := must(m.Explain(t.Context(), rna, mostDistinctive(m, rna)))
	named := slices.DeleteFunc(e.Contributors, func(c model.Contributor) bool { return c.Role != model.Target })
	if len(named) == 0 {
		t.Fatal("no target is named")
	}
	// Leaving out the top target must cost more than leaving out one that is not named.
	at, _ := m.Terms().Index(e.Via)
	scoreWithout := func(gone naming.Node) float32 {
		scores := make([]float32, m.Terms().Len())
		rest := slices.DeleteFunc(slices.Clone(partners), func(p model.Partner) bool { return p.Node == gone })
		must(m.PredictNew(t.Context(), model.Profile{Kind: naming.MiRNA, Partners: rest}, scores))
		return scores[at]
	}
	for _, p := range partners {
		if !slices.ContainsFunc(named, func(c model.Contributor) bool { return c.Node == p.Node }) && !p.Strong {
			if top, other := scoreWithout(named[0].Node), scoreWithout(p.Node); top >= other {
				t.Errorf("without the top target the score is %v, without an unnamed one %v", top, other)
			}
			return
		}
	}
	t.Fatal("every target is named")
}

func TestSVMExplanationsNameProteinsThatCarryTheTerm(t *testing.T) {
	for name, role := range map[method.Name]model.Role{method.Default: model.Coexpressed, method.PmiRGO: model.SimilarProtein} {
		m := trainingtest.ModelOf(t, name)
		rna := node(m, "LNC1")
		e := must(m.Explain(t.Context(), rna, mostDistinctive(m, rna)))
		if len(e.Contributors) == 0 {
			t.Fatalf("%s: no contributor", name)
		}
		for _, c := range e.Contributors {
			carries := slices.ContainsFunc(m.Curated(c.Node), func(a labels.Annotation) bool {
				return a.Term == e.Via || slices.Contains(m.Ontology.Ancestors(a.Term), e.Via)
			})
			if c.Role != role || !carries || c.Effect > e.Contributors[0].Effect {
				t.Fatalf("%s: contributor %+v lacks the term, or has the wrong role or place", name, c)
			}
		}
	}
}

func TestWithoutTablesAMiRNAsExplanationSaysSo(t *testing.T) {
	m := must(trainingtest.Model(t).Compact())
	rna := node(m, synthetic.MiRNA(1))
	if e := must(m.Explain(t.Context(), rna, mostDistinctive(m, rna))); !e.Partial {
		t.Errorf("got %+v", e)
	}
}
