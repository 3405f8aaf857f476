package server_test

import (
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
)

func TestSideListenersBoundTheirOwnConnections(t *testing.T) {
	const documented = 256
	f := startReady(t, adminConfig(t))
	for _, address := range []string{f.Admin, f.Health, f.Metrics} {
		var last net.Conn
		for range documented + 1 {
			conn, err := net.Dial("tcp", address)
			must(t, err)
			defer conn.Close()
			last = conn
		}
		must(t, last.SetReadDeadline(time.Now().Add(5*time.Second))) // before the handshake's own limit would close it
		if _, err := last.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("%s: a connection past the limit read %v", address, err)
		}
	}
	_, err := f.annotations(client.Options{}).AnnotateRNA(t.Context(), anRNA(t))
	must(t, err)
}

func TestHealthWatchesAreBounded(t *testing.T) {
	const limit, perConnection = 1024, 64
	f := startReady(t, configFor(t))
	var health healthpb.HealthClient
	for i := range limit + 1 {
		if i%perConnection == 0 {
			health = healthpb.NewHealthClient(f.impatient())
		}
		watch, err := health.Watch(t.Context(), new(healthpb.HealthCheckRequest))
		must(t, err)
		if _, err = watch.Recv(); i < limit {
			must(t, err)
		} else {
			wantBusy(t, "a watch past the limit", err)
		}
	}
}

func TestAdminRequestsAreSmall(t *testing.T) {
	_, c := startAdmin(t, adminConfig(t))
	_, err := c.Retrain(t.Context(), &rnagov1.RetrainRequest{RequestId: strings.Repeat("x", 65<<10)})
	wantCode(t, "a request past the size limit", err, codes.ResourceExhausted)
}
