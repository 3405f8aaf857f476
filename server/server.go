// Package server holds rnago's gRPC services and their life cycle.
package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"
	"google.golang.org/grpc"

	"rnago/internal/credential"
	"rnago/internal/query"
)

// stopGrace is how long past its deadline a shutdown waits for work that was
// told to stop at once.
const stopGrace = time.Second

// A Server is a set of listeners around one current model.
type Server struct {
	config        Config
	log           *zap.Logger
	public, admin *credential.Set
	metrics       *metrics
	traces        *traces
	health        *probes
	models        *models
	admission     *admission   // of the public and HTTP listeners
	connections   *connections // likewise
	watches       *quota       // of health, on the public listener
	operations    *operations  // nil without AdminService

	draining  chan struct{} // closed when idle streams should end
	addresses Addresses
	endpoints []endpoint // drained together
	lasting   []endpoint // health and metrics, which stay open until the others have drained
}

// New checks the configuration and opens the listeners. The caller must then
// call [Server.Serve], which closes them.
func New(ctx context.Context, config Config) (*Server, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	s := &Server{config: config, log: config.Logger, metrics: newMetrics(), health: newProbes(), draining: make(chan struct{})}
	var err error
	if s.public, s.admin, err = config.loadCredentials(); err != nil {
		return nil, err
	}
	if s.traces, err = newTraces(ctx); err != nil {
		return nil, err
	}
	s.models = newModels(&config, s.metrics, s.health.ready)
	s.admission, s.connections = newAdmission(&config, s.metrics), newConnections(config.MaxConnections, config.unsentBytes, s.metrics)
	s.watches = s.metrics.newQuota("watches", maxHealthWatches, "health watches")
	s.metrics.watchLoad(s.admission, s.connections)
	if err := s.openEndpoints(); err != nil {
		for _, e := range s.allEndpoints() {
			e.close()
		}
		return nil, errors.Join(err, s.traces.flush(ctx))
	}
	return s, nil
}

// Addresses returns where the server listens, with any port 0 filled in.
func (s *Server) Addresses() Addresses { return s.addresses }

func (s *Server) allEndpoints() []endpoint { return slices.Concat(s.endpoints, s.lasting) }

// Serve blocks until ctx ends or a listener fails, and then shuts down: it
// turns unready, serves on for the shutdown delay, and drains within the timeout.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var background sync.WaitGroup
	if s.config.Store == nil {
		engine := query.New(s.config.Model)
		s.models.serve(engine)
		background.Go(func() { _ = engine.Warm(ctx) }) // what is not warm is built on first use
	} else {
		background.Go(func() { s.models.watch(ctx, s.config.PollInterval) })
	}
	background.Go(func() { s.watchCredentials(ctx) })

	failed := make(chan error, len(s.allEndpoints()))
	for _, e := range s.allEndpoints() {
		s.log.Info("listening", zap.String("listener", e.name), zap.Stringer("address", e.listener.Addr()))
		background.Go(func() {
			if err := e.serve(e.listener); err != nil && !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, grpc.ErrServerStopped) {
				failed <- fmt.Errorf("%s listener: %w", e.name, err)
			}
		})
	}
	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
		stop()
	}
	s.shutDown(&background)
	return err
}

func (s *Server) shutDown(background *sync.WaitGroup) {
	s.log.Info("shutting down", zap.Duration("delay", s.config.ShutdownDelay), zap.Duration("timeout", s.config.ShutdownTimeout))
	s.health.retire()
	var drained sync.WaitGroup
	if s.operations != nil {
		drained.Go(s.operations.stop)
	}
	<-s.config.after(s.config.ShutdownDelay)

	close(s.draining)
	for _, e := range s.endpoints {
		drained.Go(e.drain)
	}
	if !waitUntil(&drained, s.config.after(s.config.ShutdownTimeout)) {
		s.log.Warn("ending the calls that outlasted the shutdown timeout")
	}
	for _, e := range s.allEndpoints() {
		background.Go(e.close)
	}
	background.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
		defer cancel()
		if err := s.traces.flush(ctx); err != nil {
			s.log.Warn("the last traces were not sent", zap.Error(err))
		}
	})
	waitUntil(background, time.After(stopGrace))
	s.log.Info("stopped")
}

func waitUntil(group *sync.WaitGroup, deadline <-chan time.Time) (finished bool) {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
		return true
	case <-deadline:
		return false
	}
}

func (s *Server) watchCredentials(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(s.config.PollInterval):
		}
		if err := errors.Join(s.public.Reload(), s.admin.Reload()); err != nil {
			s.metrics.credentialFailures.Inc()
			s.log.Error("keeping the last good credentials", zap.Error(err))
		}
	}
}
