package server

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"rnago/internal/model"
	"rnago/internal/query"
	"rnago/internal/store"
)

const (
	manifestTimeout = 10 * time.Second
	loadTimeout     = 5 * time.Minute
	// pollsPerRetry spaces out the downloads of a file that was found unusable.
	pollsPerRetry = 30
)

// models keeps the engine that answers, and follows the store's current version.
type models struct {
	current atomic.Pointer[query.Engine] // nil until a model has loaded
	store   *store.Store
	log     *zap.Logger
	metrics *metrics
	onReady func()
	poked   chan struct{}

	unusable  string // the last file that did not decode
	pollsLeft int    // until it is tried again
}

func newModels(st *store.Store, log *zap.Logger, metrics *metrics, onReady func()) *models {
	m := &models{store: st, log: log, metrics: metrics, onReady: onReady, poked: make(chan struct{}, 1)}
	metrics.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "model_age_seconds", Help: "Time since the served model was trained."}, func() float64 {
		if engine := m.current.Load(); engine != nil {
			return time.Since(engine.Model().Info.Created).Seconds()
		}
		return math.NaN()
	})
	return m
}

// serve makes an engine the one that answers. Calls in progress finish on the old one.
func (m *models) serve(engine *query.Engine) {
	info := engine.Model().Info
	m.metrics.model.WithLabelValues(info.Version, info.Method).Set(1)
	if old := m.current.Swap(engine); old != nil {
		m.metrics.model.DeletePartialMatch(prometheus.Labels{"version": old.Model().Info.Version})
	}
	m.metrics.inSync.Set(1)
	m.onReady()
	m.log.Info("serving a model", zap.String("version", info.Version), zap.String("method", info.Method))
}

// poke makes watch look at the store now.
func (m *models) poke() {
	select {
	case m.poked <- struct{}{}:
	default:
	}
}

// watch follows the store until ctx ends. Whatever fails, the old model serves on.
func (m *models) watch(ctx context.Context, interval time.Duration) {
	for {
		if err := m.follow(ctx); err != nil && ctx.Err() == nil {
			m.metrics.inSync.Set(0)
			m.metrics.reloads.WithLabelValues(resultFailed).Inc()
			m.log.Error("cannot load the store's current model", zap.String("serving", m.version()), zap.Error(err))
		}
		select {
		case <-ctx.Done():
			return
		case <-m.poked:
		case <-time.After(interval):
		}
	}
}

func (m *models) version() string {
	if engine := m.current.Load(); engine != nil {
		return engine.Model().Info.Version
	}
	return ""
}

func (m *models) follow(ctx context.Context) error {
	finding, cancel := context.WithTimeout(ctx, manifestTimeout)
	defer cancel()
	entry, err := m.store.Find(finding, "")
	switch {
	case err != nil:
		return err
	case entry.Version == m.version():
		m.metrics.inSync.Set(1)
		return nil
	case entry.File == m.unusable && m.pollsLeft > 0:
		m.metrics.inSync.Set(0)
		m.pollsLeft--
		return nil
	}
	loading, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	loaded, err := m.store.LoadEntry(loading, entry)
	if errors.Is(err, model.ErrCorrupt) || errors.Is(err, model.ErrNewerFormat) {
		m.unusable, m.pollsLeft = entry.File, pollsPerRetry
	}
	if err != nil {
		return err
	}
	if err := m.adopt(ctx, loaded); err != nil {
		return err
	}
	m.metrics.reloads.WithLabelValues(resultLoaded).Inc()
	return nil
}

// adopt warms a model and serves it. The first model is served at once, as slow answers are better than none.
func (m *models) adopt(ctx context.Context, loaded *model.Model) error {
	engine, first := query.New(loaded), m.current.Load() == nil
	if first {
		m.serve(engine)
	}
	if err := engine.Warm(ctx); err != nil {
		return err
	}
	if !first {
		m.serve(engine)
	}
	debug.FreeOSMemory() // the old model and the new one's file
	return nil
}
