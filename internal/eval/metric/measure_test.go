package metric

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/ontology"
)

// flatScope counts n unrelated terms; term t weighs t/2, so the first weighs nothing.
func flatScope(n int) Scope {
	scope := Scope{Counts: slices.Repeat([]bool{true}, n)}
	for term := range n {
		scope.Weights = append(scope.Weights, float64(term)/2)
	}
	return scope
}

func assess(t rapid.TB, scope Scope, cases []Case[float64], resamples int) *Assessment {
	t.Helper()
	a, err := Assess(context.Background(), scope, cases, resamples)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func wantNear(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance || math.IsNaN(got) && math.IsNaN(want)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// randomCases scores all but the last term, in steps coarse enough to tie.
// A true term's score is higher by signal.
func randomCases(seed uint64, count, terms int, signal float64) []Case[float64] {
	truth, noise := rand.New(rand.NewPCG(1, uint64(count))), rand.New(rand.NewPCG(seed, 2))
	cases := make([]Case[float64], count)
	for i := range cases {
		c := Case[float64]{Family: uint64(i), Fold: i % 2}
		for term := range ontology.Term(terms) {
			score := noise.Float64() * (1 - signal)
			if truth.IntN(3) == 0 || int(term) == i%terms {
				c.Truth, score = append(c.Truth, term), score+signal
			}
			if int(term) < terms-1 {
				c.Terms, c.Scores = append(c.Terms, term), append(c.Scores, math.Round(score*20)/20)
			}
		}
		cases[i] = c
	}
	return cases
}

func scoreOf(c Case[float64], term ontology.Term) float64 {
	if i := slices.Index(c.Terms, term); i >= 0 {
		return c.Scores[i]
	}
	return 0
}

// plainFmax follows the definitions word for word.
func plainFmax(cases []Case[float64], weights []float64) (fmax, smin float64) {
	smin = math.Inf(1)
	for _, threshold := range thresholds {
		var precision, recall, answered, missed, wrong float64
		anyPredicted := false
		for _, c := range cases {
			var hit, predicted, truth float64
			for term, weight := range weights {
				isTrue, isPredicted := slices.Contains(c.Truth, ontology.Term(term)), scoreOf(c, ontology.Term(term)) >= threshold
				if isTrue {
					truth += weight
				}
				if isPredicted {
					predicted, anyPredicted = predicted+weight, true
				}
				if isTrue && isPredicted {
					hit += weight
				}
			}
			if predicted > 0 {
				precision, answered = precision+hit/predicted, answered+1
			}
			recall, missed, wrong = recall+divide(hit, truth), missed+truth-hit, wrong+predicted-hit
		}
		n := float64(len(cases))
		fmax = max(fmax, Point{Precision: divide(precision, answered), Recall: recall / n}.F())
		if anyPredicted || threshold == thresholds[0] {
			smin = min(smin, math.Hypot(missed/n, wrong/n))
		}
	}
	return fmax, smin
}

// plainAUC looks at every pair. times says how often each case is in the sample.
func plainAUC(cases []Case[float64], terms int, times func(int) float64, paired func(a, b Case[float64]) bool) float64 {
	var sum, counted float64
	for term := range ontology.Term(terms) {
		var holders int
		var wins, pairs float64
		for i, a := range cases {
			if !slices.Contains(a.Truth, term) {
				continue
			}
			holders++
			for j, b := range cases {
				if weight := times(i) * times(j); !slices.Contains(b.Truth, term) && paired(a, b) {
					pairs += weight
					if scoreOf(a, term) > scoreOf(b, term) {
						wins += weight
					} else if scoreOf(a, term) == scoreOf(b, term) {
						wins += weight / 2
					}
				}
			}
		}
		if holders >= 10 && holders <= len(cases)/2 && pairs > 0 {
			sum, counted = sum+wins/pairs, counted+1
		}
	}
	return sum / counted
}

func TestMeasuresFollowTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terms := rapid.IntRange(2, 9).Draw(t, "terms")
		cases := randomCases(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 70).Draw(t, "cases"), terms, rapid.Float64Range(0, 1).Draw(t, "signal"))
		scope := flatScope(terms)
		a := assess(t, scope, cases, 1)

		families := make([]uint64, len(cases))
		for i, c := range cases {
			families[i] = c.Family
		}
		samples := bootstrap(families, 1)
		fifth := func(c Case[float64]) int {
			notSmaller := func(other Case[float64]) bool { return len(other.Truth) >= len(c.Truth) }
			return 5 * len(slices.DeleteFunc(slices.Clone(cases), notSmaller)) / len(cases)
		}
		for sample := range 2 {
			times := func(i int) float64 { return float64(samples.Row(i)[sample]) }
			var drawn []Case[float64]
			for i, c := range cases {
				drawn = append(drawn, slices.Repeat([]Case[float64]{c}, int(times(i)))...)
			}
			if len(drawn) == 0 {
				wantNear(t, "Fmax of an empty resample", a.Fmax[sample], math.NaN(), 0)
				continue
			}
			fmax, _ := plainFmax(drawn, slices.Repeat([]float64{1}, terms))
			weighted, smin := plainFmax(drawn, scope.Weights)
			wantNear(t, "Fmax", a.Fmax[sample], fmax, 1e-5)
			wantNear(t, "weighted Fmax", a.WeightedFmax[sample], weighted, 1e-5)
			wantNear(t, "Smin", a.Smin[sample], smin, 1e-4)
			if a.AUCTerms == 0 {
				continue
			}
			wantNear(t, "term AUC", a.TermAUC[sample], plainAUC(cases, terms, times, func(a, b Case[float64]) bool { return a.Fold == b.Fold }), 1e-6)
			wantNear(t, "matched AUC", a.MatchedAUC[sample], plainAUC(cases, terms, times, func(a, b Case[float64]) bool {
				return a.Fold == b.Fold && fifth(a) == fifth(b)
			}), 1e-6)
		}
	})
}

