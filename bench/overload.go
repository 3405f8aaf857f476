package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
)

var (
	overloadTime  = flag.Duration("overload-time", 30*time.Second, "how long each load of the comparison overload lasts")
	overloadStore = flag.String("overload-store", "", "the store that it serves (default the starter model)")
)

const overloadToken = "a-token-for-the-benchmark"

func init() {
	comparisons["overload"] = comparison{
		about:      "a server's memory, probes and cheap calls under more work than it can do",
		onlyByName: true,
		run:        func(ctx context.Context, r *harness) ([]row, error) { return nil, overload(ctx, r) },
	}
}

// An overloadBench is a server with default limits and a token.
type overloadBench struct {
	*servingBench
	server      *serverProcess
	web, health string
}

func overload(ctx context.Context, r *harness) error {
	b := &overloadBench{servingBench: &servingBench{harness: r, rnago: filepath.Join(r.dir, "rnago")}, web: freeAddress(), health: freeAddress()}
	if *overloadStore != "" {
		b.modelFlags = []string{"--store", *overloadStore}
	}
	token := filepath.Join(r.dir, "token")
	if err := errors.Join(b.prepare(ctx, false), os.WriteFile(token, []byte(overloadToken), 0o600)); err != nil {
		return err
	}
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+overloadToken)
	var err error
	if b.server, err = startServer(ctx, "rnago", func(addr string) *exec.Cmd {
		return b.command(ctx, "serve", "--listen", addr, "--http-listen", b.web, "--health-listen", b.health, "--token-file", token)
	}); err != nil {
		return err
	}
	defer b.server.stop()
	if _, err := b.server.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: []string{b.miRNAs[0], b.lncRNAs[0]}}); err != nil { // waits until it is warm
		return err
	}

	fmt.Fprint(b.out, "\n| Load | Peak memory | Slowest probe | Cheap p99 | Costly calls/s | Share of the best rate | Refused/s |\n|---|---|---|---|---|---|---|\n")
	loads, best := b.loads(), map[string]float64{}
	var failures []error
	for _, l := range loads {
		for callers := 1; l.costly && callers <= 4; callers *= 2 {
			few := l
			few.callers = callers
			got := b.apply(ctx, *overloadTime/6, few)
			best[l.name], failures = max(best[l.name], got.rates[0]), append(failures, got.err)
		}
		failures = append(failures, b.report(ctx, l.name, best, l))
	}
	return errors.Join(append(failures, b.report(ctx, "All together", best, loads...))...)
}

// report applies the loads and writes their row. Their shares of their own best rates add up, as they share the cores.
func (b *overloadBench) report(ctx context.Context, name string, best map[string]float64, loads ...overloading) error {
	const resetPeak = "5" // see proc_pid_clear_refs(5)
	if err := os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", b.server.cmd.Process.Pid), []byte(resetPeak), 0); err != nil {
		return err
	}
	got := b.apply(ctx, *overloadTime, loads...)
	_, peak, err := b.server.usage()
	if err = errors.Join(err, got.err, ctx.Err()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var rate, share float64
	for i, l := range loads {
		if l.costly {
			rate, share = rate+got.rates[i], share+got.rates[i]/best[l.name]
		}
	}
	costly := "- | -"
	if len(loads) > 1 || loads[0].costly {
		costly = fmt.Sprintf("%.1f | %.0f%%", rate, 100*share)
	}
	fmt.Fprintf(b.out, "| %s | %d MiB | %s | %s | %s | %.0f |\n", name, peak>>20, got.probes.percentile(100), got.cheap.percentile(99), costly, got.refused)
	return nil
}

// An overloadResult is what happened during some loads.
type overloadResult struct {
	rates         []float64 // of the calls that were answered, by load
	refused       float64   // a second
	probes, cheap latencies
	err           error // the first that no limit explains
}

// apply runs the loads beside a probe and a caller of cheap calls, each on a connection of its own.
func (b *overloadBench) apply(ctx context.Context, length time.Duration, loads ...overloading) (got overloadResult) {
	running, stop := context.WithCancelCause(ctx)
	over := errors.New("time is up")
	defer time.AfterFunc(length, func() { stop(over) }).Stop()
	var callers sync.WaitGroup
	sample := func(into *latencies, pause time.Duration, call func(run int) error) {
		for run := 0; running.Err() == nil; run++ {
			start := time.Now()
			if err := call(run); err != nil {
				stop(err)
			}
			*into = append(*into, time.Since(start))
			time.Sleep(pause)
		}
	}
	callers.Go(func() {
		sample(&got.probes, 100*time.Millisecond, func(int) error {
			conn := dialPlain(b.health) // as the kubelet does
			defer conn.Close()
			return errorOf(healthpb.NewHealthClient(conn).Check(ctx, new(healthpb.HealthCheckRequest)))
		})
	})
	callers.Go(func() {
		sample(&got.cheap, 10*time.Millisecond, func(run int) error {
			return errorOf(b.server.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: b.rnas[run%len(b.rnas)]}))
		})
	})
	var refused atomic.Int64
	answered := make([]atomic.Int64, len(loads))
	for i, l := range loads {
		conns := make([]*grpc.ClientConn, min(l.callers, 16))
		for c := range conns {
			conns[c] = dialPlain(b.server.addr)
			defer conns[c].Close()
		}
		for caller := range l.callers {
			callers.Go(func() {
				for running.Err() == nil {
					if err := l.call(running, conns[caller%len(conns)], rand.IntN(1<<20)); err == nil {
						answered[i].Add(1)
					} else if code := status.Code(err); code != codes.ResourceExhausted && code != l.expected {
						stop(fmt.Errorf("%s: %w", l.name, err))
					} else {
						refused.Add(1)
						pauseAfter(running, err)
					}
				}
			})
		}
	}
	callers.Wait()
	for i := range answered {
		got.rates = append(got.rates, float64(answered[i].Load())/length.Seconds())
	}
	if got.refused = float64(refused.Load()) / length.Seconds(); !errors.Is(context.Cause(running), over) {
		got.err = context.Cause(running)
	}
	return got
}

// pauseAfter waits as a refusal asks, or for a tenth of a second if it names no delay.
func pauseAfter(ctx context.Context, refusal error) {
	delay := 100 * time.Millisecond
	for _, detail := range status.Convert(refusal).Details() {
		if info, ok := detail.(*errdetails.RetryInfo); ok {
			delay = info.GetRetryDelay().AsDuration()
		}
	}
	select {
	case <-time.After(delay + rand.N(delay/2)):
	case <-ctx.Done():
	}
}

// dialPlain returns a connection that retries nothing and buffers little.
func dialPlain(addr string) *grpc.ClientConn {
	conn, err := grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(64<<10))
	if err != nil {
		panic(err) // the address is our own
	}
	return conn
}
