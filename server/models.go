package server

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"sync"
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

	warm func(*query.Engine, context.Context) error

	// The rest belongs to the goroutine of watch.
	next      *candidate // nil unless a model is being prepared
	unusable  string     // the last file that did not decode
	pollsLeft int        // until it is tried again
}

// A candidate is a model that is being loaded and warmed.
type candidate struct {
	entry  store.Entry
	cancel context.CancelFunc
	done   chan struct{} // closed once engine or err is set
	engine *query.Engine
	err    error
}

func newModels(config *Config, metrics *metrics, onReady func()) *models {
	m := &models{store: config.Store, log: config.Logger, warm: config.warm, metrics: metrics, onReady: onReady, poked: make(chan struct{}, 1)}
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
	var tasks sync.WaitGroup
	defer tasks.Wait()
	for {
		if err := m.follow(ctx, &tasks); err != nil && ctx.Err() == nil {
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

// follow takes one step towards the store's current model. A candidate is served only if the store
// names it after it has finished warming, so one that was rolled back meanwhile never is.
func (m *models) follow(ctx context.Context, tasks *sync.WaitGroup) error {
	prepared := m.next != nil && m.next.finished()
	finding, cancel := context.WithTimeout(ctx, manifestTimeout)
	defer cancel()
	entry, err := m.store.Find(finding, "")
	if err != nil {
		return err
	}
	if m.next != nil && m.next.entry.Version != entry.Version {
		m.log.Info("dropping a model that is no longer current", zap.String("version", m.next.entry.Version))
		m.next.cancel()
		<-m.next.done // so that no more than two models are in memory
		m.next = nil
	}
	if entry.Version == m.version() {
		m.metrics.inSync.Set(1)
		return nil
	}
	m.metrics.inSync.Set(0)
	switch {
	case m.next != nil && prepared:
		return m.adopt(ctx, tasks)
	case m.next != nil:
	case entry.File == m.unusable && m.pollsLeft > 0:
		m.pollsLeft--
	default:
		m.prepare(ctx, tasks, entry)
	}
	return nil
}

func (c *candidate) finished() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// prepare loads and warms a candidate. The first model is not warmed yet, as slow answers are better than none.
func (m *models) prepare(ctx context.Context, tasks *sync.WaitGroup, entry store.Entry) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	c, first := &candidate{entry: entry, cancel: cancel, done: make(chan struct{})}, m.current.Load() == nil
	m.next = c
	tasks.Go(func() {
		defer m.poke()
		defer close(c.done)
		defer cancel()
		var loaded *model.Model
		if loaded, c.err = m.store.LoadEntry(ctx, entry); c.err != nil {
			return
		}
		if c.engine = query.New(loaded); !first {
			c.err = m.warm(c.engine, ctx)
		}
	})
}

// adopt serves the finished candidate, or returns why it failed.
func (m *models) adopt(ctx context.Context, tasks *sync.WaitGroup) error {
	c, first := m.next, m.current.Load() == nil
	if m.next = nil; errors.Is(c.err, model.ErrCorrupt) || errors.Is(c.err, model.ErrNewerFormat) {
		m.unusable, m.pollsLeft = c.entry.File, pollsPerRetry
	}
	if c.err != nil {
		return c.err
	}
	m.serve(c.engine)
	m.metrics.reloads.WithLabelValues(resultLoaded).Inc()
	tasks.Go(func() {
		if first {
			_ = c.engine.Warm(ctx) // what is not warm is built on first use
		}
		debug.FreeOSMemory() // the old model and the new one's file
	})
	return nil
}
