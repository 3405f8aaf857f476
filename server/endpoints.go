package server

import (
	"fmt"
	"net"
	"net/http"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"go.uber.org/zap"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/credential"
)

const (
	handshakeTimeout = 10 * time.Second
	maxHeaderBytes   = 64 << 10

	maxSideConnections = 256 // on each of the admin, health and metrics listeners
	maxHealthWatches   = 1024

	maxAdminCalls        = 64
	maxAdminMessageBytes = 64 << 10
)

// An endpoint is a listener and the server behind it.
type endpoint struct {
	name     string
	listener net.Listener
	serve    func(net.Listener) error
	drain    func() // refuses new calls and waits for the others
	abort    func()
}

func (e endpoint) close() {
	e.abort()
	_ = e.listener.Close() // already closed, unless it was never served
}

func (s *Server) openEndpoints() error {
	annotations := NewAnnotationService(s.models.current.Load)
	annotations.OnUnresolved = func(reason string) { s.metrics.unresolved.WithLabelValues(reason).Inc() }
	annotations.OnPanic = func(cause any) { s.log.Error("an id of a batch panicked", zap.Any("panic", cause), zap.Stack("stack")) }
	g := &guard{Server: s, admission: s.admission, secrets: s.public, maxBytes: s.config.MaxMessageBytes, costOf: costOf}
	g.cache = &replyCache{AnnotationService: annotations, guard: g}

	if s.config.Listen.Public != "" {
		if err := s.openPublic(g); err != nil {
			return err
		}
	}
	if s.config.Listen.JSON != "" {
		if err := s.openHTTP(g); err != nil {
			return err
		}
	}
	if s.config.HasAdmin() {
		if err := s.openAdmin(); err != nil {
			return err
		}
	}
	if s.config.Listen.Health != "" {
		listener, err := s.listen(s.config.Listen.Health, &s.addresses.Health, nil)
		if err != nil {
			return err
		}
		s.lasting = append(s.lasting, s.httpEndpoint("health", listener, nil, s.health.handler()))
	}
	if s.config.Listen.Metrics != "" {
		listener, err := s.listen(s.config.Listen.Metrics, &s.addresses.Metrics, nil)
		if err != nil {
			return err
		}
		s.lasting = append(s.lasting, s.httpEndpoint("metrics", listener, s.public.TLS(), s.metrics.handler()))
	}
	return nil
}

func (s *Server) openPublic(g *guard) error {
	listener, err := s.listen(s.config.Listen.Public, &s.addresses.Public, s.public)
	if err != nil {
		return err
	}
	public := s.newGRPC(g)
	rnagov1.RegisterAnnotationServiceServer(public, g.cache)
	healthpb.RegisterHealthServer(public, s.health)
	reflection.Register(public)
	s.endpoints = append(s.endpoints, endpoint{"public", listener, public.Serve, public.GracefulStop, public.Stop})
	return nil
}

func (s *Server) openHTTP(g *guard) error {
	mux := http.NewServeMux()
	if err := mountGateway(mux, g); err != nil {
		return err
	}
	if s.config.NewSite != nil {
		mountSite(mux, g, s.config.NewSite)
	}
	listener, err := s.listen(s.config.Listen.JSON, &s.addresses.JSON, s.public)
	if err != nil {
		return err
	}
	s.endpoints = append(s.endpoints, s.httpEndpoint("json", listener, s.public.TLS(), mux))
	return nil
}

func (s *Server) openAdmin() error {
	listener, err := s.listen(s.config.Listen.Admin, &s.addresses.Admin, s.admin)
	if err != nil {
		return err
	}
	limits := s.config
	limits.MaxCalls, limits.MaxStreams = maxAdminCalls, maxAdminCalls
	admin := s.newGRPC(&guard{
		Server: s, admission: newAdmission(&limits, s.metrics), secrets: s.admin, maxBytes: maxAdminMessageBytes, audit: true,
		costOf: func(proto.Message) cost { return free }, // its calls wait for the store or for the training child
	})
	s.operations = newOperations(&s.config, s.metrics, s.models.poke)
	rnagov1.RegisterAdminServiceServer(admin, &adminService{NewVersionService(s.config.Store, s.models.poke), s.operations, &s.config})
	longrunningpb.RegisterOperationsServer(admin, s.operations)
	reflection.Register(admin)
	s.endpoints = append(s.endpoints, endpoint{"admin", listener, admin.Serve, admin.GracefulStop, admin.Stop})
	return nil
}

// listen opens address and notes where it was bound. If the listener takes a
// token from secrets, it must not carry it over a network in plaintext.
func (s *Server) listen(address string, bound *string, secrets *credential.Set) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	exposed := !listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if exposed && secrets != nil && secrets.NeedsToken() && secrets.TLS() == nil && !s.config.PlaintextToken {
		_ = listener.Close()
		return nil, fmt.Errorf("%s would take a token in plaintext: configure TLS, or --allow-plaintext-token if a mesh encrypts", address)
	}
	*bound = listener.Addr().String()
	if secrets == s.public {
		return boundedListener{listener, s.connections}, nil
	}
	// The other listeners count apart, so that callers cannot crowd out probes or admins.
	return boundedListener{listener, newConnections(maxSideConnections, s.config.unsentBytes/backlogShare, s.metrics)}, nil
}
