package query

import (
	"cmp"
	"slices"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/testkit/trainingtest"
)

func TestWithoutSupportPagesHoldTheHighestScores(t *testing.T) {
	e := New(trainingtest.ModelOf(t, method.PmiRGO))
	for _, kinds := range [][]naming.Kind{nil, {naming.LncRNA}} {
		nodes := slices.DeleteFunc(slices.Clone(e.model.RNAs()), func(n naming.Node) bool { return kinds != nil && e.model.Names.Kind(n) != kinds[0] })
		position := e.model.Terms().Len() / 2
		scores := map[naming.Node]float32{}
		for _, node := range nodes {
			e.withScores(node, func(row []float32) { scores[node] = row[position] })
		}
		slices.SortStableFunc(nodes, func(a, b naming.Node) int { return cmp.Compare(scores[b], scores[a]) })
		listed := 0
		for total := 1; listed < total; {
			page, err := e.Rank(t.Context(), position, listed, 7, kinds...)
			if total = page.Total; err != nil || page.Notice != modelByScore {
				t.Fatal(page.Notice, err)
			}
			for _, r := range page.RNAs {
				if want := nodes[listed]; r.Name != e.model.Names.Name(want) || r.Term.Score != scores[want] {
					t.Fatalf("place %d is %v, want %s with %v", listed+1, r, e.model.Names.Name(want), scores[want])
				}
				listed++
			}
		}
		if listed < minRanked || listed < len(nodes) && scores[nodes[listed]] >= scoreFloor {
			t.Errorf("the pages stop at %d of %d", listed, len(nodes))
		}
	}
}

func TestKnownRNAsRankFirstAndTheRestBySupport(t *testing.T) {
	e := newEngine(t)
	dag, labels, known := e.model.Ontology, e.model.Labels(), 0
	for position, term := range e.model.Terms().Terms() {
		r, err := e.Rank(t.Context(), position, 0, maxRanked)
		if err != nil {
			t.Fatal(err)
		}
		curated := labels.Filter(func(n naming.Node) bool { return labels.Has(n, term) })
		for i, rna := range r.RNAs {
			delete(curated, must(e.model.Names.Resolve(rna.Name)).Nodes[0])
			if rna.Known != nil {
				known++
			} else if len(curated) > 0 {
				t.Fatalf("%s: %s comes before a curated RNA", dag.ID(term), rna.Name)
			}
			if before := r.RNAs[max(i-1, 0)]; (before.Known == nil) == (rna.Known == nil) && before.Term.Support < rna.Term.Support {
				t.Fatalf("%s: %s has more support than %s", dag.ID(term), rna.Name, before.Name)
			}
		}
		if len(r.RNAs) > 0 && (r.Notice == "") != (r.RNAs[len(r.RNAs)-1].Term.Support > 0) && r.RNAs[len(r.RNAs)-1].Known == nil {
			t.Fatalf("%s: the notice %q does not say what the ranking goes by", dag.ID(term), r.Notice)
		}
	}
	if known == 0 {
		t.Error("no RNA is known for any term")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
