package server_test

import (
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/model"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train/child"
	"rnago/server"
)

// trainArgument makes the test binary act as the training child.
const trainArgument = "train-job"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == trainArgument {
		_ = child.Work(context.Background(), os.Stdin, os.Stdout)
		return
	}
	goleak.VerifyTestMain(m)
}

// A fixture is a running server.
type fixture struct {
	*testing.T
	server.Addresses
	server *server.Server
	logs   *observer.ObservedLogs
	stop   func()
}

// configFor serves the test model from a new store, with every listener but the admin one.
func configFor(t *testing.T) server.Config {
	const free = "127.0.0.1:0"
	config := server.DefaultConfig()
	config.Listen = server.Addresses{Public: free, JSON: free, Admin: free, Health: free, Metrics: free}
	config.PollInterval, config.ShutdownDelay = 20*time.Millisecond, 0
	config.Store = emptyStore(t)
	publish(t, config.Store, 1)
	return config
}

func emptyStore(t *testing.T) *store.Store {
	st, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	return st
}

func versionNumber(n int) string { return fmt.Sprintf("20260101T000000Z-%012x", n) }

func numbered(t *testing.T, n int) *model.Model {
	m := *trainingtest.Model(t)
	m.Info.Version = versionNumber(n)
	return &m
}

func publish(t *testing.T, st *store.Store, n int) {
	_, err := gate.Publish(t.Context(), st, numbered(t, n), gate.Policy{Promotion: gate.Always})
	must(t, err)
}

func start(t *testing.T, config server.Config) *fixture {
	t.Helper()
	core, logs := observer.New(zap.InfoLevel)
	config.Logger = zap.New(core)
	s, err := server.New(t.Context(), config)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx) }()
	f := &fixture{t, s.Addresses(), s, logs, sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})}
	t.Cleanup(f.stop)
	return f
}

// startReady also waits for the first model.
func startReady(t *testing.T, config server.Config) *fixture {
	t.Helper()
	f := start(t, config)
	eventually(t, "readiness", func() bool { return f.probe("/readyz") == http.StatusOK })
	return f
}

func (f *fixture) dial(address string, options client.Options) *grpc.ClientConn {
	conn, err := client.Dial(address, options)
	must(f.T, err)
	f.Cleanup(func() { conn.Close() })
	return conn
}

func (f *fixture) annotations(options client.Options) rnagov1.AnnotationServiceClient {
	return rnagov1.NewAnnotationServiceClient(f.dial(f.Public, options))
}

func (f *fixture) awaitVersion(version string) {
	f.Helper()
	service := f.annotations(client.Options{})
	eventually(f.T, "version "+version, func() bool {
		m, _ := service.GetModel(f.Context(), new(rnagov1.GetModelRequest))
		return m.GetVersion() == version
	})
}

// get returns status 0 if the request fails.
func get(url string, transport *http.Transport, header http.Header) (code int, body string) {
	defer transport.CloseIdleConnections()
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	if header != nil {
		request.Header = header
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func (f *fixture) probe(path string) int {
	code, _ := get("http://"+f.Health+path, new(http.Transport), nil)
	return code
}

// metric returns the value of the first series that starts so, or NaN.
func (f *fixture) metric(series string) float64 {
	_, text := get("http://"+f.Metrics+"/metrics", new(http.Transport), nil)
	value := math.NaN()
	if line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + `\S* (.+)`).FindStringSubmatch(text); line != nil {
		value, _ = strconv.ParseFloat(line[1], 64)
	}
	return value
}

func (f *fixture) awaitMetric(series string, want float64) {
	f.Helper()
	eventually(f.T, "metric "+series, func() bool { return f.metric(series) == want })
}

func anRNA(t *testing.T) *rnagov1.AnnotateRNARequest {
	m := trainingtest.Model(t)
	return &rnagov1.AnnotateRNARequest{Id: m.Names.Name(m.RNAs()[0])}
}

type batchStream = rnagov1.AnnotationService_StreamAnnotateRNAClient

func exchange(stream batchStream, request *rnagov1.AnnotateRNARequest) error {
	_ = stream.Send(request) // Recv tells why it failed
	_, err := stream.Recv()
	return err
}

// openStream returns a stream that has had one reply.
func (f *fixture) openStream(service rnagov1.AnnotationServiceClient) batchStream {
	f.Helper()
	stream, err := service.StreamAnnotateRNA(f.Context())
	must(f.T, err)
	must(f.T, exchange(stream, anRNA(f.T)))
	return stream
}

func tokenFile(t *testing.T, token string) string {
	path := filepath.Join(t.TempDir(), "token")
	must(t, os.WriteFile(path, []byte(token+"\n"), 0o600))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, what string, err error, want codes.Code) {
	t.Helper()
	if status.Code(err) != want {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (f *fixture) logText() string {
	var text strings.Builder
	for _, entry := range f.logs.All() {
		fmt.Fprintln(&text, entry.Message, entry.ContextMap())
	}
	return text.String()
}
