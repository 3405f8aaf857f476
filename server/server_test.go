package server_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/model"
	"rnago/server"
)

func TestEmptyStoreIsAliveButNotReady(t *testing.T) {
	config := configFor(t)
	config.Store = emptyStore(t)
	f := start(t, config)
	f.awaitMetric("rnago_model_in_sync", 0)
	for _, address := range []string{f.Public, f.Health} {
		health := healthpb.NewHealthClient(f.dial(address, client.Options{}))
		for service, want := range map[string]string{"": "NOT_SERVING", "liveness": "SERVING"} {
			if reply, err := health.Check(t.Context(), &healthpb.HealthCheckRequest{Service: service}); reply.GetStatus().String() != want {
				t.Errorf("%q is %v, %v", service, reply, err)
			}
		}
	}
	_, err := f.annotations(client.Options{}).AnnotateRNA(t.Context(), anRNA(t))
	wantCode(t, "a call", err, codes.Unavailable)
	if f.logs.FilterMessageSnippet("cannot load").Len() == 0 {
		t.Error("the empty store was not logged")
	}
	publish(t, config.Store, 1)
	f.awaitVersion(versionNumber(1))
}

func TestBadStoreLeavesTheOldModelServing(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(dir, file string) error {
		return func(_, file string) error {
			data, _ := os.ReadFile(file)
			return os.WriteFile(file, change(data), 0o600)
		}
	}
	for want, damage := range map[string]func(dir, file string) error{
		"cut short":        rewrite(func(b []byte) []byte { return b[:len(b)/2] }),
		"wrong checksum":   rewrite(func(b []byte) []byte { b[len(b)/2]++; return b }),
		"newer format":     rewrite(func(b []byte) []byte { b[len("RNAGOMDL")] = model.Format + 1; return b }),
		"no such file":     func(_, file string) error { return os.Remove(file) },
		"no current model": func(dir, _ string) error { return os.RemoveAll(dir) },
	} {
		t.Run(want, func(t *testing.T) {
			// The second model is published and damaged elsewhere, so that the server never sees it whole.
			config, staged := configFor(t), configFor(t).Store
			f := startReady(t, config)
			publish(t, staged, 2)
			entry, err := staged.Find(t.Context(), "")
			must(t, err)
			must(t, damage(staged.Location(), filepath.Join(staged.Location(), "models", entry.File)))
			must(t, os.Rename(config.Store.Location(), filepath.Join(t.TempDir(), "old")))
			_ = os.Rename(staged.Location(), config.Store.Location()) // unless it is gone

			eventually(t, "the cause in the log", func() bool { return strings.Contains(f.logText(), want) })
			f.awaitMetric("rnago_model_in_sync", 0)
			f.awaitVersion(versionNumber(1))
			publish(t, config.Store, 3)
			f.awaitVersion(versionNumber(3))
			f.awaitMetric(`rnago_model_info{method="rnago",version="`+versionNumber(3), 1)
		})
	}
}

func TestShutdownDrains(t *testing.T) {
	config := configFor(t)
	config.ShutdownDelay, config.ShutdownTimeout = time.Minute, time.Hour
	delay := config.HoldTimers(time.Minute, 1)
	f := startReady(t, config)
	service := f.annotations(client.Options{})
	idle := f.openStream(service)
	var watches []healthpb.Health_WatchClient
	for _, address := range []string{f.Public, f.Health} {
		watch, err := healthpb.NewHealthClient(f.dial(address, client.Options{})).Watch(t.Context(), new(healthpb.HealthCheckRequest))
		must(t, err)
		_, err = watch.Recv()
		must(t, err)
		watches = append(watches, watch)
	}

	go f.stop()
	for _, watch := range watches {
		if reply, err := watch.Recv(); reply.GetStatus() != healthpb.HealthCheckResponse_NOT_SERVING {
			t.Fatalf("a watcher got %v, %v", reply, err)
		}
	}
	if _, err := service.AnnotateRNA(t.Context(), anRNA(t)); err != nil || f.probe("/readyz") != http.StatusServiceUnavailable || f.probe("/livez") != http.StatusOK {
		t.Errorf("during the delay the server must be alive, unready and answering: %v", err)
	}
	close(<-delay)
	_, err := idle.Recv()
	wantCode(t, "an idle stream", err, codes.Unavailable)
	f.stop() // would take the hour if anything held it
}