func TestWorkedExample(t *testing.T) {
	scope := flatScope(5)
	scope.Counts[4] = false
	a := assess(t, scope, []Case[float64]{
		{Truth: []ontology.Term{0, 1}, Terms: []ontology.Term{0, 2, 4}, Scores: []float64{0.9, 0.3, 1}},
		{Truth: []ontology.Term{3}},
		{Truth: []ontology.Term{4}}, // nothing in scope
	}, 0)
	// Above 0.3 the first case has one of its two terms and no error; the second has nothing.
	if want := (Point{Threshold: 0.31, Precision: 1, Recall: 0.25, Coverage: 0.5, Answered: 0.5}); a.Best != want || a.Cases != 2 {
		t.Errorf("best point of %d cases = %+v, want %+v", a.Cases, a.Best, want)
	}
	if want := (Calibration{3: {1, 0, 0.3}, 9: {1, 1, 0.9}}); a.Calibration != want {
		t.Errorf("calibration = %v, want %v", a.Calibration, want)
	}
	if auc := a.TermAUC.Estimate(); auc != nil {
		t.Errorf("term AUC of two cases = %v, want none", auc)
	}
}

func TestMatchedAUCDiscountsHowWellStudiedACaseIs(t *testing.T) {
	const terms = 200
	random := rand.New(rand.NewPCG(1, 1))
	cases := make([]Case[float64], 300)
	for i := range cases {
		fame := 0.02 + 0.6*random.Float64()
		for term := range ontology.Term(terms) {
			cases[i].Terms, cases[i].Scores = append(cases[i].Terms, term), append(cases[i].Scores, fame)
			if random.Float64() < fame {
				cases[i].Truth = append(cases[i].Truth, term)
			}
		}
	}
	a := assess(t, flatScope(terms), cases, 0)
	if a.TermAUC[0] < 0.7 || a.MatchedAUC[0] > 0.56 {
		t.Errorf("scoring by fame alone: term AUC %.3f, matched AUC %.3f", a.TermAUC[0], a.MatchedAUC[0])
	}
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	const trials = 200
	scope, held := flatScope(6), 0
	for seed := range uint64(trials) {
		if auc := assess(t, scope, randomCases(seed, 120, 6, 0), 200).TermAUC.Estimate(); auc.Low <= 0.5 && 0.5 <= auc.High {
			held++
		}
	}
	wantNear(t, "share of intervals that hold 0.5", float64(held)/trials, 0.95, 0.04)
}

