package server

import (
	"slices"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/testkit/synthetic"
)

func TestBatchCallAnswersAsSingleCallsDo(t *testing.T) {
	_, service := serveModel(t)
	ids := []string{"nothing-like-it", "MIR1", ""}
	for i := range 100 {
		ids = append(ids, synthetic.LncRNA(i))
	}
	reply, err := service.BatchAnnotateRNA(t.Context(), &rnagov1.BatchAnnotateRNARequest{Ids: ids, Limit: 2})
	if err != nil || len(reply.GetResults()) != len(ids) {
		t.Fatalf("%d results, %v", len(reply.GetResults()), err)
	}
	for i, got := range reply.GetResults() {
		want, err := service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: ids[i], Limit: 2})
		if got.GetId() != ids[i] || !proto.Equal(got.GetResponse(), want) || got.GetError().GetCode() != int32(status.Code(err)) {
			t.Errorf("%q: got %v, want %v, %v", ids[i], got, want, err)
		}
	}
	for name, req := range map[string]*rnagov1.BatchAnnotateRNARequest{
		"no ids":         {},
		"too many ids":   {Ids: make([]string, rnagov1.MaxBatch+1)},
		"too many terms": {Ids: slices.Repeat([]string{"MIR1"}, rnagov1.MaxBatch), AllTerms: true, MinScore: new(float32)},
	} {
		if _, err := service.BatchAnnotateRNA(t.Context(), req); status.Code(err) != codes.InvalidArgument {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
