package query

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/internal/testkit/trainingtest"
)

func TestPagesHoldTheHighestScores(t *testing.T) {
	e := newEngine(t)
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
			page, length, err := e.Rank(t.Context(), position, listed, 7, kinds...)
			if total = length; err != nil {
				t.Fatal(err)
			}
			for _, r := range page {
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

func TestATermAloneRanksAsItDoesInTheIndex(t *testing.T) {
	for _, name := range method.Names {
		m := trainingtest.ModelOf(t, name)
		cold, warm := New(m), New(m)
		if err := warm.Warm(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, kind := range rnaKinds {
			for position, want := range warm.indexes[kind].built.Load().rankings {
				if got, err := cold.ranking(t.Context(), kind, position); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%s, %s, term %d: the rankings differ (%v)", name, kind, position, err)
				}
			}
		}
	}
}

func TestWarmingCachesEveryShortListWhoeverBuiltTheIndex(t *testing.T) {
	e := newEngine(t)
	if _, err := e.index(t.Context(), naming.LncRNA); err != nil {
		t.Fatal(err)
	}
	if err := e.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, node := range e.model.RNAs() {
		if e.shortlists[node].Load() == nil {
			t.Fatalf("%s is not cached", e.model.Names.Name(node))
		}
	}
}

func TestCancelledIndexingCanBeRedone(t *testing.T) {
	e := newEngine(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := e.Warm(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if err := e.Warm(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestTopKAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		highest, levels := rapid.Float32Range(0.005, 0.05).Draw(t, "highest"), rapid.IntRange(1, 1000).Draw(t, "levels")
		var c topK
		var want []kernel.Ranked
		for _, node := range random.Perm(rapid.SampledFrom([]int{1, 90, 400, 2 * maxRanked}).Draw(t, "size")) {
			score := highest * float32(1+random.IntN(levels)) / float32(levels)
			c.add([]naming.Node{naming.Node(node)}, []float32{score})
			want = append(want, kernel.NewRanked(int32(node), score))
		}
		slices.Sort(want)
		slices.Reverse(want)
		for len(want) > maxRanked || len(want) > minRanked && want[len(want)-1].Value() < scoreFloor {
			want = want[:len(want)-1]
		}
		if got := rank(c.entries); !slices.Equal(got, want) {
			t.Fatalf("ranked %d, want %d", len(got), len(want))
		}
	})
}