func TestCopiesInAFamilyDoNotNarrowTheInterval(t *testing.T) {
	cases := randomCases(1, 60, 6, 0.3)
	once := assess(t, flatScope(6), cases, 200).Fmax.Estimate()
	often := assess(t, flatScope(6), slices.Repeat(cases, 4), 200).Fmax.Estimate()
	wantNear(t, "width", often.High-often.Low, once.High-once.Low, 1e-5)
}

func TestCompare(t *testing.T) {
	scope := flatScope(8)
	good, poor := assess(t, scope, randomCases(1, 150, 8, 0.4), 200), assess(t, scope, randomCases(2, 150, 8, 0), 200)
	if d := Compare(good, poor); d.Fmax.Low <= 0 || d.MatchedAUC.Low <= 0 || d.TTestP > 1e-6 {
		t.Errorf("good minus poor: Fmax %v, matched AUC %v, p %v", d.Fmax, d.MatchedAUC, d.TTestP)
	}
	if d := Compare(good, good); *d.Fmax != (Estimate{}) || d.TTestP != 1 {
		t.Errorf("a method minus itself: Fmax %v, p %v", d.Fmax, d.TTestP)
	}
	mean := Mean([]*Assessment{good, poor, {}})
	wantNear(t, "mean Fmax", mean.Fmax[0], (good.Fmax[0]+poor.Fmax[0])/2, 1e-12)
	wantNear(t, "mean recall", mean.Best.Recall, (good.Best.Recall+poor.Best.Recall)/2, 1e-12)
}

func TestTTest(t *testing.T) {
	// Student's sleep data, for which t = 4.062 with 9 degrees of freedom.
	wantNear(t, "p", tTest([]float64{1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4}), 0.002833, 1e-6)
}

func TestWorstGapSkipsLowAndThinBins(t *testing.T) {
	gap, ok := Calibration{0: {1000, 900, 50}, 4: {200, 70, 90}, 9: {99, 0, 95}}.WorstGap()
	if wantNear(t, "gap", gap, 0.1, 1e-12); !ok {
		t.Error("no bin counted")
	}
}

func TestAccretion(t *testing.T) {
	var obo strings.Builder
	for id, parents := range []string{"", "is_a: X:0", "is_a: X:0", "is_a: X:1\nis_a: X:2", "is_a: X:1"} {
		fmt.Fprintf(&obo, "[Term]\nid: X:%d\nname: term %[1]d\nnamespace: biological_process\n%s\n\n", id, parents)
	}
	dag, err := ontology.Parse(strings.NewReader(obo.String()))
	if err != nil {
		t.Fatal(err)
	}
	x := make([]ontology.Term, 5)
	for i := range x {
		if x[i], err = dag.Lookup(fmt.Sprint("X:", i)); err != nil {
			t.Fatal(err)
		}
	}
	bits := Accretion(dag, slices.Values([][]ontology.Term{{x[3]}, {x[1], x[2]}, {x[1], x[2]}, {x[1]}, {x[2]}, {x[2]}, {x[2]}}))
	// Holders of the parents over holders of the term, each plus one.
	for i, odds := range []float64{1, 8. / 5, 8. / 7, 4. / 2, 5. / 1} {
		wantNear(t, fmt.Sprint("accretion of term ", i), bits[x[i]], math.Log2(odds), 1e-12)
	}
}
