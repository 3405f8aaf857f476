//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/model"
	"rnago/internal/store"
	"rnago/internal/testkit/trainingtest"
)

// A server's listeners are at these offsets from its port.
const (
	healthOffset  = 1
	metricsOffset = 2
	adminOffset   = 3
)

// quickSettings train on the generated network in about a second.
var quickSettings = []string{"--dimensions=16", "--neighbors=10"}

// A site is a store with sources and an admin token.
type site struct {
	testing.TB
	store, sources, token string
}

func newSite(tb testing.TB, location string) site {
	return site{tb, location, trainingtest.Sources(tb), write(tb, filepath.Join(tb.TempDir(), "token"), "e2e-admin-token\n")}
}

func (s site) train() {
	run(s, "rnago", append([]string{"train", "--sources", s.sources, "--store", s.store}, quickSettings...)...)
}

func (s site) open() *store.Store {
	st, err := store.Open(s.Context(), s.store)
	must(s, err)
	return st
}

func (s site) current() *model.Model {
	s.Helper()
	st := s.open()
	defer st.Close()
	m, err := st.Load(s.Context())
	must(s, err)
	return m
}

func rnaNames(m *model.Model) (names []string) {
	for _, node := range m.RNAs() {
		names = append(names, m.Names.Name(node))
	}
	return names
}

// A server is a running rnago serve.
type server struct {
	site
	process *process
	port    int
}

// serve starts a replica and waits until it is ready.
func (s site) serve(port int, flags ...string) *server {
	s.Helper()
	p := launch(s, exec.Command("rnago", append([]string{
		"serve", "--store", s.store, "--poll-interval=200ms", "--listen", address(port),
		"--health-listen", address(port + healthOffset), "--metrics-listen", address(port + metricsOffset),
	}, flags...)...))
	eventually(s, "readiness", func() bool { _, ok := get(port+healthOffset, "/readyz"); return ok })
	return &server{s, p, port}
}

// serveAdmin starts a replica that also retrains.
func (s site) serveAdmin(port int, flags ...string) *server {
	s.Helper()
	return s.serve(port, append(flags, "--admin-listen", address(port+adminOffset), "--admin-token-file", s.token, "--sources", s.sources)...)
}

func (s *server) tryAdmin(args ...string) (string, error) {
	return try("", "rnago", append([]string{"admin", "--server", address(s.port + adminOffset), "--token-file", s.token}, args...)...)
}

func (s *server) admin(args ...string) string {
	s.Helper()
	stdout, err := s.tryAdmin(args...)
	must(s, err)
	return stdout
}

func retrainArgs(seed int, flags ...string) []string {
	return slices.Concat([]string{"retrain", "--seed", strconv.Itoa(seed)}, quickSettings, flags)
}

// awaitModel waits until the server answers from m.
func (s *server) awaitModel(m *model.Model) {
	s.Helper()
	conn := dial(s, s.port)
	defer conn.Close()
	request := &rnagov1.AnnotateRNARequest{Id: m.Names.Name(m.RNAs()[0])}
	eventually(s, "answers from "+m.Info.Version, func() bool {
		reply, _ := rnagov1.NewAnnotationServiceClient(conn).AnnotateRNA(s.Context(), request)
		return reply.GetModelVersion() == m.Info.Version
	})
}

// metric returns the value of the series of that name and labels.
func (s *server) metric(series string) float64 {
	s.Helper()
	text, _ := get(s.port+metricsOffset, "/metrics")
	_, rest, _ := strings.Cut(text, "\n"+series+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	must(s, err)
	return value
}

// dial sets no retry policy, so that no failure is hidden.
func dial(tb testing.TB, port int) *grpc.ClientConn {
	conn, err := grpc.NewClient(address(port), grpc.WithTransportCredentials(insecure.NewCredentials()))
	must(tb, err)
	tb.Cleanup(func() { conn.Close() })
	return conn
}
