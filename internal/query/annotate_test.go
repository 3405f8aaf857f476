package query

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
	"rnago/ontology"
)

func newEngine(tb testing.TB) *Engine { return New(trainingtest.Model(tb)) }

// annotate returns the first annotation of the reply, as a client would decode it.
func annotate(t rapid.TB, e *Engine, req *rnagov1.AnnotateRNARequest) *rnagov1.Annotation {
	t.Helper()
	reply, err := e.AnnotateRNA(context.Background(), req)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := proto.Marshal(reply)
	decoded := new(rnagov1.AnnotateRNAResponse)
	if err := errors.Join(err, proto.Unmarshal(encoded, decoded)); err != nil {
		t.Fatal(err)
	}
	return decoded.GetAnnotations()[0]
}

func lookup(t rapid.TB, e *Engine, id string) ontology.Term {
	term, err := e.model.Ontology.Lookup(id)
	if err != nil {
		t.Fatal(err)
	}
	return term
}

func TestListsKeepTheirPromises(t *testing.T) {
	e := newEngine(t)
	dag := e.model.Ontology
	rapid.Check(t, func(t *rapid.T) {
		req := &rnagov1.AnnotateRNARequest{
			Id:               rapid.SampledFrom(e.names(e.model.RNAs())).Draw(t, "id"),
			Aspects:          rapid.SliceOfN(rapid.SampledFrom(aspectMessages[:]), 0, 2).Draw(t, "aspects"),
			MinScore:         new(rapid.Float32Range(0, 0.5).Draw(t, "min_score")),
			Limit:            rapid.Int32Range(1, 60).Draw(t, "limit"),
			AllTerms:         rapid.Bool().Draw(t, "all"),
			IncludeAncestors: new(rapid.Bool().Draw(t, "ancestors")),
		}
		terms := annotate(t, e, req).GetTerms()
		scores := map[ontology.Term]float32{}
		for _, term := range terms {
			scores[lookup(t, e, term.Id)] = term.Score
			if term.Score < *req.MinScore || term.Score > 1 || len(req.Aspects) > 0 && !slices.Contains(req.Aspects, term.Aspect) || term.Lift != term.Score/term.BaseRate {
				t.Fatalf("listed %v", term)
			}
		}
		if len(scores) != len(terms) || len(terms) > int(req.Limit) && (req.AllTerms || !*req.IncludeAncestors) {
			t.Fatalf("%d terms, %d distinct", len(terms), len(scores))
		}
		for term, score := range scores {
			for _, ancestor := range dag.Ancestors(term) {
				if above, listed := scores[ancestor]; listed != *req.IncludeAncestors || listed && above < score {
					t.Fatalf("%s scores %v; its ancestor %s: listed %v, score %v", dag.ID(term), score, dag.ID(ancestor), listed, above)
				}
			}
		}
		byScore := slices.IsSortedFunc(terms, func(a, b *rnagov1.ScoredTerm) int { return cmp.Compare(b.Score, a.Score) })
		if !byScore && (req.AllTerms || *req.IncludeAncestors) {
			t.Fatal("not by falling score")
		}
	})
}

func TestAllTermsAreTheModelsScores(t *testing.T) {
	e := newEngine(t)
	for _, node := range e.model.RNAs() {
		listed := map[ontology.Term]float32{}
		for _, term := range annotate(t, e, &rnagov1.AnnotateRNARequest{Id: e.model.Names.Name(node), AllTerms: true}).GetTerms() {
			listed[lookup(t, e, term.Id)] = term.Score
		}
		e.withScores(node, func(scores []float32) {
			for position, score := range scores {
				if got, ok := listed[e.model.Terms().Terms()[position]]; ok != (score >= 0.01) || ok && got != score {
					t.Fatalf("%s: a score of %v is listed as %v", e.model.Names.Name(node), score, got)
				}
			}
		})
	}
}

