package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	rnagov1 "rnago/api/rnago/v1"
)

// An overloading is many callers that each repeat a call, with other input for each run.
type overloading struct {
	name     string
	callers  int
	costly   bool       // its rate of answers is reported
	expected codes.Code // a refusal other than RESOURCE_EXHAUSTED
	call     func(ctx context.Context, conn *grpc.ClientConn, run int) error
}

func (b *overloadBench) loads() []overloading {
	type caller = func(context.Context, *grpc.ClientConn, int) error
	unary := func(method string, request func(run int) proto.Message) caller {
		return func(ctx context.Context, conn *grpc.ClientConn, run int) error {
			return conn.Invoke(ctx, method, request(run), new(undecoded))
		}
	}
	enrichment := func(run int) proto.Message { return &rnagov1.EnrichTermsRequest{Ids: some(b.miRNAs, 300, run)} }
	emptyIDs, emptyJSON := bytes.Repeat([]byte{0x0a, 0}, 2e6), []byte(`{"ids":[`+strings.Repeat(`"",`, 1.3e6)+`""]}`)
	return []overloading{
		{name: "300 new miRNAs with 1,000 strong targets", callers: 300, costly: true,
			call: unary(rnagov1.AnnotationService_AnnotateNewRNA_FullMethodName, func(run int) proto.Message {
				return &rnagov1.AnnotateNewRNARequest{Kind: rnagov1.Kind_KIND_MIRNA, StrongPartners: some(b.proteins, 1000, run)}
			})},
		{name: "1,000 explanations with limit 1000", callers: 1000, costly: true,
			call: unary(rnagov1.AnnotationService_ExplainPrediction_FullMethodName, func(run int) proto.Message {
				return &rnagov1.ExplainPredictionRequest{Id: b.rnas[run%len(b.rnas)], Term: benchTerms[run%len(benchTerms)], Limit: 1000}
			})},
		{name: "300 enrichments", callers: 300, costly: true, call: unary(rnagov1.AnnotationService_EnrichTerms_FullMethodName, enrichment)},
		{name: "100 enrichments as JSON", callers: 100, costly: true, call: func(ctx context.Context, _ *grpc.ClientConn, run int) error {
			body, _ := rnagov1.JSON.Marshal(enrichment(run))
			return b.post(ctx, "/v1/terms:enrich", overloadToken, body)
		}},
		{name: "All terms, with the replies never read", callers: 4, expected: codes.Unavailable, call: func(ctx context.Context, conn *grpc.ClientConn, run int) error {
			stream, err := conn.NewStream(ctx, new(grpc.StreamDesc), rnagov1.AnnotationService_AnnotateRNA_FullMethodName)
			if err != nil {
				return err
			}
			_ = stream.SendMsg(&rnagov1.AnnotateRNARequest{Id: b.lncRNAs[run%len(b.lncRNAs)], AllTerms: true, MinScore: new(float32(0))})
			if header, _ := stream.Header(); header != nil {
				return nil
			}
			return stream.RecvMsg(new(undecoded)) // the refusal
		}},
		{name: "64 callers without the token, 4 MB of empty ids", callers: 64, expected: codes.Unauthenticated, call: func(ctx context.Context, conn *grpc.ClientConn, _ int) error {
			ctx = metadata.NewOutgoingContext(ctx, nil)
			return conn.Invoke(ctx, rnagov1.AnnotationService_ResolveNames_FullMethodName, emptyIDs, nil, grpc.ForceCodecV2(preEncoded{encoding.GetCodecV2("proto")}))
		}},
		{name: "16 of the same as JSON", callers: 16, expected: codes.Unauthenticated, call: func(ctx context.Context, _ *grpc.ClientConn, _ int) error {
			return b.post(ctx, "/v1/names:resolve", "", emptyJSON)
		}},
	}
}

// preEncoded sends bytes as they are, which leaves the shared cores to the server.
type preEncoded struct{ encoding.CodecV2 }

func (preEncoded) Marshal(message any) (mem.BufferSlice, error) {
	return mem.BufferSlice{mem.SliceBuffer(message.([]byte))}, nil
}

var overloadClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 200}}

// post sends JSON, and returns a refusal as the gRPC status that it stands for.
func (b *overloadBench) post(ctx context.Context, path, token string, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+b.web+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	response, err := overloadClient.Do(req)
	if err != nil && token == "" { // the server may close the connection before the body is sent
		return status.Error(codes.Unauthenticated, err.Error())
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return errorOf(io.Copy(io.Discard, response.Body))
	case http.StatusUnauthorized:
		return status.Error(codes.Unauthenticated, response.Status)
	case http.StatusTooManyRequests:
		_, _ = io.Copy(io.Discard, response.Body)
		delay, _ := time.ParseDuration(response.Header.Get("Retry-After") + "s")
		refusal, _ := status.New(codes.ResourceExhausted, response.Status).WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(max(delay, time.Millisecond))})
		return refusal.Err()
	}
	return status.Error(codes.Unknown, response.Status)
}
