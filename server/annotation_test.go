package server

import (
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
)

// serveAnnotations serves the bare service on loopback.
func serveAnnotations(t *testing.T, current func() *query.Engine) *grpc.ClientConn {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	rnagov1.RegisterAnnotationServiceServer(server, NewAnnotationService(current))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestUnresolvedNameHasDetails(t *testing.T) {
	m := trainingtest.Model(t)
	engine, name := query.New(m), synthetic.MiRNA(0)
	service := rnagov1.NewAnnotationServiceClient(serveAnnotations(t, func() *query.Engine { return engine }))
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
		if err != nil || reply.Id != query.Clip(step.id) || codes.Code(reply.GetError().GetCode()) != step.code ||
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