func TestBusyStreamLastsUntilTheShutdownTimeout(t *testing.T) {
	config := configFor(t)
	idle, timeout := config.HoldTimers(server.IdleAfter, 4), config.HoldTimers(config.ShutdownTimeout, 1)
	f := startReady(t, config)
	stream, request := f.openStream(f.annotations(client.Options{})), anRNA(t)
	go f.stop()
	for range 3 {
		timer := <-idle
		must(t, exchange(stream, request))
		close(timer)
	}
	close(<-timeout)
	_, err := stream.Recv()
	wantCode(t, "a busy stream", err, codes.Unavailable)
	if !strings.Contains(f.logText(), "outlasted") {
		t.Error("the stream ended before the timeout")
	}
}

func TestShutdownWaitsForASlowReader(t *testing.T) {
	config := configFor(t)
	config.ShutdownTimeout = time.Hour
	idle := config.HoldTimers(server.IdleAfter, 2)
	f := startReady(t, config)
	const window = 64 << 10
	conn, err := grpc.NewClient(f.Public, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(window))
	must(t, err)
	defer conn.Close()
	service, request := rnagov1.NewAnnotationServiceClient(conn), anRNA(t)
	request.AllTerms = true
	reply, err := service.AnnotateRNA(t.Context(), request)
	must(t, err)

	// The client's window and the server's buffer hold all but a few replies, whose requests the server has read.
	requests, stream := 2*window/proto.Size(reply)+10, f.openStream(service)
	for range requests {
		must(t, stream.Send(request))
	}
	eventually(t, "full buffers", func() bool {
		return f.metric(`rnago_stream_replies_total{method="`+rnagov1.AnnotationService_StreamAnnotateRNA_FullMethodName+`"}`) >= float64(requests-12)
	})
	go f.stop()
	close(<-idle)
	close(<-idle) // the stream outlived an idle period
	for i := range requests {
		if _, err := stream.Recv(); err != nil {
			t.Fatalf("reply %d of %d: %v", i+1, requests, err)
		}
	}
	_, err = stream.Recv()
	wantCode(t, "the stream once idle", err, codes.Unavailable)
}

func TestAgedConnectionKeepsItsStream(t *testing.T) {
	config := configFor(t)
	config.MaxConnectionAge = 300 * time.Millisecond
	f := startReady(t, config)
	conn := f.dial(f.Public, client.Options{})
	stream := f.openStream(rnagov1.NewAnnotationServiceClient(conn))
	eventually(t, "the request to reconnect", func() bool { return conn.GetState() == connectivity.Idle })
	must(t, exchange(stream, anRNA(t)))
}

func TestLimitsAndMetrics(t *testing.T) {
	config := configFor(t)
	config.MaxStreams, config.MaxMessageBytes = 1, 1000
	f := startReady(t, config)
	service := f.annotations(client.Options{})
	first := f.openStream(service)
	second, err := service.StreamAnnotateRNA(t.Context())
	must(t, err)
	wantCode(t, "a second stream", exchange(second, anRNA(t)), codes.ResourceExhausted)
	_, err = service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: strings.Repeat("x", 1000)})
	wantCode(t, "a large request", err, codes.ResourceExhausted)
	_, err = service.AnnotateRNA(t.Context(), &rnagov1.AnnotateRNARequest{Id: "nothing-like-it"})
	wantCode(t, "an unknown id", err, codes.NotFound)

	must(t, first.CloseSend())
	const method = `method="/rnago.v1.AnnotationService/StreamAnnotateRNA"}`
	f.awaitMetric(`rnago_calls_total{code="OK",`+method, 1)
	f.awaitMetric(`rnago_calls_total{code="ResourceExhausted",`+method, 1)
	f.awaitMetric(`rnago_stream_replies_total{`+method, 1)
	f.awaitMetric(`rnago_unresolved_ids_total{reason=`, 1)
	f.openStream(service) // the slot is free again
}

type collector struct {
	collectorpb.UnimplementedTraceServiceServer
	received atomic.Pointer[collectorpb.ExportTraceServiceRequest]
}

func (c *collector) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	c.received.Store(request)
	return new(collectorpb.ExportTraceServiceResponse), nil
}

func TestTracesReachACollector(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	spans, receiver := new(collector), grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(receiver, spans)
	go func() { _ = receiver.Serve(listener) }()
	defer receiver.Stop()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "http://"+listener.Addr().String())
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "10")
	f := startReady(t, configFor(t))
	_, err = f.annotations(client.Options{}).AnnotateRNA(t.Context(), anRNA(t))
	must(t, err)
	eventually(t, "the span", func() bool { return strings.Contains(spans.received.Load().String(), "AnnotateRNA") })
	f.stop()
}
