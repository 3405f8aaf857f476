package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/timestamppb"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/train/child"
)

const recordTimeout = 15 * time.Second

var (
	errCancelled = status.Error(codes.Canceled, "the retraining was cancelled")
	errShutDown  = status.Error(codes.Aborted, "the server shut down during the retraining")
)

// A retraining is an operation that this process runs.
type retraining struct {
	id     string
	cancel context.CancelCauseFunc
	done   chan struct{}

	mu       sync.Mutex
	metadata *rnagov1.RetrainMetadata
	response *rnagov1.RetrainResponse
	failure  error
}

func (r *retraining) operation() *longrunningpb.Operation {
	r.mu.Lock()
	defer r.mu.Unlock()
	operation := &longrunningpb.Operation{Name: operationPrefix + r.id, Metadata: pack(r.metadata), Done: r.metadata.EndTime != nil}
	if r.failure != nil {
		operation.Result = &longrunningpb.Operation_Error{Error: status.Convert(r.failure).Proto()}
	} else if r.response != nil {
		operation.Result = &longrunningpb.Operation_Response{Response: pack(r.response)}
	}
	return operation
}

// pack cannot fail: its strings came through protobuf or JSON, and so are UTF-8.
func pack(m proto.Message) *anypb.Any {
	packed, _ := anypb.New(m)
	return packed
}

func (r *retraining) report(p child.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.metadata.Stage, r.metadata.StepsDone, r.metadata.StepsTotal = p.Stage, p.Done, p.Total
}

// end notes the outcome and returns its label for the metrics. A model that
// was published counts, even if a cancellation came at the last moment.
func (r *retraining) end(verdict gate.Verdict, err, cancelled error) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.metadata.EndTime = timestamppb.Now()
	switch {
	case err != nil && cancelled != nil:
		r.failure = cancelled
		return resultCancelled
	case errors.Is(err, child.ErrCrashed):
		r.failure = status.Error(codes.Internal, err.Error())
		return resultFailed
	case err != nil:
		r.failure = status.Error(codes.FailedPrecondition, err.Error())
		return resultFailed
	}
	r.response = &rnagov1.RetrainResponse{Version: verdict.Version, Promoted: verdict.Promoted, Reason: verdict.Reason, Table: verdict.Table}
	if verdict.Promoted {
		return resultPromoted
	}
	return resultHeld
}

// operationID derives the id from the request's, so that a retry finds its operation in the store.
func operationID(requestID string) string {
	if requestID == "" {
		requestID = rand.Text()
	}
	sum := sha256.Sum256([]byte(requestID))
	return hex.EncodeToString(sum[:12])
}

// start begins a retraining, or returns the one that an equal request began.
func (o *operations) start(ctx context.Context, request *rnagov1.RetrainRequest, job child.Job) (*longrunningpb.Operation, error) {
	o.starting.Lock()
	defer o.starting.Unlock()
	id := operationID(request.GetRequestId())
	if earlier, err := o.find(ctx, id); err == nil {
		var metadata rnagov1.RetrainMetadata
		if earlier.GetMetadata().UnmarshalTo(&metadata) != nil || !proto.Equal(metadata.GetRequest(), request) {
			return nil, status.Errorf(codes.AlreadyExists, "request_id was used for a different request, %s", earlier.GetName())
		}
		return earlier, nil
	} else if status.Code(err) != codes.NotFound {
		return nil, err
	}
	if o.stopped.Err() != nil {
		return nil, errDraining
	}
	if last := o.last.Load(); last != nil {
		if !last.operation().GetDone() {
			return nil, status.Errorf(codes.Aborted, "%s%s is still running", operationPrefix, last.id)
		}
		<-last.done // it is writing its record
	}

	running, cancel := context.WithCancelCause(o.stopped)
	r := &retraining{id: id, cancel: cancel, done: make(chan struct{}), metadata: &rnagov1.RetrainMetadata{Request: request, CreateTime: timestamppb.Now(), Stage: "starting"}}
	o.unrecorded.Store(id, r) // first, or a listing would take the record for a dead server's
	if err := o.record(r, store.Started); err != nil {
		cancel(err)
		r.end(gate.Verdict{}, err, nil)
		close(r.done)
		o.unrecorded.Delete(id)
		return nil, storeStatus(err)
	}
	o.last.Store(r)
	o.metrics.retraining.Set(1)
	go o.run(running, r, job)
	return r.operation(), nil
}

func (o *operations) run(ctx context.Context, r *retraining, job child.Job) {
	defer close(r.done)
	defer r.cancel(nil)
	log := o.log.With(zap.String("operation", operationPrefix+r.id))
	log.Info("retraining began", zap.String("method", string(job.Method)))
	verdict, err := o.trainer.Run(ctx, job, r.report)
	result := r.end(verdict, err, context.Cause(ctx))
	o.metrics.retraining.Set(0)
	o.metrics.retrains.WithLabelValues(result).Inc()
	if err != nil {
		log.Error("retraining ended", zap.String("result", result), zap.Error(err))
	} else {
		log.Info("retraining ended", zap.String("result", result), zap.String("version", verdict.Version), zap.String("reason", verdict.Reason))
	}
	o.onChange()
	if err := o.record(r, store.Ended); err != nil {
		log.Error("the outcome is known only until this server stops", zap.Error(err))
		return
	}
	o.unrecorded.Delete(r.id)
}

// stop ends any retraining and waits for its record.
func (o *operations) stop() {
	o.cancel(errShutDown)
	o.starting.Lock()
	defer o.starting.Unlock()
	if last := o.last.Load(); last != nil {
		<-last.done
	}
}
