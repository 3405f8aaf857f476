package server

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

type annotationStream = rnagov1.AnnotationService_StreamAnnotateRNAServer

// StreamAnnotateRNA answers together the requests that have arrived, and never waits for more. It reads
// only a batch ahead, so a client that does not read its replies is held back by the transport's flow control.
func (s *AnnotationService) StreamAnnotateRNA(stream annotationStream) error {
	return s.annotateStream(stream, nil)
}

// A streamed is a request of a stream, or the error in its options.
type streamed struct {
	query.Request
	err error
}

// annotateStream takes replies from the cache, if there is one.
func (s *AnnotationService) annotateStream(stream annotationStream, cache *replyCache) error {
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
		if err := s.reply(ctx, stream, cache, requests); err != nil {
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

func (s *AnnotationService) reply(ctx context.Context, stream annotationStream, cache *replyCache, requests []streamed) error {
	c := converter{s.current()}
	if c.Engine == nil { // no fault of these ids: the client should try elsewhere
		return errNoModel
	}
	batch := c.NewBatch()
	defer batch.Close()
	var cached [query.BatchSize]encodedReply
	_ = s.contain(func() error { // if this fails, each id is scored alone
		var uncached []query.Request
		for i, r := range requests {
			if cached[i] = cache.get(c, r); cached[i] == nil && r.err == nil {
				uncached = append(uncached, r.Request)
			}
		}
		batch.Prepare(ctx, uncached)
		return nil
	})
	for i, r := range requests {
		var err error
		if cached[i] != nil {
			err = stream.SendMsg(encodedStreamReply{r.ID, cached[i]})
		} else {
			err = stream.Send(s.answer(c, batch, cache, r))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *AnnotationService) answer(c converter, batch *query.Batch, cache *replyCache, r streamed) *rnagov1.StreamAnnotateRNAResponse {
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
	cache.put(r.Request, response)
	return &rnagov1.StreamAnnotateRNAResponse{Id: clip(r.ID), Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: response}}
}

// contain turns a panic into an error, so that it costs one id and not the stream.
func (s *AnnotationService) contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
			err = status.Error(codes.Internal, "internal error")
		}
	}()
	return work()
}
