//go:build e2e

package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/store"
)

var sources = flag.String("sources", "", "sources.yaml to retrain on while latency is measured (default a generated network)")

// serveStarter starts a server that can retrain, and waits until it is warm.
func serveStarter(b *testing.B) *server {
	s := newSite(b, b.TempDir())
	s.sources = cmp.Or(*sources, s.sources)
	run(b, "rnago", "store", "copy", "--store", s.store)
	replica := s.serveAdmin(7400)
	replica.awaitLoads(1)
	return replica
}

func (s *server) awaitLoads(n int) {
	eventually(s, "a warm model", func() bool { return s.metric(`rnago_model_reloads_total{result="loaded"}`) == float64(n) })
}

func (s *server) residentMB() float64 { return s.metric("process_resident_memory_bytes") / 1e6 }

// stream sends count ids over one stream, and calls each after every reply.
func stream(b *testing.B, s *server, names []string, count int, each func(replies int)) {
	batch, err := rnagov1.NewAnnotationServiceClient(dial(b, s.port)).StreamAnnotateRNA(b.Context())
	must(b, err)
	go func() {
		for i := 0; i < count && batch.Send(&rnagov1.AnnotateRNARequest{Id: names[i%len(names)]}) == nil; i++ {
		}
		_ = batch.CloseSend()
	}()
	for i := range count {
		var reply rnagov1.GetModelRequest // it has no fields, so the reply is not parsed
		must(b, batch.RecvMsg(&reply))
		each(i + 1)
	}
}

// BenchmarkLatencyDuringRetraining takes turns between an idle server and one that retrains, at 500 calls a second.
func BenchmarkLatencyDuringRetraining(b *testing.B) {
	const turns, turn = 2, 10 * time.Second
	s := serveStarter(b)
	names := rnaNames(s.current())
	stream(b, s, names, len(names), func(int) {})
	service := rnagov1.NewAnnotationServiceClient(dial(b, s.port))
	measure := func() (latencies []float64) {
		for tick, end := time.Tick(2*time.Millisecond), time.Now().Add(turn); (<-tick).Before(end); {
			began := time.Now()
			_, err := service.AnnotateRNA(b.Context(), &rnagov1.AnnotateRNARequest{Id: names[rand.N(len(names))]})
			must(b, err)
			latencies = append(latencies, float64(time.Since(began).Microseconds()))
		}
		return latencies
	}
	retrain := []string{"retrain", "--no-wait", "--promotion=never"}
	if *sources == "" { // settings that make a small network take long enough
		retrain = append(retrain, "--method=pmirgo", "--walks=200", "--walk-length=200", "--window=32", "--dimensions=1024")
	}
	var idle, busy []float64
	var trainerSeconds float64
	for range turns {
		idle = append(idle, measure()...)
		operation := s.admin(retrain...)
		busy = append(busy, measure()...)
		trainerSeconds += cpuSeconds(b, s.process.child()) // fails if it ended early
		s.admin("cancel", operation)
		_, _ = s.tryAdmin("wait", operation)
	}
	for name, latencies := range map[string][]float64{"idle": idle, "retraining": busy} {
		slices.Sort(latencies)
		b.ReportMetric(latencies[len(latencies)/2], name+"-p50-µs")
		b.ReportMetric(latencies[len(latencies)*99/100], name+"-p99-µs")
	}
	b.ReportMetric(trainerSeconds/(turns*turn).Seconds(), "trainer-cores")
}

func cpuSeconds(b *testing.B, pid int) float64 {
	const userTimeField, ticksPerSecond = 13, 100
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	must(b, err)
	ticks, err := strconv.ParseFloat(strings.Fields(string(stat))[userTimeField], 64)
	must(b, err)
	return ticks / ticksPerSecond
}

func BenchmarkMemoryOverTenMillionIDs(b *testing.B) {
	s := serveStarter(b)
	var resident []float64
	stream(b, s, rnaNames(s.current()), 10_000_000, func(replies int) {
		if replies%1_000_000 == 0 {
			resident = append(resident, s.residentMB())
		}
	})
	reportMemory(b, resident)
}

// BenchmarkMemoryOverSwaps swaps the starter only a few times, since it takes seconds to warm.
func BenchmarkMemoryOverSwaps(b *testing.B) {
	b.Run("generated", func(b *testing.B) {
		s := newSite(b, b.TempDir())
		s.train()
		swap(b, s.serve(7400), 50)
	})
	b.Run("starter", func(b *testing.B) { swap(b, serveStarter(b), 4) })
}

func swap(b *testing.B, s *server, times int) {
	st, twin := s.open(), s.current()
	defer st.Close()
	names, versions := rnaNames(twin), []string{"20260101T000000Z-000000000000", twin.Info.Version}
	twin.Info.Version = versions[0]
	file, err := store.NewFile(twin)
	must(b, err)
	must(b, st.Add(b.Context(), file, store.Addition{}))
	var resident []float64
	for i := range times {
		stream(b, s, names, 100, func(int) {})
		_, err := st.Promote(b.Context(), versions[i%2])
		must(b, err)
		s.awaitLoads(i + 2)
		resident = append(resident, s.residentMB())
	}
	reportMemory(b, resident)
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	must(b, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	b.Logf("peak: %s kB", strings.Fields(peak)[0])
}

func reportMemory(b *testing.B, resident []float64) {
	b.Logf("resident MB: %.0f", resident)
	b.ReportMetric(resident[0], "first-MB")
	b.ReportMetric(resident[len(resident)-1], "last-MB")
	b.ReportMetric(slices.Max(resident), "most-MB")
}
