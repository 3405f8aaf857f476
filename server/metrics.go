package server

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/codes"
)

// metrics belong to one server, not to the process. No label takes a caller's text.
type metrics struct {
	registry *prometheus.Registry
	factory  promauto.Factory
	methods  sync.Map // full name to *methodMetrics

	calls, refused, replies, unresolved, reloads, retrains *prometheus.CounterVec
	latency                                                *prometheus.HistogramVec
	model                                                  *prometheus.GaugeVec
	inSync, retraining                                     prometheus.Gauge
	credentialFailures, evictions                          prometheus.Counter
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(prometheus.WrapRegistererWithPrefix("rnago_", registry))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		return factory.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, labels)
	}
	m := &metrics{
		registry:  registry,
		factory:   factory,
		calls:     counter("calls_total", "Calls that ended, by gRPC status.", "method", "code"),
		refused:   counter("refused_total", "Calls and connections refused for want of a token or at a limit.", "limit"),
		evictions: counter("evicted_connections_total", "Connections closed because they held the most unread replies.").WithLabelValues(),
		replies:   counter("stream_replies_total", "Replies sent on streams.", "method"),
		latency: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "call_duration_seconds", Help: "Time from a call's arrival to its reply, any wait included.", Buckets: prometheus.ExponentialBuckets(25e-6, 2.5, 14),
		}, []string{"method"}),
		unresolved:         counter("unresolved_ids_total", "Ids that named no RNA.", "reason"),
		model:              gauge("model_info", "1 for the model being served.", "version", "method"),
		reloads:            counter("model_reloads_total", "Models loaded from the store, and failed attempts to follow it.", "result"),
		inSync:             gauge("model_in_sync", "0 while the store is unreadable or its current model is not the one served.").WithLabelValues(),
		retrains:           counter("retrains_total", "Retrainings that ended.", "result"),
		retraining:         gauge("retrain_running", "1 during a retraining.").WithLabelValues(),
		credentialFailures: counter("credential_reload_failures_total", "Failed attempts to read tokens or certificates again.").WithLabelValues(),
	}
	// An alert on an increase needs the zero before it.
	for _, result := range []string{resultLoaded, resultFailed} {
		m.reloads.WithLabelValues(result)
	}
	for _, result := range []string{resultPromoted, resultHeld, resultCancelled, resultFailed} {
		m.retrains.WithLabelValues(result)
	}
	return m
}

// watchLoad reports how near the public limits are.
func (m *metrics) watchLoad(a *admission, c *connections) {
	gauge := func(name, help string, value *atomic.Int64) {
		m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value.Load()) })
	}
	gauge("costly_calls", "Costly calls that are running or queued.", &a.costlyCalls.used)
	gauge("request_bytes", "Bytes of the large requests in progress.", &a.requestBytes.used)
	gauge("unsent_reply_bytes", "Bytes of the replies that wait for their callers to read.", &c.unsent)
	gauge("connections", "Open connections of callers.", &c.open.used)
}

// Values of the result label.
const (
	resultLoaded    = "loaded"
	resultPromoted  = "promoted"
	resultHeld      = "held"
	resultCancelled = "cancelled"
	resultFailed    = "failed"
)

func (m *metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8}))
	return mux
}

// methodMetrics spares a successful call the look-up of its labels.
type methodMetrics struct {
	name        string
	ok, replies prometheus.Counter
	calls       *prometheus.CounterVec
	latency     prometheus.Observer
}

func (m *metrics) method(name string) *methodMetrics {
	if known, ok := m.methods.Load(name); ok {
		return known.(*methodMetrics)
	}
	method := &methodMetrics{
		name: name, calls: m.calls, ok: m.calls.WithLabelValues(name, codes.OK.String()),
		replies: m.replies.WithLabelValues(name), latency: m.latency.WithLabelValues(name),
	}
	m.methods.Store(method.name, method)
	return method
}

func (m *methodMetrics) observe(code codes.Code, took time.Duration) {
	m.latency.Observe(took.Seconds())
	if code == codes.OK {
		m.ok.Inc()
	} else {
		m.calls.WithLabelValues(m.name, code.String()).Inc()
	}
}
