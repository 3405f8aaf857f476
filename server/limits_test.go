package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/server"
)

// impatient returns a connection that retries nothing and buffers little.
func (f *fixture) impatient() *grpc.ClientConn {
	conn, err := grpc.NewClient(f.Public, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(64<<10))
	must(f.T, err)
	f.Cleanup(func() { conn.Close() })
	return conn
}

func (f *fixture) refusals(limit string) float64 {
	return f.metric(`rnago_refused_total{limit="` + limit + `"}`)
}

func wantBusy(t *testing.T, what string, err error) {
	t.Helper()
	if details := status.Convert(err).Details(); status.Code(err) != codes.ResourceExhausted || len(details) != 1 || details[0].(*errdetails.RetryInfo).GetRetryDelay().AsDuration() <= 0 {
		t.Errorf("%s: got %v with %v, want a refusal with a retry delay", what, err, details)
	}
}

// begin sends the head of a request of that size and never its body, over gRPC or as JSON.
// The outcome arrives on the channel: the gRPC code, the HTTP status and Retry-After, or "closed".
func (f *fixture) begin(ctx context.Context, overGRPC bool, size int) <-chan string {
	unfinished, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	url, head := "http://"+f.JSON+"/v1/names:resolve", "{"
	if overGRPC {
		url, head = "http://"+f.Public+rnagov1.AnnotationService_ResolveNames_FullMethodName, string(binary.BigEndian.AppendUint32([]byte{0}, uint32(size)))
	}
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, struct {
		io.Reader
		io.Closer
	}{io.MultiReader(strings.NewReader(head), unfinished), unfinished})
	request.Header.Set("Content-Type", "application/grpc")
	request.ContentLength = int64(size)
	transport, replies := &http.Transport{Protocols: new(http.Protocols)}, make(chan string, 1)
	transport.Protocols.SetUnencryptedHTTP2(true)
	f.Cleanup(transport.CloseIdleConnections)
	go func() {
		reply, err := transport.RoundTrip(request)
		if err != nil {
			replies <- "closed"
			return
		}
		reply.Body.Close()
		replies <- cmp.Or(reply.Header.Get("Grpc-Status"), fmt.Sprint(reply.StatusCode, reply.Header["Retry-After"]))
	}()
	return replies
}

func TestCostlyCallsQueueBrieflyAndHoldUpNothingElse(t *testing.T) {
	config := configFor(t)
	config.MaxCostlyCalls, config.MaxQueuedCalls = 1, 1
	f := startReady(t, config)
	service, release := rnagov1.NewAnnotationServiceClient(f.impatient()), f.server.HoldCostlyTurn(t.Context())
	enrich := func(ctx context.Context, service rnagov1.AnnotationServiceClient) <-chan error {
		done := make(chan error, 1)
		go func() {
			_, err := service.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: []string{anRNA(t).Id}})
			done <- err
		}()
		return done
	}
	ctx, cancel := context.WithCancel(t.Context())
	enrich(ctx, service)
	f.awaitMetric("rnago_costly_calls", 2)
	cancel()
	f.awaitMetric("rnago_costly_calls", 1)

	queued := enrich(t.Context(), service)
	f.awaitMetric("rnago_costly_calls", 2)
	wantBusy(t, "past the queue", <-enrich(t.Context(), service))
	if code, body := get("http://"+f.JSON+"/v1/rnas:explain?id=x&term=y", new(http.Transport), nil); code != http.StatusTooManyRequests || !strings.Contains(body, "RetryInfo") {
		t.Errorf("JSON past the queue: %d %s", code, body)
	}
	_, err := service.RankRNAs(t.Context(), &rnagov1.RankRNAsRequest{Term: "molecular_function"})
	wantBusy(t, "a ranking by score", err)
	for _, all := range []bool{false, true} {
		_, err := service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: anRNA(t).Id, AllTerms: all})
		must(t, err)
	}
	f.openStream(service)
	must(t, callEmpty(t, f.impatient(), "/grpc.health.v1.Health/Check"))

	retried := enrich(t.Context(), f.annotations(client.Options{}))
	eventually(t, "the refusal of our own client", func() bool { return f.refusals("costly_calls") >= 4 })
	release()
	must(t, <-queued)
	must(t, <-retried)
	f.awaitMetric("rnago_costly_calls", 0)
}

