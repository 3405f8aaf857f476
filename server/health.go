package server

import (
	"fmt"
	"net/http"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	rnagov1 "rnago/api/rnago/v1"
)

// livenessService is serving from the start, with or without a model.
const livenessService = "liveness"

// readinessServices are serving while the server has a model and is not shutting down.
var readinessServices = []string{"", rnagov1.AnnotationService_ServiceDesc.ServiceName}

// probes is the health service. Its liveness outlasts its readiness, so that
// a draining server is not killed.
type probes struct {
	*health.Server
	mu      sync.Mutex
	retired bool
}

func newProbes() *probes {
	p := &probes{Server: health.NewServer()}
	p.SetServingStatus(livenessService, healthpb.HealthCheckResponse_SERVING)
	p.setReadiness(healthpb.HealthCheckResponse_NOT_SERVING)
	return p
}

// ready turns the server ready, unless it has retired.
func (p *probes) ready() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.retired {
		p.setReadiness(healthpb.HealthCheckResponse_SERVING)
	}
}

// retire turns the server unready for good.
func (p *probes) retire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.retired = true
	p.setReadiness(healthpb.HealthCheckResponse_NOT_SERVING)
}

func (p *probes) setReadiness(status healthpb.HealthCheckResponse_ServingStatus) {
	for _, service := range readinessServices {
		p.SetServingStatus(service, status)
	}
}

// handler answers gRPC probes and, for balancers that cannot send them, HTTP ones.
func (p *probes) handler() http.Handler {
	service := grpc.NewServer(grpc.MaxRecvMsgSize(1 << 10))
	healthpb.RegisterHealthServer(service, p)
	mux := http.NewServeMux()
	mux.Handle("POST "+healthPrefix, service)
	for path, name := range map[string]string{"/readyz": "", "/livez": livenessService} {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			reply, _ := p.Check(r.Context(), &healthpb.HealthCheckRequest{Service: name})
			if reply.GetStatus() != healthpb.HealthCheckResponse_SERVING {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			fmt.Fprintln(w, reply.GetStatus())
		})
	}
	return mux
}
