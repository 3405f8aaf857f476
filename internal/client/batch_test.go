package client

import (
	"context"
	"errors"
	"io"
	"iter"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
)

// echo replies with each id. Before each reply it asks fail whether to end the stream instead.
type echo struct {
	rnagov1.UnimplementedAnnotationServiceServer
	fail func(id string) (end bool, err error)
}

func (e echo) StreamAnnotateRNA(stream rnagov1.AnnotationService_StreamAnnotateRNAServer) error {
	for {
		req, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if e.fail != nil {
			if end, err := e.fail(req.GetId()); end {
				return err
			}
		}
		if err := stream.Send(&rnagov1.StreamAnnotateRNAResponse{Id: req.GetId()}); err != nil {
			return err
		}
	}
}

func serve(t *testing.T, addr string, service echo, options ...grpc.ServerOption) (*grpc.Server, string) {
	t.Helper()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(options...)
	rnagov1.RegisterAnnotationServiceServer(server, service)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return server, listener.Addr().String()
}

func dial(t *testing.T, addr string, o Options) rnagov1.AnnotationServiceClient {
	t.Helper()
	conn, err := Dial(addr, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return rnagov1.NewAnnotationServiceClient(conn)
}

// numbered yields the ids 0 to n-1, and then the error if there is one.
func numbered(n int, last error) iter.Seq2[ID, error] {
	return func(yield func(ID, error) bool) {
		for i := range n {
			if !yield(ID{Text: strconv.Itoa(i)}, nil) {
				return
			}
		}
		if last != nil {
			yield(ID{}, last)
		}
	}
}

// counting returns a batch that checks that its answers come once each and in order.
func counting(t *testing.T, service rnagov1.AnnotationServiceClient, each func(answered int)) (*Batch, *int) {
	answered := new(int)
	return &Batch{
		Client: service, Options: new(rnagov1.AnnotateRNARequest), Patience: 20 * time.Second,
		Answer: func(id ID, reply *rnagov1.StreamAnnotateRNAResponse) error {
			if want := strconv.Itoa(*answered); id.Text != want || reply.GetId() != want {
				t.Fatalf("answer %s is for id %s and says %s", want, id.Text, reply.GetId())
			}
			if *answered++; each != nil {
				each(*answered)
			}
			return nil
		},
	}, answered
}

func TestBatchResumesAfterBrokenStreams(t *testing.T) {
	endings := []error{nil, status.Error(codes.Unavailable, "draining"), status.Error(codes.ResourceExhausted, "busy"), status.Error(codes.Internal, "reset")}
	var requests, breaks atomic.Int64
	_, addr := serve(t, "127.0.0.1:0", echo{fail: func(string) (bool, error) {
		if requests.Add(1)%701 != 0 {
			return false, nil
		}
		return true, endings[int(breaks.Add(1))%len(endings)]
	}})
	batch, answered := counting(t, dial(t, addr, Options{}), nil)
	if err := batch.Run(t.Context(), numbered(6000, nil)); err != nil || *answered != 6000 || breaks.Load() < 8 {
		t.Fatalf("answered %d of 6000 through %d breaks: %v", *answered, breaks.Load(), err)
	}
}

func TestBatchResumesAfterRestart(t *testing.T) {
	server, addr := serve(t, "127.0.0.1:0", echo{})
	batch, answered := counting(t, dial(t, addr, Options{}), func(answered int) {
		if answered%2000 == 0 {
			server.Stop()
			server, _ = serve(t, addr, echo{})
		}
	})
	if err := batch.Run(t.Context(), numbered(7000, nil)); err != nil || *answered != 7000 {
		t.Fatalf("answered %d of 7000: %v", *answered, err)
	}
}

func TestBatchFailures(t *testing.T) {
	badRow := errors.New("bad row")
	for _, test := range []struct {
		name          string
		server, input error // the server's comes at id 5, the input's after id 9
		answered      int
		want          string
	}{
		{"a refusal is final", status.Error(codes.Unauthenticated, "no token"), nil, 5, "no token"},
		{"patience runs out", status.Error(codes.Unavailable, "down"), nil, 5, "gave up after 5 answers"},
		{"ids before a bad row are answered", nil, badRow, 10, "bad row"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, addr := serve(t, "127.0.0.1:0", echo{fail: func(id string) (bool, error) { return id == "5" && test.server != nil, test.server }})
			batch, answered := counting(t, dial(t, addr, Options{}), nil)
			batch.Patience = 200 * time.Millisecond
			err := batch.Run(t.Context(), numbered(10, test.input))
			if err == nil || !strings.Contains(err.Error(), test.want) || *answered != test.answered {
				t.Fatalf("answered %d with error %v, want %d with %q", *answered, err, test.answered, test.want)
			}
		})
	}
}

func TestBatchReadsABoundedWayAhead(t *testing.T) {
	_, addr := serve(t, "127.0.0.1:0", echo{})
	ctx, cancel := context.WithCancel(t.Context())
	var read atomic.Int64
	var ahead []int
	batch, _ := counting(t, dial(t, addr, Options{}), func(answered int) {
		if ahead = append(ahead, int(read.Load())-answered); answered == 10*window {
			cancel()
		}
	})
	endless := func(yield func(ID, error) bool) {
		for yield(ID{Text: strconv.FormatInt(read.Add(1)-1, 10)}, nil) {
		}
	}
	if err := batch.Run(ctx, endless); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled batch returned %v", err)
	}
	if most := slices.Max(ahead); most > 3*window {
		t.Errorf("read %d ids ahead of the answers", most)
	}
}
