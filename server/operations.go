package server

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/emptypb"

	"rnago/internal/store"
	"rnago/internal/train/child"
)

const operationPrefix = "operations/"

var lostStatus = status.New(codes.Aborted, "the server that ran this stopped before it recorded an outcome; the list of versions shows whether a model was published")

// operations runs retrainings and serves google.longrunning.Operations for them.
// It takes itself to be the store's only trainer: an operation that began
// elsewhere and has no outcome belongs to a process that is gone.
type operations struct {
	longrunningpb.UnimplementedOperationsServer
	store    *store.Store
	trainer  child.Config
	log      *zap.Logger
	metrics  *metrics
	onChange func()

	stopped    context.Context // ends at shutdown
	cancel     context.CancelCauseFunc
	starting   sync.Mutex
	last       atomic.Pointer[retraining]
	unrecorded sync.Map // id to *retraining, until its outcome is in the store
}

func newOperations(config *Config, metrics *metrics, onChange func()) *operations {
	o := &operations{store: config.Store, trainer: config.Trainer, log: config.Logger, metrics: metrics, onChange: onChange}
	o.stopped, o.cancel = context.WithCancelCause(context.Background())
	return o
}

func (o *operations) record(r *retraining, phase store.Phase) error {
	data, err := protojson.Marshal(r.operation())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), recordTimeout)
	defer cancel()
	return o.store.WriteRecord(ctx, r.id, phase, data)
}

func (o *operations) local(id string) (*retraining, bool) {
	r, ok := o.unrecorded.Load(id)
	if !ok {
		return nil, false
	}
	return r.(*retraining), true
}

func (o *operations) find(ctx context.Context, id string) (*longrunningpb.Operation, error) {
	if r, ok := o.local(id); ok {
		return r.operation(), nil
	}
	data, err := o.store.ReadRecord(ctx, id, store.Ended)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = o.store.ReadRecord(ctx, id, store.Started)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, status.Errorf(codes.NotFound, "there is no operation %.80q", id)
	} else if err != nil {
		return nil, storeStatus(err)
	}
	operation := new(longrunningpb.Operation)
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, operation); err != nil {
		damaged := status.Newf(codes.DataLoss, "the record is damaged: %v", err)
		return &longrunningpb.Operation{Name: operationPrefix + id, Done: true, Result: &longrunningpb.Operation_Error{Error: damaged.Proto()}}, nil
	}
	if !operation.GetDone() {
		operation.Done, operation.Result = true, &longrunningpb.Operation_Error{Error: lostStatus.Proto()}
	}
	return operation, nil
}

func idOf(name string) string { return strings.TrimPrefix(name, operationPrefix) }

func (o *operations) GetOperation(ctx context.Context, request *longrunningpb.GetOperationRequest) (*longrunningpb.Operation, error) {
	return o.find(ctx, idOf(request.GetName()))
}

func (o *operations) ListOperations(ctx context.Context, request *longrunningpb.ListOperationsRequest) (*longrunningpb.ListOperationsResponse, error) {
	if request.GetFilter() != "" {
		return nil, status.Error(codes.InvalidArgument, "filters are not supported")
	}
	ids, err := o.store.Operations(ctx)
	if err != nil {
		return nil, storeStatus(err)
	}
	reply := new(longrunningpb.ListOperationsResponse)
	if ids, reply.NextPageToken, err = adminPage(ids, func(id string) string { return id }, request); err != nil {
		return nil, err
	}
	for _, id := range ids {
		operation, err := o.find(ctx, id)
		if err != nil {
			return nil, err
		}
		reply.Operations = append(reply.Operations, operation)
	}
	return reply, nil
}

// WaitOperation returns the operation when it is done, or as it stands at the request's timeout.
func (o *operations) WaitOperation(ctx context.Context, request *longrunningpb.WaitOperationRequest) (*longrunningpb.Operation, error) {
	r, ok := o.local(idOf(request.GetName()))
	if !ok {
		return o.find(ctx, idOf(request.GetName()))
	}
	var timeout <-chan time.Time
	if request.GetTimeout() != nil {
		timeout = time.After(request.GetTimeout().AsDuration())
	}
	select {
	case <-r.done:
	case <-timeout:
	case <-ctx.Done():
		return nil, status.FromContextError(ctx.Err()).Err()
	}
	return r.operation(), nil
}

// CancelOperation does nothing to an operation that is done.
func (o *operations) CancelOperation(ctx context.Context, request *longrunningpb.CancelOperationRequest) (*emptypb.Empty, error) {
	if r, ok := o.local(idOf(request.GetName())); ok {
		r.cancel(errCancelled)
	} else if _, err := o.find(ctx, idOf(request.GetName())); err != nil {
		return nil, err
	}
	return new(emptypb.Empty), nil
}