func TestCachedRepliesEqualComputedOnes(t *testing.T) {
	cold, warm := newEngine(t), newEngine(t)
	if err := warm.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, node := range cold.model.RNAs() {
		var want *rnagov1.Annotation
		cold.withScores(node, func(scores []float32) { want = cold.annotation(cold.subject(node), scores, defaultSelection) })
		for _, e := range []*Engine{cold, cold, warm} {
			if got := annotate(t, e, &rnagov1.AnnotateRNARequest{Id: cold.model.Names.Name(node)}); !proto.Equal(got, want) {
				t.Fatalf("got %v\nwant %v", got, want)
			}
		}
	}
}

func TestAPreparedBatchAnswersAsSingleCallsDo(t *testing.T) {
	model := trainingtest.Model(t)
	ids := append(New(model).names(model.RNAs()), "MIR1", "MIR2", "nobody", strings.Repeat("x", 1000))
	rapid.Check(t, func(t *rapid.T) {
		single, together := New(model), New(model)
		requests := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) *rnagov1.AnnotateRNARequest {
			return &rnagov1.AnnotateRNARequest{Id: rapid.SampledFrom(ids).Draw(t, "id"), Limit: rapid.Int32Range(-1, 1).Draw(t, "limit")}
		}), 1, 2*BatchSize).Draw(t, "requests")
		var questions []Question
		for _, req := range requests {
			questions = append(questions, NewQuestion(req))
		}
		batch := together.NewBatch()
		defer batch.Close()
		batch.Prepare(t.Context(), questions)
		for i, req := range requests {
			got, gotErr := batch.Answer(questions[i])
			if want, wantErr := single.AnnotateRNA(t.Context(), req); !proto.Equal(got, want) || status.Code(gotErr) != status.Code(wantErr) {
				t.Fatalf("got %v, %v\nwant %v, %v", got, gotErr, want, wantErr)
			}
		}
	})
}

