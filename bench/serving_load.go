package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	rnagov1 "rnago/api/rnago/v1"
)

const (
	loadRounds = 7
	loadTime   = time.Second
)

// An undecoded reply keeps its bytes as they came, so that the load generator
// takes as little as it can of the cores that it shares with the server.
type undecoded = emptypb.Empty

// latencies are the times of calls.
type latencies []time.Duration

func (l latencies) percentile(p int) time.Duration {
	slices.Sort(l)
	return brief(l[(len(l)-1)*p/100])
}

// A load is what some callers got from a server.
type load struct {
	latencies    latencies
	bytes        int
	elapsed, cpu time.Duration
}

func (l *load) record(since time.Time, reply *undecoded) {
	l.latencies, l.bytes = append(l.latencies, time.Since(since)), l.bytes+proto.Size(reply)
}

func (l *load) perReply(total time.Duration) time.Duration {
	return total / time.Duration(len(l.latencies))
}
func (l *load) meanSize() float64 { return float64(l.bytes) / float64(len(l.latencies)) }

// A caller asks for the ids that next gives it, until it gives none.
type caller func(ctx context.Context, conn *grpc.ClientConn, next func() *rnagov1.AnnotateRNARequest, l *load) error

func callUnary(ctx context.Context, conn *grpc.ClientConn, next func() *rnagov1.AnnotateRNARequest, l *load) error {
	reply := new(undecoded)
	for req := next(); req != nil; req = next() {
		sent := time.Now()
		if err := conn.Invoke(ctx, rnagov1.AnnotationService_AnnotateRNA_FullMethodName, req, reply); err != nil {
			return err
		}
		l.record(sent, reply)
	}
	return nil
}

func callStreamed(ctx context.Context, conn *grpc.ClientConn, next func() *rnagov1.AnnotateRNARequest, l *load) error {
	stream, err := rnagov1.NewAnnotationServiceClient(conn).StreamAnnotateRNA(ctx)
	if err != nil {
		return err
	}
	unanswered := make(chan time.Time, 128)
	go func() {
		for req := next(); req != nil && ctx.Err() == nil; req = next() {
			select {
			case unanswered <- time.Now():
				_ = stream.Send(req) // RecvMsg reports a failure
			case <-ctx.Done():
			}
		}
		_ = stream.CloseSend()
	}()
	reply := new(undecoded)
	for {
		if err := stream.RecvMsg(reply); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		l.record(<-unanswered, reply)
	}
}

func (b *servingBench) generateLoad(ctx context.Context, s *serverProcess, call caller, callers int) (*load, error) {
	cpuBefore, _, err := s.usage()
	if err != nil {
		return nil, err
	}
	total, start := new(load), time.Now()
	var adding sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for c := range callers {
		at := c * len(b.rnas) / callers
		next := func() *rnagov1.AnnotateRNARequest {
			if at++; time.Since(start) > loadTime {
				return nil
			}
			return &rnagov1.AnnotateRNARequest{Id: b.rnas[at%len(b.rnas)]}
		}
		group.Go(func() error {
			var own load
			err := call(ctx, s.conn, next, &own)
			adding.Lock()
			defer adding.Unlock()
			total.latencies, total.bytes = append(total.latencies, own.latencies...), total.bytes+own.bytes
			return err
		})
	}
	failure := group.Wait()
	cpu, _, err := s.usage()
	total.elapsed, total.cpu = time.Since(start), cpu-cpuBefore
	return total, errors.Join(failure, err)
}

// compareLoad loads the servers in turn, and takes each one's median round. The faster of theirs is the peer.
func (b *servingBench) compareLoad(ctx context.Context, ours *serverProcess, theirs []*serverProcess) ([]row, error) {
	servers := append([]*serverProcess{ours}, theirs...)
	byPace := func(a, b *load) int { return cmp.Compare(a.perReply(a.elapsed), b.perReply(b.elapsed)) }
	fmt.Fprint(b.out, "\n| Warm default replies | Server | Replies/s | p50 | p99 | Server CPU per reply |\n|---|---|---|---|---|---|\n")
	var rows []row
	for _, shape := range []struct {
		name    string
		call    caller
		callers int
	}{{"unary, 32 callers", callUnary, 32}, {"streamed, 4 streams", callStreamed, 4}} {
		rounds := make([][]*load, len(servers))
		for range loadRounds {
			for i, s := range servers {
				l, err := b.generateLoad(ctx, s, shape.call, shape.callers)
				if err != nil {
					return nil, err
				}
				rounds[i] = append(rounds[i], l)
			}
		}
		var medians []*load
		for i, s := range servers {
			slices.SortFunc(rounds[i], byPace)
			l := rounds[i][loadRounds/2]
			fmt.Fprintf(b.out, "| %s | %s | %.0f | %s | %s | %s |\n", shape.name, s.name, 1/l.perReply(l.elapsed).Seconds(),
				l.latencies.percentile(50), l.latencies.percentile(99), brief(l.perReply(l.cpu)))
			medians = append(medians, l)
		}
		our, their := medians[0], slices.MinFunc(medians[1:], byPace)
		rows = append(rows, row{
			work: "Warm default reply, " + shape.name, peer: "grpc-go server that does no work", target: 0.8,
			ours: our.perReply(our.elapsed), theirs: their.perReply(their.elapsed),
			quality:     fmt.Sprintf("mean reply %.0f bytes, peer %.0f", our.meanSize(), their.meanSize()),
			equallyGood: math.Abs(our.meanSize()/their.meanSize()-1) < 0.03,
		})
	}
	return rows, nil
}
