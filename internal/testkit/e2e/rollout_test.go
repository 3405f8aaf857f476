//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	rnagov1 "rnago/api/rnago/v1"
)

const proxyPort = 7100

// The proxy retries nothing, so that it hides no failure.
const proxyConfig = `
defaults
  mode http
  retries 0
  timeout connect 5s
  timeout client 5m
  timeout server 5m
listen rnago
  bind 127.0.0.1:7100 proto h2
  balance roundrobin
  option httpchk GET /readyz
  timeout check 5s
  default-server proto h2 check inter 300ms fall 1 rise 1
  server a 127.0.0.1:7110 port 7111
  server b 127.0.0.1:7120 port 7121
  server c 127.0.0.1:7130 port 7131
`

func noRequestIsDropped(t *testing.T) {
	s := newSite(t, "s3://rnago/rollout")
	s.train()
	first := s.current()
	flags := []string{"--shutdown-delay=2s", "--shutdown-timeout=1s"}
	var replicas []*server
	for _, port := range []int{7110, 7120, 7130} {
		replicas = append(replicas, s.serve(port, flags...))
	}
	trainer := s.serveAdmin(7140, "--train-at-normal-priority")
	launch(t, exec.Command("haproxy", "-db", "-f", write(t, filepath.Join(t.TempDir(), "haproxy.cfg"), proxyConfig)))
	(&server{site: s, port: proxyPort}).awaitModel(first)

	ctx, stopLoad := context.WithCancel(t.Context())
	var load sync.WaitGroup
	defer load.Wait()
	defer stopLoad()
	names := rnaNames(first)
	for range 2 {
		service := rnagov1.NewAnnotationServiceClient(dial(t, proxyPort))
		load.Go(func() { unaryLoad(ctx, t, service, names) })
	}
	finishBatch := startBatch(ctx, t, names)
	allServe := func(version string) {
		t.Helper()
		m := s.current()
		if m.Info.Version != version {
			t.Fatalf("the store's current version is %s, not %s", m.Info.Version, version)
		}
		for _, replica := range replicas {
			replica.awaitModel(m)
		}
		time.Sleep(500 * time.Millisecond) // for the load to see it
	}
	retrain := func(args []string) (version string) {
		_, verdict, _ := strings.Cut(trainer.admin(args...), "Model ")
		t.Log(verdict)
		return strings.Fields(verdict)[0]
	}

	second := retrain(retrainArgs(1)) // the first model's seed, so it passes the gate
	allServe(second)
	third := retrain(retrainArgs(2, "--promotion=never"))
	allServe(second)
	trainer.admin("promote", third)
	allServe(third)
	trainer.admin("rollback")
	allServe(second)
	for i, old := range replicas {
		old.process.terminate(t)
		replicas[i] = s.serve(old.port, flags...)
		eventually(t, "traffic at the new replica", func() bool {
			text, _ := get(old.port+metricsOffset, "/metrics")
			return strings.Contains(text, "/AnnotateRNA")
		})
	}
	allServe(second)
	stopLoad()
	finishBatch(first.Info.Version, second, third)
}

// unaryLoad makes 100 calls a second until ctx ends.
func unaryLoad(ctx context.Context, t *testing.T, service rnagov1.AnnotationServiceClient, names []string) {
	calls, failures := 0, 0
	for tick := time.Tick(10 * time.Millisecond); ctx.Err() == nil; calls++ {
		<-tick
		call, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
		if _, err := service.AnnotateRNA(call, &rnagov1.AnnotateRNARequest{Id: names[calls%len(names)]}); err != nil {
			if failures++; failures <= 3 {
				t.Errorf("call %d: %v", calls, err)
			}
		}
		cancel()
	}
	t.Logf("%d of %d unary calls failed", failures, calls)
}

// startBatch feeds the batch client 500 ids a second until ctx ends. The function it returns
// checks that each id got one answer, in order, and that each of the versions gave some.
func startBatch(ctx context.Context, t *testing.T, names []string) (finish func(versions ...string)) {
	cmd := exec.Command("rnago", "annotate", "--server", address(proxyPort), "--input=-", "--format=tsv", "--all", "--limit=1", "--ancestors=false")
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	stdin, err := cmd.StdinPipe()
	must(t, err)
	client := launch(t, cmd)
	sent := make(chan int, 1)
	go func() {
		count := 0
		for tick := time.Tick(2 * time.Millisecond); ctx.Err() == nil; count++ {
			<-tick
			fmt.Fprintln(stdin, names[count%len(names)])
		}
		stdin.Close()
		sent <- count
	}()
	return func(versions ...string) {
		client.wait(t)
		rows := strings.Split(strings.TrimSpace(stdout.String()), "\n")
		header, rows := strings.Split(rows[0], "\t"), rows[1:]
		if count := <-sent; len(rows) != count {
			t.Fatalf("%d answers for %d ids", len(rows), count)
		}
		answers := map[string]int{}
		for i, row := range rows {
			cells := strings.Split(row, "\t")
			if query := cells[slices.Index(header, "query")]; query != names[i%len(names)] {
				t.Fatalf("answer %d is for %s, not %s", i, query, names[i%len(names)])
			}
			answers[cells[slices.Index(header, "model_version")]]++
		}
		t.Logf("each of %d streamed ids got one answer: %v", len(rows), answers)
		if slices.ContainsFunc(versions, func(v string) bool { return answers[v] == 0 }) {
			t.Errorf("not all of %v answered", versions)
		}
	}
}