func TestTheTokenIsCheckedBeforeARequestIsRead(t *testing.T) {
	config := configFor(t)
	config.Public.Token = tokenFile(t, "secret")
	f := startReady(t, config)
	for overGRPC, want := range map[bool]string{true: "16", false: "401 []"} {
		if got := <-f.begin(t.Context(), overGRPC, 4e6); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	err := f.impatient().Invoke(t.Context(), "/grpc.health.v1.Health/Check", &rnagov1.AnnotateRNARequest{Id: strings.Repeat("x", 2000)}, nil)
	wantCode(t, "a large health check", err, codes.ResourceExhausted)
}

func TestAFloodOfRefusalsIsHeldBack(t *testing.T) {
	config := configFor(t)
	config.Public.Token = tokenFile(t, "secret")
	config.NeverRefill()
	held := config.HoldTimers(time.Second, 2)
	f := startReady(t, config)
	conn := f.impatient()
	for range server.PromptRefusals {
		wantCode(t, "a prompt refusal", callEmpty(t, conn, rnagov1.AnnotationService_GetModel_FullMethodName), codes.Unauthenticated)
	}
	for overGRPC, want := range map[bool]string{true: "16", false: "401 []"} {
		outcome := f.begin(t.Context(), overGRPC, 10)
		timer := <-held
		f.openStream(f.annotations(client.Options{TokenFile: config.Public.Token}))
		if close(timer); <-outcome != want {
			t.Errorf("the refusal is not %s", want)
		}
	}
}

func TestUnfinishedRequestsAreCounted(t *testing.T) {
	config := configFor(t)
	config.MaxCalls, config.MaxMessageBytes = 3, 1e6
	config.SetByteLimits(2e6, 1<<20)
	f := startReady(t, config)
	refused := func(size int) {
		t.Helper()
		for overGRPC, want := range map[bool]string{true: "8", false: "429 [1]"} {
			if got := <-f.begin(t.Context(), overGRPC, size); got != want {
				t.Errorf("%d bytes: got %s, want %s", size, got, want)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	f.begin(ctx, true, 8e5)
	f.begin(ctx, false, 8e5)
	f.awaitMetric("rnago_request_bytes", 16e5)
	refused(8e5)
	f.begin(ctx, true, 1e5)
	f.awaitMetric("rnago_request_bytes", 17e5)
	refused(10)
	if f.refusals("request_bytes") != 2 || f.refusals("calls") != 2 {
		t.Error("the wrong limits refused")
	}
	must(t, callEmpty(t, f.impatient(), "/grpc.health.v1.Health/Check"))
	cancel()
	f.awaitMetric("rnago_request_bytes", 0)
}

func TestAStalledRequestLosesItsConnection(t *testing.T) {
	config := configFor(t)
	config.SetRequestTimeout(time.Millisecond)
	f := startReady(t, config)
	if got := <-f.begin(t.Context(), true, 10); got != "closed" {
		t.Errorf("got %s", got)
	}
}

func TestLongListsAreRefusedUndecoded(t *testing.T) {
	service := startReady(t, configFor(t)).annotations(client.Options{})
	for _, options := range [][]grpc.CallOption{nil, {grpc.UseCompressor(gzip.Name)}} {
		_, ids := service.ResolveNames(t.Context(), &rnagov1.ResolveNamesRequest{Ids: make([]string, 1e6)}, options...)
		_, aspects := service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Aspects: make([]rnagov1.Aspect, 1e6)}, options...)
		for _, err := range []error{ids, aspects} {
			if status.Code(err) != codes.InvalidArgument || !strings.Contains(err.Error(), "more than the limit") {
				t.Errorf("got %v", err)
			}
		}
		_, err := service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: strings.Repeat("x", 5<<20)}, options...)
		wantCode(t, "a request past the size limit", err, codes.ResourceExhausted)
		_, err = service.AnnotateRNA(t.Context(), anRNA(t), options...)
		must(t, err)
	}
}

