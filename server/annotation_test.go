package server

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/data/naming"
	"rnago/internal/query"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
)

// serveModel serves the test model on loopback.
func serveModel(t *testing.T) (*Server, rnagov1.AnnotationServiceClient) {
	config := DefaultConfig()
	config.Model, config.ShutdownDelay, config.Listen = trainingtest.Model(t), 0, Addresses{Public: "127.0.0.1:0", JSON: "127.0.0.1:0"}
	s, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(t.Context()) })
	conn, err := client.Dial(s.addresses.Public, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(); serving.Wait() })
	service := rnagov1.NewAnnotationServiceClient(conn)
	if _, err := service.GetModel(t.Context(), new(rnagov1.GetModelRequest)); err != nil {
		t.Fatal(err)
	}
	return s, service
}

func TestAPanicFailsOneCall(t *testing.T) {
	s, service := serveModel(t)
	working := s.models.current.Swap(new(query.Engine))
	for range s.config.MaxCostlyCalls + 1 { // no turn is lost
		if _, err := service.EnrichTerms(t.Context(), new(rnagov1.EnrichTermsRequest)); status.Code(err) != codes.Internal {
			t.Errorf("got %v", err)
		}
	}
	s.models.current.Store(working)
	if _, err := service.GetModel(t.Context(), new(rnagov1.GetModelRequest)); err != nil {
		t.Error(err)
	}
}

// cancelledAfter ends when it has been asked so many times whether it has.
type cancelledAfter struct {
	context.Context
	left *atomic.Int64
}

func (c cancelledAfter) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCostlyCallsStopWhenCancelled(t *testing.T) {
	m := trainingtest.Model(t)
	engine := query.New(m)
	s := NewAnnotationService(func() *query.Engine { return engine })
	miRNAs, genes := each(m.OfKind(naming.MiRNA), m.Names.Name), each(m.OfKind(naming.Protein), m.Names.Name)
	for name, call := range map[string]func(context.Context) (proto.Message, error){
		"enrich": func(ctx context.Context) (proto.Message, error) {
			return s.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: miRNAs[:9]})
		},
		"new RNA": func(ctx context.Context) (proto.Message, error) {
			return s.AnnotateNewRNA(ctx, &rnagov1.AnnotateNewRNARequest{Kind: rnagov1.Kind_KIND_MIRNA, StrongPartners: genes[:9]})
		},
		"resolve": func(ctx context.Context) (proto.Message, error) {
			return s.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: slices.Repeat(genes[:1], rnagov1.MaxResolve)})
		},
	} {
		// Nine looks are spent on resolving the ids, so the tenth falls in the computation.
		ctx := cancelledAfter{t.Context(), new(atomic.Int64)}
		ctx.left.Store(9)
		if _, err := call(ctx); status.Code(err) != codes.Canceled {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCachedRepliesEqualThoseMadeInProcess(t *testing.T) {
	_, service := serveModel(t)
	direct := converter{query.New(trainingtest.Model(t))}
	stream, _ := service.StreamAnnotateRNA(t.Context())
	for id, rule := range map[string]naming.Rule{"LNC1": naming.ByName, "lnc1": naming.BySpelling, synthetic.LncRNA(9): naming.ByEnsembl, "MIR1": naming.ByGene} {
		for _, limit := range []int32{0, 0, 1} {
			req := &rnagov1.AnnotateRNARequest{Id: id, Limit: limit}
			want, _ := direct.annotate(t.Context(), req)
			unary, err := service.AnnotateRNA(t.Context(), req)
			_ = stream.Send(req)
			if streamed, _ := stream.Recv(); want.GetMatchedBy() != rule.String() || !proto.Equal(unary, want) || streamed.GetId() != id || !proto.Equal(streamed.GetResponse(), want) {
				t.Errorf("got %v and %v, %v\nwant %v by %v", unary, streamed, err, want, rule)
			}
		}
	}
}

func TestUnresolvedNameHasDetails(t *testing.T) {
	m, name := trainingtest.Model(t), synthetic.MiRNA(0)
	_, service := serveModel(t)
	_, err := service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: name + "q"})
	details := status.Convert(err).Details()
	if status.Code(err) != codes.NotFound || len(details) != 2 {
		t.Fatalf("got %v with %v", err, details)
	}
	if info := details[0].(*errdetails.ErrorInfo); info.Reason != "NOT_FOUND" || info.Metadata["model_version"] != m.Info.Version {
		t.Errorf("got %v", info)
	}
	if unresolved := details[1].(*rnagov1.UnresolvedName); !slices.Contains(unresolved.Candidates, name) {
		t.Errorf("%v does not suggest %s", unresolved, name)
	}
}

func TestStreamOutlivesBadRequestsAndFollowsTheModel(t *testing.T) {
	first := trainingtest.Model(t)
	second := *first
	second.Info.Version = "the next"
	broken := second
	panicking := query.New(&broken)
	broken.Names = nil
	s, service := serveModel(t)
	current := &s.models.current
	stream, err := service.StreamAnnotateRNA(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	name := first.Names.Name(first.RNAs()[0])
	for _, step := range []struct {
		engine  *query.Engine
		id      string
		code    codes.Code
		version string
	}{
		{query.New(first), name, codes.OK, first.Info.Version},
		{query.New(first), "nothing-like-it", codes.NotFound, ""},
		{query.New(first), strings.Repeat("€", 1000), codes.InvalidArgument, ""},
		{panicking, name, codes.Internal, ""},
		{query.New(&second), name, codes.OK, "the next"},
	} {
		current.Store(step.engine)
		if err := stream.Send(&rnagov1.AnnotateRNARequest{Id: step.id}); err != nil {
			t.Fatal(err)
		}
		reply, err := stream.Recv()
		if err != nil || reply.Id != clip(step.id) || codes.Code(reply.GetError().GetCode()) != step.code ||
			reply.GetResponse().GetModelVersion() != step.version || (len(reply.GetResponse().GetAnnotations()) == 1) != (step.code == codes.OK) {
			t.Fatalf("%.20s: got %.300v, %v", step.id, reply, err)
		}
	}
	current.Store(nil)
	_ = stream.Send(&rnagov1.AnnotateRNARequest{Id: name})
	if _, err := stream.Recv(); status.Code(err) != codes.Unavailable {
		t.Errorf("without a model: %v", err)
	}
}

func TestBadRequests(t *testing.T) {
	m, ctx := trainingtest.Model(t), t.Context()
	_, e := serveModel(t)
	id, long := m.Names.Name(m.RNAs()[0]), strings.Repeat("é", 1<<16)
	term := m.Ontology.ID(m.Terms().Terms()[0])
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
	for want, token := range map[codes.Code]pageToken{
		codes.OK: {version: m.Info.Version, offset: 1 << 40}, codes.Aborted: {version: "an earlier one"}, bad: {version: m.Info.Version, position: 1},
	} {
		refuses(want)(e.RankRNAs(ctx, &rnagov1.RankRNAsRequest{Term: term, PageToken: token.String()}))
	}
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{}))
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: make([]string, rnagov1.MaxIDs+1)}))
	refuses(bad)(e.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: []string{id}, BackgroundIds: []string{id}}))
	refuses(bad)(e.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: make([]string, rnagov1.MaxResolve+1)}))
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
