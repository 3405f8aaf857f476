package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"
	"golang.org/x/time/rate"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/credential"
	"rnago/internal/model"
	"rnago/internal/query"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/train/child"
)

// Addresses says where a server listens. An empty address turns a listener off.
type Addresses struct {
	Public  string // AnnotationService, health and reflection
	JSON    string // the same calls as HTTP/JSON, and the site
	Admin   string // AdminService; off unless it has credentials
	Health  string // gRPC health, /readyz and /livez, always in plaintext
	Metrics string // /metrics
}

// Config configures a [Server]. Start from [DefaultConfig].
type Config struct {
	Listen Addresses
	Logger *zap.Logger
	// NewSite, if set, returns the pages for the JSON listener. Their calls to the service are admitted like any others.
	NewSite func(rnagov1.AnnotationServiceClient) Site

	// Store holds the models. Without one, the server serves Model.
	Store *store.Store
	Model *model.Model
	// PollInterval is how often the store and the credentials' files are checked.
	PollInterval time.Duration

	// Public guards the public, JSON and metrics listeners; the last needs no token.
	Public credential.Files
	// Admin needs a token, a client CA or both. Its certificate defaults to Public's.
	Admin credential.Files
	// PlaintextToken allows tokens without TLS off loopback, where a mesh encrypts.
	PlaintextToken bool

	Trainer child.Config
	Policy  gate.Policy

	// MaxCalls and MaxStreams bound the public calls in progress, and
	// MaxMessageBytes a request. Past them a call gets RESOURCE_EXHAUSTED.
	MaxCalls, MaxStreams, MaxMessageBytes int
	// MaxCostlyCalls is how many enrichments, explanations and the like run at
	// once, and MaxQueuedCalls how many more may wait for their turn.
	MaxCostlyCalls, MaxQueuedCalls int
	// MaxConnections bounds the open connections of the public and JSON listeners together.
	MaxConnections int
	// MaxConnectionAge is when a client is asked to reconnect. Its open streams go on.
	MaxConnectionAge time.Duration

	// ShutdownDelay is how long the server goes on serving after it turns
	// unready, and ShutdownTimeout how long calls then have to finish.
	ShutdownDelay, ShutdownTimeout time.Duration

	// Only tests change the rest.
	requestBytes, unsentBytes int // in all large requests, and in all replies not yet sent
	refusalRate               rate.Limit
	requestTimeout            time.Duration                        // for a gRPC request to arrive
	after                     func(time.Duration) <-chan time.Time // times the shutdown
	warm                      func(*query.Engine, context.Context) error
}

// DefaultConfig returns a configuration that listens on loopback only.
func DefaultConfig() Config {
	return Config{
		Listen:           Addresses{Public: "127.0.0.1:50051", Admin: "127.0.0.1:50052"},
		Logger:           zap.NewNop(),
		PollInterval:     2 * time.Second,
		Policy:           gate.DefaultPolicy(),
		MaxCalls:         1024,
		MaxStreams:       256,
		MaxMessageBytes:  4 << 20,
		MaxCostlyCalls:   2,
		MaxQueuedCalls:   32,
		MaxConnections:   1024,
		MaxConnectionAge: 5 * time.Minute,
		ShutdownDelay:    5 * time.Second,
		ShutdownTimeout:  20 * time.Second,
		after:            time.After,
		warm:             (*query.Engine).Warm,
		requestBytes:     64 << 20,
		unsentBytes:      128 << 20,
		refusalRate:      promptRefusals,
		requestTimeout:   httpTimeout,
	}
}

// HasAdmin reports whether AdminService has credentials and so is served.
func (c *Config) HasAdmin() bool { return c.Admin.Token != "" || c.Admin.ClientCA != "" }

func (c *Config) validate() error {
	switch {
	case (c.Store == nil) == (c.Model == nil):
		return errors.New("a server needs either a store or a model")
	case c.Listen.Public == "" && c.Listen.JSON == "":
		return errors.New("the address to listen on is empty")
	case c.HasAdmin() && c.Store == nil:
		return errors.New("the admin service needs a store")
	case c.HasAdmin() && c.Listen.Admin == "":
		return errors.New("the admin service has credentials but no address")
	case min(c.MaxCalls, c.MaxStreams, c.MaxMessageBytes, c.MaxCostlyCalls, c.MaxConnections) < 1 || c.MaxQueuedCalls < 0:
		return errors.New("the limits on calls, streams, connections and message size must be positive")
	case min(c.PollInterval, c.MaxConnectionAge, c.ShutdownTimeout) <= 0 || c.ShutdownDelay < 0:
		return errors.New("intervals and timeouts must be positive")
	}
	return c.Policy.Validate()
}

func (c *Config) loadCredentials() (public, admin *credential.Set, err error) {
	if public, err = credential.Load(c.Public); err != nil {
		return nil, nil, err
	}
	files := c.Admin
	if files.Cert == "" && files.Key == "" {
		files.Cert, files.Key = c.Public.Cert, c.Public.Key
	}
	if admin, err = credential.Load(files); err != nil {
		return nil, nil, fmt.Errorf("admin: %w", err)
	}
	if admin.SharesToken(public) {
		return nil, nil, errors.New("the admin token is the callers' token, which would make every caller an admin")
	}
	return public, admin, nil
}
