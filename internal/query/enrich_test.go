package query

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/testkit/trainingtest"
	"rnago/ontology"
)

func bestKnownMiRNA(e *Engine) naming.Node {
	nodes := e.byEvidence()
	return nodes[slices.IndexFunc(nodes, func(node naming.Node) bool { return e.model.Names.Kind(node) == naming.MiRNA })]
}

func TestEnrichmentKeepsItsPromisesInAnyOrder(t *testing.T) {
	e := newEngine(t)
	names := e.names(e.model.RNAs())
	rapid.Check(t, func(r *rapid.T) {
		req := EnrichRequest{
			IDs:     rapid.SliceOfNDistinct(rapid.SampledFrom(names), 4, 60, rapid.ID).Draw(r, "ids"),
			Aspects: Aspects(rapid.IntRange(0, int(AllAspects)).Draw(r, "aspects")), MaxFDR: 1, Limit: rapid.IntRange(1, 50).Draw(r, "limit"),
		}
		if rapid.Bool().Draw(r, "table") {
			req.Changes = rapid.SliceOfN(rapid.SampledFrom([]float64{math.Inf(-1), -2, -1, 0, 0, 1, 3, 1e300}), len(req.IDs), len(req.IDs)).Draw(r, "changes")
			req.Ranked, req.Background = rapid.Bool().Draw(r, "ranked"), names
		}
		reply := enrich(t, e, req)
		for _, list := range reply.Lists {
			if list.Units > list.Size || len(list.Terms) != min(list.Significant, req.Limit) || list.Significant > list.Tested {
				r.Fatalf("the sizes disagree: %.300v", list)
			}
			for i, term := range list.Terms {
				if !(leastP <= term.P && term.P <= term.FDR && term.FDR <= 1 && term.Fold >= 0 && term.TopShare <= 1.0001) ||
					len(term.RNAs) < term.Observed || i > 0 && term.P < list.Terms[i-1].P {
					r.Fatalf("inconsistent: %v", term)
				}
			}
		}
		slices.Reverse(req.IDs)
		slices.Reverse(req.Changes)
		if again := enrich(t, e, req); !reflect.DeepEqual(again, reply) {
			r.Fatal("the order of the ids matters")
		}
	})
}

func TestEnrichmentCountsAFamilyOnce(t *testing.T) {
	e := newEngine(t)
	miRNAs := e.model.OfKind(naming.MiRNA)
	list, families := miRNAs[:len(miRNAs)/3], map[int]bool{}
	for _, node := range list {
		families[e.model.Names.Family(node)] = true
	}
	reply := enrich(t, e, EnrichRequest{IDs: slices.Concat(e.names(list), e.names(list), []string{"nothing-like-it"})})
	if got := reply.Lists[0]; got.Size != len(list) || got.Units > len(families) || len(families) == len(list) ||
		reply.BackgroundSize != len(miRNAs) || reply.Unresolved.Count != 1 {
		t.Errorf("%d miRNAs in %d families gave %.400v", len(list), len(families), reply)
	}
}

func TestRealRelativesCountOnce(t *testing.T) {
	e := starterEngine(t)
	for want, lists := range map[int][][]string{
		1: {
			{"miR-200b-3p", "miR-200c-3p", "miR-141-3p", "miR-429"}, // a family
			{"miR-23a-3p", "miR-27a-3p", "miR-24-3p"},               // a cluster
			{"miR-127-3p", "miR-136-5p", "miR-431-5p", "miR-433-3p"},
			{"XIST", "TSIX"},
		},
		3: {{"miR-122-5p", "miR-375-3p", "miR-155-5p"}, {"XIST", "HOTAIR", "TERC"}},
	} {
		for _, ids := range lists {
			if got := enrich(t, e, EnrichRequest{IDs: ids}).Lists[0]; got.Units != want || want == 1 && got.Significant > 0 {
				t.Errorf("%v count as %d, and have %d terms", ids, got.Units, got.Significant)
			}
		}
	}
}

func TestChangesSplitTheIDsAndGiveTheBackground(t *testing.T) {
	e := newEngine(t)
	ids := e.names(e.model.OfKind(naming.MiRNA)[:6])
	protein := e.model.Names.Name(e.model.OfKind(naming.Protein)[0])
	// The first RNA has two rows, as two transcripts would.
	reply := enrich(t, e, EnrichRequest{IDs: append(ids, ids[0], protein, "no-such-id"), Changes: []float64{-1, 2, 3, -1, 0, 0, 4, 5, 5}})
	if up, down := reply.Lists[0], reply.Lists[1]; up.Direction != Up || up.Size != 3 || down.Direction != Down || down.Size != 1 ||
		reply.BackgroundSize != 6 || reply.OtherGenes != 1 || reply.Unresolved.Count != 1 {
		t.Errorf("got %+v", reply)
	}
	for _, changes := range [][]float64{{1}, {1, math.NaN()}} {
		if _, err := e.Enrich(t.Context(), EnrichRequest{IDs: ids[:2], Changes: changes}); err == nil {
			t.Errorf("two ids were taken with the changes %v", changes)
		}
	}
}

func TestWhatHasNoSupportIsTestedByScore(t *testing.T) {
	const process, function = Aspects(1 << ontology.BiologicalProcess), Aspects(1 << ontology.MolecularFunction)
	for _, c := range []struct {
		method         method.Name
		asked, byScore Aspects
	}{{method.Names[0], 0, 0}, {method.Names[0], process | function, function}, {"pmirgo", 0, AllAspects}} {
		e := New(trainingtest.ModelOf(t, c.method))
		req := EnrichRequest{IDs: e.names(e.model.OfKind(naming.MiRNA)[:20]), Aspects: c.asked, MaxFDR: 1}
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := e.scoreRows[naming.MiRNA].get(cancelled, e, naming.MiRNA); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled build gave %v", err)
		}
		reply := enrich(t, e, req)
		if reply.ByScore != c.byScore || (reply.Notice() == "") != (c.byScore == 0) || len(reply.Lists[0].Terms) == 0 {
			t.Errorf("%+v gave %.300v", c, reply)
		}
	}
}
