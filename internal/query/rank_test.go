package query

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"pgregory.net/rapid"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
	"rnago/internal/testkit/trainingtest"
)

func TestPagesHoldTheHighestScores(t *testing.T) {
	e := newEngine(t)
	for kind, nodes := range map[rnagov1.Kind][]naming.Node{
		rnagov1.Kind_KIND_UNSPECIFIED: slices.Clone(e.model.RNAs()),
		rnagov1.Kind_KIND_LNCRNA:      e.model.OfKind(naming.LncRNA),
	} {
		position := e.model.Terms().Len() / 2
		scores := map[naming.Node]float32{}
		for _, node := range nodes {
			e.withScores(node, func(row []float32) { scores[node] = row[position] })
		}
		slices.SortStableFunc(nodes, func(a, b naming.Node) int { return cmp.Compare(scores[b], scores[a]) })
		names := e.names(nodes)

		req, listed := &rnagov1.RankRNAsRequest{Term: e.model.Ontology.ID(e.model.Terms().Terms()[position]), Kind: kind, PageSize: 7}, 0
		for more := true; more; more = req.PageToken != "" {
			page, err := e.RankRNAs(t.Context(), req)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range page.Rnas {
				own := scores[nodes[slices.Index(names, r.Rna.Name)]]
				if want := nodes[listed]; own != r.Term.Score || own != scores[want] || int(r.Rank) != listed+1 {
					t.Fatalf("place %d is %v, want %s with %v", listed+1, r, e.model.Names.Name(want), scores[want])
				}
				listed++
			}
			req.PageToken = page.NextPageToken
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

func TestWarmingCachesEveryReplyWhoeverBuiltTheIndex(t *testing.T) {
	e := newEngine(t)
	if _, err := e.index(t.Context(), naming.LncRNA); err != nil {
		t.Fatal(err)
	}
	if err := e.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, node := range e.model.RNAs() {
		if e.replies[node].Load() == nil {
			t.Fatalf("%s is not cached", e.model.Names.Name(node))
		}
	}
}

func TestPageTokenBelongsToOneRanking(t *testing.T) {
	e := newEngine(t)
	term := e.model.Ontology.ID(e.model.Terms().Terms()[0])
	for want, token := range map[codes.Code]pageToken{
		codes.OK:              {version: e.model.Info.Version, offset: 1 << 40},
		codes.Aborted:         {version: "an earlier one"},
		codes.InvalidArgument: {version: e.model.Info.Version, position: 1},
	} {
		if _, err := e.RankRNAs(t.Context(), &rnagov1.RankRNAsRequest{Term: term, PageToken: token.String()}); status.Code(err) != want {
			t.Errorf("%+v: got %v, want %v", token, err, want)
		}
	}
}

func TestCancelledIndexingCanBeRedone(t *testing.T) {
	e := newEngine(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := e.Warm(ctx); status.Code(err) != codes.Canceled {
		t.Errorf("got %v", err)
	}
	if err := e.Warm(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestContestAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		highest, levels := rapid.Float32Range(0.005, 0.05).Draw(t, "highest"), rapid.IntRange(1, 1000).Draw(t, "levels")
		var c contest
		var want []kernel.Ranked
		for _, node := range random.Perm(rapid.SampledFrom([]int{1, 90, 400, 2 * maxRanked}).Draw(t, "size")) {
			score := highest * float32(1+random.IntN(levels)) / float32(levels)
			c.enter([]naming.Node{naming.Node(node)}, []float32{score})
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

func FuzzPageToken(f *testing.F) {
	f.Add((&pageToken{version: "v", offset: 3}).String())
	f.Fuzz(func(t *testing.T, token string) {
		page := pageToken{version: "v"}
		if err := page.seek(token); err == nil && page.offset < 0 {
			t.Errorf("%q seeks to %d", token, page.offset)
		}
	})
}
