package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"rnago/internal/client"
	"rnago/internal/numeric/parallel"
	"rnago/internal/store"
	"rnago/internal/train/child"
	"rnago/server"
)

func init() { commands = append(commands, newServeCommand, newTrainJobCommand) }

// servingGCPercent is low because the heap is mostly the model, which never
// becomes garbage: Go's default would double the server's memory.
const servingGCPercent = 10

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Answer gRPC calls from a store's current model, or from the starter model",
		Long: "Answer gRPC calls from a store's current model, or from the starter model.\n" +
			"Each flag can also be set by a variable: --http-listen by RNAGO_HTTP_LISTEN, and so on.",
		Args: cobra.NoArgs,
	}
	config, level := server.DefaultConfig(), zap.InfoLevel
	config.NewSite = newSite
	var from modelSource
	flags := cmd.Flags()
	flags.SortFlags = false
	from.addFlags(cmd)
	serverFlags(flags, &config)
	flags.TextVar(&level, "log-level", level, "least `level` to log: info, warn or error")

	cmd.PreRunE = func(*cobra.Command, []string) error {
		return errors.Join(flagsFromEnvironment(flags), refuseEmpty(flags))
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if flags.Changed("admin-listen") && !config.HasAdmin() {
			return errors.New("--admin-listen needs --admin-token-file or --admin-client-ca")
		}
		if !flags.Changed("shutdown-delay") && config.Listen.Health == "" && client.Loopback(config.Listen.Public) {
			config.ShutdownDelay = 0 // a server for this machine alone has no balancer to wait for
		}
		if config.Trainer.Sources != "" {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			config.Trainer.Command = []string{self, trainJobCommand}
		}
		tuneRuntime(config)
		encoding := zap.NewProductionEncoderConfig()
		encoding.EncodeTime = zapcore.RFC3339NanoTimeEncoder
		config.Logger = zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(encoding), zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), level))

		if from.store == "" {
			config.Model, err = from.load(cmd)
		} else if config.Store, err = store.Open(cmd.Context(), from.store); err == nil {
			defer config.Store.Close()
		}
		if err != nil {
			return err
		}
		s, err := server.New(cmd.Context(), config)
		if err != nil {
			return err
		}
		return s.Serve(cmd.Context())
	}
	return cmd
}

// tuneRuntime sets up the process for serving.
func tuneRuntime(config server.Config) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(servingGCPercent)
	}
	parallel.Oversubscribe(min(max(config.MaxCostlyCalls, 1), 8) + 2) // for each costly call, for lighter ones, and to stay idle
}

func serverFlags(flags *pflag.FlagSet, c *server.Config) {
	flags.DurationVar(&c.PollInterval, "poll-interval", c.PollInterval, "how often to check the store, tokens and certificates for changes")
	flags.StringVar(&c.Listen.Public, "listen", c.Listen.Public, "`address` for gRPC")
	flags.StringVar(&c.Listen.JSON, "http-listen", "", "`address` for the web page and HTTP/JSON (default off)")
	flags.StringVar(&c.Listen.Health, "health-listen", "", "`address` for plaintext gRPC health, /readyz and /livez (default off)")
	flags.StringVar(&c.Listen.Metrics, "metrics-listen", "", "`address` for Prometheus /metrics (default off)")

	flags.StringVar(&c.Public.Cert, "tls-cert", "", "serve TLS with the certificate chain in this PEM `file`")
	flags.StringVar(&c.Public.Key, "tls-key", "", "PEM `file` with the key of --tls-cert")
	flags.StringVar(&c.Public.ClientCA, "tls-client-ca", "", "require callers' certificates from an authority in this PEM `file`")
	flags.StringVar(&c.Public.Token, "token-file", "", "require of callers the bearer token in this `file`")
	flags.BoolVar(&c.PlaintextToken, "allow-plaintext-token", false, "accept tokens without TLS off loopback, because a mesh encrypts")

	flags.StringVar(&c.Listen.Admin, "admin-listen", c.Listen.Admin, "`address` for AdminService, which is off without credentials")
	flags.StringVar(&c.Admin.Token, "admin-token-file", "", "serve AdminService to those with the bearer token in this `file`")
	flags.StringVar(&c.Admin.ClientCA, "admin-client-ca", "", "serve AdminService to those with a certificate from an authority in this PEM `file`")
	flags.StringVar(&c.Admin.Cert, "admin-tls-cert", "", "PEM `file` with the admin listener's certificate chain (default --tls-cert)")
	flags.StringVar(&c.Admin.Key, "admin-tls-key", "", "PEM `file` with the key of --admin-tls-cert")
	flags.StringVar(&c.Trainer.Sources, "sources", "", "sources.yaml `file` to retrain on")
	flags.BoolVar(&c.Trainer.NormalPriority, "train-at-normal-priority", false, "let retraining compete with serving for the CPU")
	policyFlags(flags, &c.Policy)

	flags.IntVar(&c.MaxCalls, "max-calls", c.MaxCalls, "most unary calls in progress")
	flags.IntVar(&c.MaxCostlyCalls, "max-costly-calls", c.MaxCostlyCalls, "most enrichments, explanations and new RNAs computed at once")
	flags.IntVar(&c.MaxQueuedCalls, "max-queued-calls", c.MaxQueuedCalls, "most costly calls that wait for their turn")
	flags.IntVar(&c.MaxConnections, "max-connections", c.MaxConnections, "most open connections of callers")
	flags.IntVar(&c.MaxStreams, "max-streams", c.MaxStreams, "most open streams")
	flags.IntVar(&c.MaxMessageBytes, "max-message-bytes", c.MaxMessageBytes, "largest request")
	flags.DurationVar(&c.MaxConnectionAge, "max-connection-age", c.MaxConnectionAge, "when to ask a client to reconnect; its open streams go on")
	flags.DurationVar(&c.ShutdownDelay, "shutdown-delay", c.ShutdownDelay, "how long to serve on after turning unready; 0 on loopback without --health-listen")
	flags.DurationVar(&c.ShutdownTimeout, "shutdown-timeout", c.ShutdownTimeout, "how long calls then have to finish")
}

// flagsFromEnvironment sets each flag that the command line left alone from its RNAGO_ variable.
func flagsFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "RNAGO_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value, ok := os.LookupEnv(name); ok && !flag.Changed {
			if invalid := flags.Set(flag.Name, value); invalid != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, invalid))
			}
		}
	})
	return err
}

const trainJobCommand = "train-job"

// newTrainJobCommand is what a server runs as its child to retrain.
func newTrainJobCommand() *cobra.Command {
	return &cobra.Command{Use: trainJobCommand, Hidden: true, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return child.Work(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
	}}
}
