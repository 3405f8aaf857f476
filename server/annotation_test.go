package server

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
)

// serveAnnotations serves the service in memory, behind a reply cache.
func serveAnnotations(t *testing.T, current func() *query.Engine) *grpc.ClientConn {
	pipe, conn, err := newPipe()
	if err != nil {
		t.Fatal(err)
	}
	cache := &replyCache{AnnotationService: NewAnnotationService(current)}
	server := grpc.NewServer(grpc.ForceServerCodecV2(cacheCodec{encoding.GetCodecV2("proto")}), grpc.UnaryInterceptor(cache.unary))
	rnagov1.RegisterAnnotationServiceServer(server, cache)
	go func() { _ = server.Serve(pipe) }()
	t.Cleanup(func() { conn.Close(); server.Stop() })
	return conn
}

func serveModel(t *testing.T) *grpc.ClientConn {
	engine := query.New(trainingtest.Model(t))
	return serveAnnotations(t, func() *query.Engine { return engine })
}

func TestCachedRepliesEqualThoseMadeInProcess(t *testing.T) {
	direct, service := converter{query.New(trainingtest.Model(t))}, rnagov1.NewAnnotationServiceClient(serveModel(t))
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
	m, name, service := trainingtest.Model(t), synthetic.MiRNA(0), rnagov1.NewAnnotationServiceClient(serveModel(t))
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
	var current atomic.Pointer[query.Engine]
	stream, err := rnagov1.NewAnnotationServiceClient(serveAnnotations(t, current.Load)).StreamAnnotateRNA(t.Context())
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
		{new(query.Engine), name, codes.Internal, ""}, // panics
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
	e := rnagov1.NewAnnotationServiceClient(serveModel(t))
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