// largeRequest has a reply of several times a stream's window.
func largeRequest() *rnagov1.ResolveNamesRequest {
	return &rnagov1.ResolveNamesRequest{Ids: slices.Repeat([]string{strings.Repeat("x", 200)}, rnagov1.MaxResolve)}
}

// callUnread makes a call and reads only the head of its reply. It returns the error of a call that has no reply.
func callUnread(ctx context.Context, conn *grpc.ClientConn) error {
	stream, err := conn.NewStream(ctx, new(grpc.StreamDesc), rnagov1.AnnotationService_ResolveNames_FullMethodName)
	if err != nil {
		return err
	}
	_ = stream.SendMsg(largeRequest())
	if header, _ := stream.Header(); header != nil {
		return nil
	}
	return stream.RecvMsg(new(rnagov1.ResolveNamesResponse))
}

func TestUnreadRepliesAreCounted(t *testing.T) {
	config := configFor(t)
	config.SetByteLimits(0, 2<<20) // a connection's share is less than one reply
	f := startReady(t, config)
	ctx, cancel := context.WithCancel(t.Context())
	conn := f.impatient()
	must(t, callUnread(ctx, conn))
	wantBusy(t, "a call behind an unread reply", callUnread(ctx, conn))
	_, err := f.annotations(client.Options{}).ResolveNames(t.Context(), largeRequest())
	must(t, err)
	cancel()
	f.awaitMetric("rnago_unsent_reply_bytes", 0)

	for range 10 {
		_ = callUnread(t.Context(), f.impatient()) // it may be the one that is evicted
	}
	if unsent := f.metric("rnago_unsent_reply_bytes"); unsent == 0 || unsent > 2<<20 || f.metric("rnago_evicted_connections_total") == 0 {
		t.Errorf("%v bytes are unsent", unsent)
	}
}

func TestUnreadJSONIsCounted(t *testing.T) {
	f := startReady(t, configFor(t))
	transport := &http.Transport{Protocols: new(http.Protocols), HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 1 << 10}}
	transport.Protocols.SetUnencryptedHTTP2(true)
	defer transport.CloseIdleConnections()
	body, _ := rnagov1.JSON.Marshal(largeRequest())
	reply, err := (&http.Client{Transport: transport}).Post("http://"+f.JSON+"/v1/names:resolve", "application/json", bytes.NewReader(body))
	must(t, err)
	if unsent := f.metric("rnago_unsent_reply_bytes"); unsent < float64(reply.ContentLength) || f.metric("rnago_costly_calls") != 0 {
		t.Errorf("%v of %d bytes are counted, or the call still has its turn", unsent, reply.ContentLength)
	}
	reply.Body.Close()
	f.awaitMetric("rnago_unsent_reply_bytes", 0)
}

func TestConnectionsAreBoundedButProbesGetThrough(t *testing.T) {
	config := configFor(t)
	config.MaxConnections = 1
	f := startReady(t, config)
	first, err := net.Dial("tcp", f.Public)
	must(t, err)
	f.awaitMetric("rnago_connections", 1)
	if code, _ := get("http://"+f.JSON+"/v1/model", new(http.Transport), nil); code != 0 || f.probe("/readyz") != http.StatusOK {
		t.Errorf("a second connection got %d, or the probe failed", code)
	}
	first.Close()
	f.awaitVersion(versionNumber(1))
}
