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
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	arrived := make(chan query.Question, query.BatchSize)
	var ended error
	go func() { // returning to gRPC ends a Recv
		defer close(arrived)
		ended = receive(ctx, stream, arrived)
	}()
	questions := make([]query.Question, 0, query.BatchSize)
	for first := range arrived {
		questions = append(questions[:0], first)
		for range min(len(arrived), query.BatchSize-1) {
			questions = append(questions, <-arrived)
		}
		if err := s.reply(ctx, stream, questions); err != nil {
			return err
		}
	}
	return ended
}

func receive(ctx context.Context, stream annotationStream, arrived chan<- query.Question) error {
	for {
		req, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		select {
		case arrived <- query.NewQuestion(req):
		case <-ctx.Done():
			return status.FromContextError(ctx.Err()).Err()
		}
	}
}

func (s *AnnotationService) reply(ctx context.Context, stream annotationStream, questions []query.Question) error {
	engine := s.current()
	if engine == nil { // no fault of these ids: the client should try elsewhere
		return errNoModel
	}
	batch := engine.NewBatch()
	defer batch.Close()
	// If preparing fails, each id is scored alone.
	_ = s.contain(func() error {
		batch.Prepare(ctx, questions)
		return nil
	})
	for _, q := range questions {
		reply := &rnagov1.StreamAnnotateRNAResponse{Id: q.ID()}
		err := s.contain(func() error {
			response, err := batch.Answer(q)
			reply.Result = &rnagov1.StreamAnnotateRNAResponse_Response{Response: response}
			return err
		})
		if err != nil {
			s.noteUnresolved(err)
			reply.Result = &rnagov1.StreamAnnotateRNAResponse_Error{Error: status.Convert(err).Proto()}
		}
		if err := stream.Send(reply); err != nil {
			return err
		}
	}
	return nil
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
