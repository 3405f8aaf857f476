package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

const (
	// window is the most ids that are sent and not yet answered.
	window = 1024
	// firstPatience is how long to try a server that has never answered: its address may be wrong.
	firstPatience = 3 * time.Second
)

// transient holds the codes with which a restart, a proxy or a busy server ends a stream.
var transient = []codes.Code{codes.Unavailable, codes.ResourceExhausted, codes.Internal, codes.Canceled, codes.Aborted}

// An Answer takes the reply for an id.
type Answer func(ID, *rnagov1.StreamAnnotateRNAResponse) error

// A Batch sends ids over a stream, and over a new one whenever that breaks.
type Batch struct {
	Client rnagov1.AnnotationServiceClient
	// Options is the request for every id, but for the id itself.
	Options *rnagov1.AnnotateRNARequest
	// Patience is how long to keep reconnecting without getting an answer.
	Patience time.Duration
	// Answer is called exactly once for each id, in order, on the goroutine of Run.
	// An error ends the batch.
	Answer Answer

	source   chan ID
	unsent   []ID // taken from the source, but neither answered nor on the current stream
	answered int
}

// Run answers the ids, holding a bounded number in memory. If they end in
// an error, it is returned after all before it have been answered.
func (b *Batch) Run(ctx context.Context, ids iter.Seq2[ID, error]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	b.source = make(chan ID, window)
	var sourceErr error
	go func() { // not waited for on failure: it may be blocked on standard input
		defer close(b.source)
		sourceErr = feed(ctx, b.source, ids)
	}()

	pauses := backoff.ExponentialBackOff{InitialInterval: 50 * time.Millisecond, Multiplier: 1.6, RandomizationFactor: 0.3, MaxInterval: time.Second}
	var failingSince time.Time
	// A stream is opened only when there is something to send.
	for id, more := b.next(ctx); more; id, more = b.next(ctx) {
		b.unsent = slices.Insert(b.unsent, 0, id)
		before := b.answered
		err := b.stream(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && !errors.As(err, new(brokenStream)):
			return err
		case len(b.unsent) == 0:
			failingSince = time.Time{}
			continue
		}
		if b.answered > before || failingSince.IsZero() {
			failingSince = time.Now()
			pauses.Reset()
		}
		delay, busy := retryDelay(err)
		if b.answered == 0 && !busy && time.Since(failingSince) >= firstPatience || time.Since(failingSince) >= b.Patience {
			return fmt.Errorf("gave up after %d answers: %w", b.answered, err)
		}
		select {
		case <-time.After(max(delay, pauses.NextBackOff())):
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return sourceErr
}

func feed(ctx context.Context, to chan<- ID, ids iter.Seq2[ID, error]) error {
	for id, err := range ids {
		if err != nil {
			return err
		}
		select {
		case to <- id:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// next returns the next id to send, or false if there is none or ctx has ended.
func (b *Batch) next(ctx context.Context) (id ID, ok bool) {
	if len(b.unsent) > 0 {
		id, b.unsent = b.unsent[0], b.unsent[1:]
		return id, true
	}
	select {
	case id, ok = <-b.source:
	case <-ctx.Done():
	}
	return id, ok
}

// A brokenStream is a failure that a new stream may not meet.
type brokenStream struct{ error }

func (b brokenStream) Unwrap() error { return b.error }

func classify(err error) error {
	if slices.Contains(transient, status.Code(err)) {
		return brokenStream{err}
	}
	return err
}

// stream runs one stream to its end, and puts back the ids that it left unanswered.
func (b *Batch) stream(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := b.Client.StreamAnnotateRNA(ctx)
	if err != nil {
		return classify(err)
	}
	sent := make(chan ID, window)
	var sender sync.WaitGroup
	sender.Go(func() { b.send(ctx, stream, sent) })
	err = b.receive(stream, sent)
	cancel()
	sender.Wait()

	close(sent)
	var unanswered []ID
	for id := range sent {
		unanswered = append(unanswered, id)
	}
	b.unsent = append(unanswered, b.unsent...)
	if err == nil && len(b.unsent) > 0 {
		return brokenStream{errors.New("the server ended the stream early")}
	}
	return err
}

func (b *Batch) send(ctx context.Context, stream rnagov1.AnnotationService_StreamAnnotateRNAClient, sent chan<- ID) {
	for id, more := b.next(ctx); more; id, more = b.next(ctx) {
		select {
		case sent <- id:
		case <-ctx.Done():
			b.unsent = slices.Insert(b.unsent, 0, id)
			return
		}
		req := proto.CloneOf(b.Options)
		req.Id = id.Text
		if stream.Send(req) != nil {
			return // Recv reports the cause
		}
	}
	_ = stream.CloseSend() // always nil
}

func (b *Batch) receive(stream rnagov1.AnnotationService_StreamAnnotateRNAClient, sent <-chan ID) error {
	for {
		reply, err := stream.Recv()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return classify(err)
		case len(sent) == 0:
			return errors.New("the server sent a reply that nothing asked for")
		}
		b.answered++
		if err := b.Answer(<-sent, reply); err != nil {
			return err
		}
	}
}