func TestAWarmEngineSaysHowANameMatched(t *testing.T) {
	e := newEngine(t)
	if err := e.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]naming.Rule{"LNC1": naming.ByName, "lnc1": naming.BySpelling, synthetic.LncRNA(9): naming.ByEnsembl, "MIR1": naming.ByGene} {
		reply, err := e.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: id})
		decoded := new(rnagov1.AnnotateRNAResponse)
		if err := errors.Join(err, proto.Unmarshal(Encoded(reply), decoded)); err != nil || decoded.MatchedBy != want.String() || decoded.ModelVersion != e.model.Info.Version {
			t.Errorf("%s matched by %q in model %q (%v), want by %v", id, decoded.MatchedBy, decoded.ModelVersion, err, want)
		}
	}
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
	everything := make([]int, terms.Len())
	for i := range everything {
		everything[i] = i
	}
	if got := e.shortlist(everything, scores, typical, typical, 12); !slices.Equal(got, []int{leaf}) {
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
		a := annotate(t, e, &rnagov1.AnnotateRNARequest{Id: e.model.Names.Name(node), AllTerms: true, MinScore: new(float32(0))})
		if len(a.Terms) > 0 || !a.Evidence.None || !strings.HasPrefix(a.Notice, "no evidence") {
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
		a := annotate(t, e, &rnagov1.AnnotateRNARequest{Id: e.model.Names.Name(node), AllTerms: true})
		if len(a.Curated) != len(e.model.Curated(node)) || !a.CurationAvailable {
			t.Fatalf("%s: %d curated annotations", a.Rna.Name, len(a.Curated))
		}
		for _, term := range a.Terms {
			id := lookup(t, e, term.Id)
			if !e.model.Ontology.IsRoot(id) && slices.Contains(labels, id) != (term.Curation.GetEvidenceCode() != "") {
				t.Fatalf("%s: wrong mark on %v", a.Rna.Name, term)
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
	best := slices.MinFunc(e.model.OfKind(naming.MiRNA), e.byEvidence)
	name := e.model.Names.Name(best)
	top := annotate(t, e, &rnagov1.AnnotateRNARequest{Id: name}).Terms[0]
	why, err := e.ExplainPrediction(t.Context(), &rnagov1.ExplainPredictionRequest{Id: name, Term: strings.ToUpper(top.Name), Limit: 100})
	if err != nil || !proto.Equal(why.Explanations[0].Term, top) {
		t.Fatalf("explained %v, want %v: %v", why, top, err)
	}
	var targets []string
	for _, c := range why.Explanations[0].Contributors {
		if c.Role == rnagov1.Contributor_ROLE_TARGET {
			targets = append(targets, c.Name)
		}
	}
	req := &rnagov1.AnnotateNewRNARequest{Kind: rnagov1.Kind_KIND_MIRNA, StrongPartners: targets, Partners: []string{targets[0], "no-such-gene"}, AllTerms: true}
	reply, err := e.AnnotateNewRNA(t.Context(), req)
	if err != nil || len(reply.Unresolved) != 1 || int(reply.Annotation.Evidence.Proteins) != len(targets) {
		t.Fatalf("got %v: %v", reply, err)
	}
	if !slices.ContainsFunc(reply.Annotation.Terms, func(term *rnagov1.ScoredTerm) bool { return term.Id == top.Id && term.Lift > 1 }) {
		t.Errorf("the targets %v do not raise %s", targets, top.Id)
	}
}

func TestDrawingShowsTheShortList(t *testing.T) {
	e := newEngine(t)
	name := e.model.Names.Name(slices.MinFunc(e.model.OfKind(naming.MiRNA), e.byEvidence))
	svg, err := e.DrawTerms(t.Context(), &rnagov1.DrawTermsRequest{Id: name})
	if err := errors.Join(err, xml.Unmarshal(svg.GetData(), new(struct{}))); err != nil {
		t.Fatal(err)
	}
	for _, term := range annotate(t, e, &rnagov1.AnnotateRNARequest{Id: name, IncludeAncestors: new(true)}).Terms {
		if !strings.Contains(string(svg.Data), term.Id) {
			t.Errorf("%s is not drawn", term.Id)
		}
	}
}

func TestBadRequests(t *testing.T) {
	e, ctx := newEngine(t), t.Context()
	id, long := e.model.Names.Name(e.model.RNAs()[0]), strings.Repeat("é", 1<<16)
	term := e.model.Ontology.ID(e.model.Terms().Terms()[0])
	const bad, missing, miRNA = codes.InvalidArgument, codes.NotFound, rnagov1.Kind_KIND_MIRNA
	refuses := func(want codes.Code) func(proto.Message, error) {
		return func(_ proto.Message, err error) {
			t.Helper()
			if status.Code(err) != want || proto.Size(status.Convert(err).Proto()) > 2000 {
				t.Errorf("got %.300v, want a short %v", err, want)
			}
		}
	}
	refuses(bad)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{}))
	refuses(bad)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: long}))
	refuses(missing)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: "nothing-like-it"}))
	refuses(bad)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: id, Limit: -1}))
	refuses(bad)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: id, MinScore: new(float32(math.NaN()))}))
	refuses(bad)(e.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: id, Aspects: []rnagov1.Aspect{9}}))
	refuses(bad)(e.AnnotateNewRNA(ctx, &rnagov1.AnnotateNewRNARequest{Partners: []string{id}}))
	refuses(bad)(e.AnnotateNewRNA(ctx, &rnagov1.AnnotateNewRNARequest{Kind: miRNA, Partners: []string{"nothing-like-it"}}))
	refuses(bad)(e.AnnotateNewRNA(ctx, &rnagov1.AnnotateNewRNARequest{Kind: miRNA, Partners: []string{id}, Name: long}))
	refuses(bad)(e.ExplainPrediction(ctx, &rnagov1.ExplainPredictionRequest{Id: id, Term: long}))
	refuses(missing)(e.ExplainPrediction(ctx, &rnagov1.ExplainPredictionRequest{Id: id, Term: "GO:9999999"}))
	refuses(bad)(e.RankRNAs(ctx, &rnagov1.RankRNAsRequest{Term: term, PageToken: long}))
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{}))
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: make([]string, MaxIDs+1)}))
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: []string{id}, BackgroundIds: []string{id}}))
	refuses(bad)(e.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: make([]string, MaxResolve+1)}))
}
