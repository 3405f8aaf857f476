package server

import (
	"context"
	"errors"
	"io"
	"iter"

	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

type annotationStream = rnagov1.AnnotationService_StreamAnnotateRNAServer

// StreamAnnotateRNA answers together the requests that have arrived, and never waits for more. It reads
// only a batch ahead, so a client that does not read its replies is held back by the transport's flow control.
func (s *AnnotationService) StreamAnnotateRNA(stream annotationStream) error {
	return s.inBatches(stream, func(ctx context.Context, c converter, requests []streamed) error {
		for _, reply := range s.answerAll(ctx, c, requests) {
			if err := stream.Send(reply); err != nil {
				return err
			}
		}
		return status.FromContextError(ctx.Err()).Err()
	})
}

// A streamed is a request of a stream, or the error in its options.
type streamed struct {
	query.Request
	err error
}

// inBatches calls reply with each batch of a stream's requests, and the engine that is current then.
func (s *AnnotationService) inBatches(stream annotationStream, reply func(context.Context, converter, []streamed) error) error {
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	arrived := make(chan streamed, query.BatchSize)
	var ended error
	go func() { // returning to gRPC ends a Recv
		defer close(arrived)
		ended = receive(ctx, stream, arrived)
	}()
	requests := make([]streamed, 0, query.BatchSize)
	for first := range arrived {
		requests = append(requests[:0], first)
		for range min(len(arrived), query.BatchSize-1) {
			requests = append(requests, <-arrived)
		}
		engine := s.current()
		if engine == nil { // no fault of these ids: the client should try elsewhere
			return errNoModel
		}
		if err := reply(ctx, converter{engine}, requests); err != nil {
			return err
		}
	}
	return ended
}

func receive(ctx context.Context, stream annotationStream, arrived chan<- streamed) error {
	for {
		req, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r, err := ParseAnnotateRequest(req)
		select {
		case arrived <- streamed{r, err}:
		case <-ctx.Done():
			return status.FromContextError(ctx.Err()).Err()
		}
	}
}

// answerAll yields the reply to each request, until ctx ends.
func (s *AnnotationService) answerAll(ctx context.Context, c converter, requests []streamed) iter.Seq2[int, *rnagov1.StreamAnnotateRNAResponse] {
	return func(yield func(int, *rnagov1.StreamAnnotateRNAResponse) bool) {
		batch := c.NewBatch()
		defer batch.Close()
		_ = s.contain(func() error { // if this fails, each id is scored alone
			batch.Prepare(ctx, each(requests, func(r streamed) query.Request { return r.Request }))
			return nil
		})
		for i, r := range requests {
			if ctx.Err() != nil || !yield(i, s.answer(c, batch, r)) {
				return
			}
		}
	}
}

func (s *AnnotationService) answer(c converter, batch *query.Batch, r streamed) *rnagov1.StreamAnnotateRNAResponse {
	var response *rnagov1.AnnotateRNAResponse
	if r.err == nil {
		r.err = s.contain(func() (err error) {
			response, err = c.annotateIn(batch, r.Request)
			return err
		})
	}
	if r.err != nil {
		return &rnagov1.StreamAnnotateRNAResponse{Id: clip(r.ID), Result: &rnagov1.StreamAnnotateRNAResponse_Error{Error: s.statusOf(c, r.err).Proto()}}
	}
	return &rnagov1.StreamAnnotateRNAResponse{Id: clip(r.ID), Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: response}}
}

// contain turns a panic into an error, so that it costs one id and not the stream.
func (s *AnnotationService) contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
			err = errInternal
		}
	}()
	return work()
}
